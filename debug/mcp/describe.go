package mcp

import (
	"context"
	_ "embed"
	"fmt"
	"strings"

	"jishi/vm/stdlib"
	"jishi/vm/stdlib/builtins"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

//go:embed guide.md
var guide string

type describeArgs struct {
	Module string `json:"module,omitempty" jsonschema:"标准库模块的名字，如 数学；「内建」是内建函数和方法的详细说明"`
}

type reference struct {
	Text string `json:"text"`
}

func describeLanguage(_ context.Context, args describeArgs) (*reference, error) {
	var p page
	names := []string{value.BuiltinsName}
	for _, entry := range stdlib.Modules() {
		if names = append(names, entry.Name); entry.Name == args.Module {
			p.module(entry.Name, entry.Declare())
			return &reference{p.String()}, nil
		}
	}
	switch args.Module {
	case "":
		p.overview()
	case value.BuiltinsName:
		p.printf("# 内建函数和方法")
		for _, group := range predefined() {
			p.functions(group.Name, group.Methods)
		}
	default:
		return nil, unknown("模块", args.Module, names)
	}
	return &reference{p.String()}, nil
}

// predefined returns the built-in functions, and then the methods of each type, under their headings.
func predefined() []value.NativeType {
	library := builtins.Library()
	groups := []value.NativeType{{Name: "内建函数"}}
	_, members := library.Builtins.Instance().Fields()
	for _, member := range members {
		if member.Is(value.KindBuiltin) {
			groups[0].Methods = append(groups[0].Methods, member.Builtin())
		}
	}
	for kind, methods := range library.Methods {
		if methods != nil {
			groups = append(groups, value.NativeType{Name: value.Kind(kind).TypeName() + "的方法", Methods: methods})
		}
	}
	return groups
}

// A page is Markdown that is made from the declarations, so it cannot go stale.
type page struct{ strings.Builder }

func (p *page) printf(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

func (p *page) overview() {
	p.printf("%s\n## 内建函数和方法\n\n只收位置参数；带 ? 或 = 的可以省略。各自的说明用 module=\"内建\" 查。\n", guide)
	for _, group := range predefined() {
		declarations := make([]string, len(group.Methods))
		for i, f := range group.Methods {
			declarations[i] = f.Declaration
		}
		p.printf("- %s：%s", group.Name, strings.Join(declarations, " "))
	}
	p.printf("\n## 标准库\n\n先 `导入 模块名`，再写 `模块名.函数(…)`。模块里有什么，用 module 参数查。\n")
	for _, entry := range stdlib.Modules() {
		p.printf("- %s：%s", entry.Name, entry.Declare().Help)
	}
}

func (p *page) module(name string, def module.Def) {
	p.printf("# 模块 %s\n\n%s。先 `导入 %[1]s`，再写 `%[1]s.名字`。参数可以按名字传；带 ? 或 = 的可以省略。", name, def.Help)
	if def.Consts != nil {
		p.printf("\n## 常量\n")
	}
	for _, c := range def.Consts {
		p.printf("- `%s`：%s", c.Name, c.Help)
	}
	p.functions("函数", def.Funcs)
	for _, t := range def.Types {
		p.functions(t.Name+"的方法", t.Methods)
	}
}

func (p *page) functions(heading string, functions []*value.Builtin) {
	p.printf("\n## %s\n", heading)
	for _, f := range functions {
		p.printf("- `%s`：%s", f.Declaration, f.Help)
	}
}
