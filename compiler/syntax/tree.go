package syntax

import (
	"math/big"

	"jishi/bytecode/source"
)

// A Node is a part of the tree. Its position is the token at which an error in
// it is reported.
type Node interface {
	Pos() source.Pos
}

// A Stmt is a statement. It is placed at its first token.
type Stmt interface {
	Node
	place() *StmtPos
}

// An Expr is an expression.
type Expr interface {
	Node
	exprNode()
}

// StmtPos is the place of a statement. Every statement embeds it.
type StmtPos struct {
	At   source.Pos
	last int32 // the last line of its own text, which for a statement with blocks is its header
}

func (s *StmtPos) Pos() source.Pos { return s.At }
func (s *StmtPos) place() *StmtPos { return s }

// ExprPos is the place of an expression. Every expression embeds it.
type ExprPos struct {
	At source.Pos
}

func (e *ExprPos) Pos() source.Pos { return e.At }
func (*ExprPos) exprNode()         {}

// A Program is the tree of one file.
type Program struct {
	File *source.File
	Body []Stmt
}

// Pos returns the start of the file.
func (*Program) Pos() source.Pos { return source.Pos{Line: 1, Col: 1} }

// Simple statements.
type (
	// Empty is a lone colon.
	Empty struct{ StmtPos }

	// ExprStmt is an expression evaluated for its effect.
	ExprStmt struct {
		StmtPos
		X Expr
	}

	// Assign is `Target = Value`, with or without 令.
	Assign struct {
		StmtPos
		Target Expr // *Name, *Attr, *Index or *Slice
		Value  Expr
	}

	// AugAssign is `Target Op= Value`.
	AugAssign struct {
		StmtPos
		Target Expr // as in Assign
		Op     BinaryOp
		Value  Expr
	}

	// Unpack is `甲, *乙 = Value`. Several values on the right form a *List.
	Unpack struct {
		StmtPos
		Targets Targets // at least two
		Value   Expr
	}

	// Break is 中断.
	Break struct{ StmtPos }

	// Continue is 继续.
	Continue struct{ StmtPos }

	// Return is `返回 Value`. Several values form a *List.
	Return struct {
		StmtPos
		Value Expr // or nil
	}

	// Throw is `抛出 Value`.
	Throw struct {
		StmtPos
		Value Expr // nil to throw again the error being handled
	}

	// Global is `全局 甲, 乙`.
	Global struct {
		StmtPos
		Names []*Name
	}

	// Import is `导入 Module 从 Origin 为 Name`.
	Import struct {
		StmtPos
		Module string
		Origin Origin
		Name   *Name // the variable bound: the alias, or else the module's name
	}
)

// Statements with blocks. A block that is present has at least one statement.
type (
	// If is a whole chain of 如果, 否则如果 and 否则.
	If struct {
		StmtPos
		Branches []*Branch
		Else     []Stmt // or nil
	}

	// For is `遍历 Targets 在 Iter`. It unpacks each item if there are several targets.
	For struct {
		StmtPos
		Targets Targets
		Iter    Expr
		Body    []Stmt
	}

	// Repeat is `循环 Count 次`.
	Repeat struct {
		StmtPos
		Count Expr
		Body  []Stmt
	}

	// While is `当 Cond`.
	While struct {
		StmtPos
		Cond Expr
		Body []Stmt
	}

	// FuncDef defines a named function or, in a class body, a method.
	FuncDef struct {
		StmtPos
		Name *Name
		Func *FuncLit
	}

	// ClassDef is `类 Name 继承 Base`.
	ClassDef struct {
		StmtPos
		Name *Name
		Base *Name  // or nil
		Body []Stmt // only *FuncDef, *Empty, and *Assign to a *Name
	}

	// Try is 尝试, with at least one 捕获 or a 最终.
	Try struct {
		StmtPos
		Body    []Stmt
		Catches []*Catch
		Finally []Stmt // or nil
	}

	// With is `用 Value 为 Name`.
	With struct {
		StmtPos
		Value Expr
		Name  *Name
		Body  []Stmt
	}

	// Match is `匹配 Subject`.
	Match struct {
		StmtPos
		Subject Expr
		Cases   []*Case
	}

	// EnumDef is `枚举 Name`.
	EnumDef struct {
		StmtPos
		Name    *Name
		Members []*Member
	}
)

// Parts of statements.
type (
	// Targets are the variables that an unpacking or a 遍历 binds.
	Targets struct {
		Names []*Name
		Star  int // index of the name that collects the rest, or -1
	}

	// A Branch is the 如果 or one 否则如果 of an If.
	Branch struct {
		Cond Expr
		Body []Stmt
	}

	// A Catch is `捕获 Type 为 Name`.
	Catch struct {
		At   source.Pos
		Type Expr  // nil to catch everything
		Name *Name // or nil
		Body []Stmt
	}

	// A Case is `情形 Values 如果 Guard`.
	Case struct {
		At     source.Pos
		Values []Expr // none if any subject will do
		Guard  Expr   // or nil
		Body   []Stmt
	}

	// A Member is one member of an enum.
	Member struct {
		At         source.Pos // its name
		Name       string
		Value      Expr  // an *Int at the name, where the source gives no value
		StartsLine bool  // it is the first on its line, and so counts as a statement
		last       int32 // its last line
	}
)

// An Origin says where an Import looks for its module.
type Origin uint8

const (
	FromDefault Origin = iota // no 从 clause
	FromPackage               // 从 本地包
	FromPython                // 从 python
)

// Literals and names. Each is placed at its first token.
type (
	// A Name is a variable, being read or bound. `新建 名` is the Name 名,
	// placed at 新建.
	Name struct {
		ExprPos
		Name string
	}

	// Int is an integer literal. It is never negative.
	Int struct {
		ExprPos
		Value int64
		Big   *big.Int // holds the value instead, if it does not fit in Value
	}

	// Float is a number written with a point or an exponent.
	Float struct {
		ExprPos
		Value float64
	}

	// Text is a quoted string, with its escapes applied.
	Text struct {
		ExprPos
		Value string
	}

	// Bool is 真 or 假.
	Bool struct {
		ExprPos
		Value bool
	}

	// Nil is 空.
	Nil struct{ ExprPos }

	// Interp is text between backticks, with expressions in braces.
	Interp struct {
		ExprPos
		Parts []Part
	}

	// List is `[甲, 乙]`, or the bare `甲, 乙` of a Return or an Unpack.
	List struct {
		ExprPos
		Items []Expr
	}

	// Set is `{甲, 乙}`.
	Set struct {
		ExprPos
		Items []Expr
	}

	// Dict is `{键: 值}`.
	Dict struct {
		ExprPos
		Entries []Entry
	}

	// Comprehension is `[Value 遍历 Var 在 Iter 如果 Cond]`, or its like for a set or dict.
	Comprehension struct {
		ExprPos
		Kind  Collection
		Key   Expr // only for a dict
		Value Expr
		Var   *Name
		Iter  Expr
		Cond  Expr // or nil
	}

	// A FuncLit is a function: on its own an anonymous one, and in a FuncDef a
	// named one. The body of an anonymous function is a single *Return, placed
	// at the expression that it returns.
	FuncLit struct {
		ExprPos
		Name      string // AnonymousName if it has none
		Anonymous bool
		Params    []*Param // those with defaults come last
		Rest      *Name    // `*名`, or nil
		Keywords  *Name    // `**名`, or nil
		Result    string   // the annotation after ->, or ""
		Body      []Stmt
	}
)

// AnonymousName is what an anonymous function is called in reports.
const AnonymousName = "匿名函数"

// ParamNames returns the variables that a call of f binds: the plain
// parameters, then Rest and Keywords where f has them.
func (f *FuncLit) ParamNames() []*Name {
	names := make([]*Name, 0, len(f.Params)+2)
	for _, param := range f.Params {
		names = append(names, param.Name)
	}
	if f.Rest != nil {
		names = append(names, f.Rest)
	}
	if f.Keywords != nil {
		names = append(names, f.Keywords)
	}
	return names
}

// Operations. Each is placed at its first operator, dot or opening bracket.
type (
	// Unary is `Op X`.
	Unary struct {
		ExprPos
		Op UnaryOp
		X  Expr
	}

	// Binary is the arithmetic `X Op Y`.
	Binary struct {
		ExprPos
		Op   BinaryOp
		X, Y Expr
	}

	// Compare is the chain `Operands[0] Ops[0] Operands[1] Ops[1] …`.
	Compare struct {
		ExprPos
		Ops      []CompareOp
		Operands []Expr // one more than Ops
	}

	// Logical is a run of 与, or of 或.
	Logical struct {
		ExprPos
		Op       LogicalOp
		Operands []Expr // at least two
	}

	// Conditional is `Then 如果 Cond 否则 Else`.
	Conditional struct {
		ExprPos
		Cond, Then, Else Expr
	}

	// Call is `Func(Args, Named)`. However the two kinds of argument were
	// mixed, Args are evaluated first.
	Call struct {
		ExprPos
		Func  Expr
		Args  []Expr
		Named []NamedArg
	}

	// Attr is `X.Name`.
	Attr struct {
		ExprPos
		X    Expr
		Name string
	}

	// Index is `X[Index]`.
	Index struct {
		ExprPos
		X, Index Expr
	}

	// Slice is `X[Low:High:Step]`. A part left out is nil.
	Slice struct {
		ExprPos
		X, Low, High, Step Expr
	}

	// Super is `超()`. It reads two variables that the source does not spell out.
	Super struct {
		ExprPos
		Self  *Name // the first parameter of the enclosing method
		Class *Name // the class whose body holds that method
	}
)

// Parts of expressions.
type (
	// A Part of an Interp is either literal Text or `{X:Format}`.
	Part struct {
		Text   string
		X      Expr   // nil for literal text
		Format string // "" if there is none
	}

	// An Entry is one pair of a Dict.
	Entry struct {
		Key, Value Expr
	}

	// A Param is `Name: Type = Default`.
	Param struct {
		Name    *Name
		Type    string // the annotation as written, or ""
		Default Expr   // or nil
	}

	// A NamedArg is `Name = Value` in a call.
	NamedArg struct {
		At    source.Pos
		Name  string
		Value Expr
	}
)

// A Collection is what a Comprehension builds.
type Collection uint8

const (
	ListOf Collection = iota
	SetOf
	DictOf
)
