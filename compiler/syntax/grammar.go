package syntax

// The grammar has a rule for each kind of line. The rule for a header stops
// short of its colon, which belongs to the block. A name is written as the role
// it plays, such as 类名, and that is what an error asks for if it is missing.
//
// Two kinds of line have no rule: an expression, and an assignment to a single
// target, which reads as an expression until its operator. They are most of any
// program, and a rule for 令 alone made a file of such lines three times slower.
type (
	unpackRule struct {
		Targets []token `parser:"'令'? @( 变量名 ( ',' '*'? 变量名 )+ ) '='"`
		First   Expr    `parser:"@@"`
		Comma   token   `parser:"( @','"`
		Rest    []Expr  `parser:"  @@ ( ',' @@ )* )?"`
	}

	returnRule struct {
		Values []Expr `parser:"'返回' ( (?! 行尾) @@ ( ',' @@ )* )?"`
	}

	throwRule struct {
		Value Expr `parser:"'抛出' ( (?! 行尾) @@ )?"`
	}

	globalRule struct {
		Names []token `parser:"'全局' @( 变量名 ( ',' 变量名 )* )"`
	}

	importRule struct {
		Module token `parser:"'导入' @模块名"`
		Origin token `parser:"( '从' @来源 )?"`
		Alias  token `parser:"( '为' @别名 )?"`
	}

	ifRule struct {
		Cond Expr `parser:"( '如果' | '否则如果' | '否则' '如果' ) @@"`
	}

	forRule struct {
		Targets []token `parser:"'遍历' @( 循环变量名 ( ',' '*'? 循环变量名 )* )"`
		Iter    Expr    `parser:"'在' @@"`
	}

	repeatRule struct {
		Count Expr `parser:"'循环' @@ '次'?"`
	}

	whileRule struct {
		Cond Expr `parser:"'当' @@"`
	}

	funcRule struct {
		Name      token     `parser:"'函数' @函数名"`
		Signature signature `parser:"@@"`
	}

	classRule struct {
		Name token `parser:"'类' @类名"`
		Base token `parser:"( '继承' @基类名 )?"`
	}

	catchRule struct {
		Type Expr  `parser:"'捕获' ( (?= 名字) @@ )?"`
		Name token `parser:"( '为' @异常变量的名字 )?"`
	}

	withRule struct {
		Value Expr  `parser:"'用' @@"`
		Name  token `parser:"'为' @名字"`
	}

	matchRule struct {
		Subject Expr `parser:"'匹配' @@"`
	}

	caseRule struct {
		Wildcard bool          `parser:"'情形' ( (?= ( '其他' | '_' ) ( ':' | '如果' ) ) @名字"`
		Values   []disjunction `parser:"       | (?! '如果') @@ ( ',' @@ )* )?"`
		Guard    Expr          `parser:"( '如果' @@ )?"`
	}

	enumRule struct {
		Name token `parser:"'枚举' @枚举名"`
	}

	memberRule struct {
		Name  token `parser:"@成员名"`
		Value Expr  `parser:"( '=' @@ )?"`
	}
)

// Besides Expr, these are the parts that a rule leaves to the expression parser.
type (
	// A disjunction is an expression that stops before a 如果.
	disjunction interface{ Expr }

	// A signature is a *FuncLit that has only its parameters and result so far.
	signature interface{ Expr }
)
