package syntax

// A UnaryOp is a prefix operator.
type UnaryOp uint8

const (
	Neg UnaryOp = iota
	Not
)

func (op UnaryOp) String() string { return [...]string{"-", "非"}[op] }

// A BinaryOp is an arithmetic operator.
type BinaryOp uint8

const (
	Add BinaryOp = iota
	Sub
	Mul
	Div
	FloorDiv
	Mod
	Pow
)

func (op BinaryOp) String() string { return [...]string{"+", "-", "*", "/", "//", "%", "**"}[op] }

// A CompareOp is an operator that may stand in a comparison chain.
type CompareOp uint8

const (
	Eq CompareOp = iota
	NotEq
	Less
	LessEq
	Greater
	GreaterEq
	In
	NotIn
	Is
	IsNot
)

func (op CompareOp) String() string {
	return [...]string{"==", "!=", "<", "<=", ">", ">=", "在", "不在", "是", "不是"}[op]
}

// A LogicalOp is a short-circuit operator.
type LogicalOp uint8

const (
	And LogicalOp = iota
	Or
)

func (op LogicalOp) String() string { return [...]string{"与", "或"}[op] }

// operatorFor returns the operator that is written as text, which must be one of type Op.
func operatorFor[Op interface {
	~uint8
	String() string
}](text string) (op Op) {
	for op.String() != text {
		op++
	}
	return op
}
