// Package markup is the module html, which builds pages and scrapes them. What is
// built is escaped, unless it is a fragment: a value that says it is HTML already.
package markup

import (
	"cmp"
	"strings"
	"unicode"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/limit"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

// Module declares html.
func Module() module.Def {
	fragments := &value.NativeType{Name: "原样片段"}
	escaper := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "'", "&#x27;")
	builder := func(present func(html string) value.Value) func(declaration, help string, build func(*writer, []value.Value)) *value.Builtin {
		return func(declaration, help string, build func(*writer, []value.Value)) *value.Builtin {
			name, _, _ := strings.Cut(declaration, "(")
			return value.Func(declaration, help, func(rt *value.Runtime, args []value.Value) (value.Value, error) {
				w := &writer{Reader: arg.NewReader(rt), rt: rt, function: name, escaper: escaper}
				build(w, args)
				return present(w.out.String()), w.Err
			})
		}
	}
	newFragment := func(html string) value.Value { return fragments.New(fragment(html)) }
	text, part := builder(value.Str), builder(newFragment)
	s := newScraper()
	return module.Def{Help: "生成 HTML（内容都会转义），以及从网页里取出文本、链接和表格", Funcs: []*value.Builtin{
		text("转义(值)", `把 & < > " ' 写成实体`, escape),
		text("属性文本(值)", "和 转义 一样", escape),
		text(`标签(名, 内容="", 属性=空)`, "一个元素的文本；要嵌套，里面的先用 原样 包起来", element),
		text("空元素(名, 属性=空)", "没有内容的元素，例如 <br />", voidElement),
		text("链接(文字, 地址, 属性=空)", "一个 <a> 元素的文本", func(w *writer, args []value.Value) { w.link(args[0], args[1], args[2]) }),
		text("有序列表(项目, 属性=空)", "一个 <ol> 列表的文本", list("ol")),
		text("无序列表(项目, 属性=空)", "一个 <ul> 列表的文本", list("ul")),
		value.Func("原样(值)", "不再转义的片段；只用于信得过的内容", func(rt *value.Runtime, args []value.Value) (value.Value, error) {
			if _, ok := value.StateOf[fragment](args[0]); ok {
				return args[0], nil
			}
			html, err := arg.Text(rt, args[0])
			return newFragment(html), err
		}),
		part(`输入框(名字, 说明="", 类型="text", 值="")`, "单行输入框的片段", input),
		part(`多行文本(名字, 说明="", 值="", 行数=4)`, "多行输入框的片段", textArea),
		part(`下拉(名字, 选项, 说明="", 选中="")`, "下拉选择框的片段", dropDown),
		part(`多选(名字, 选项, 说明="", 选中们=空)`, "一组复选框的片段", checkBoxes),
		part(`按钮(文字, 类型="submit")`, "按钮的片段", button),
		part(`表单(内容, 提交到, 方法="post")`, "表单的片段", form),
		part("由表格(表, 斑马纹=假)", "把一个表格值画成 <table> 的片段", table),
		part("卡片(标题, 内容)", "带标题的一块内容的片段", card),
		part("提示(级别, 文本)", "提示条的片段；级别是 成功、警告 或 错误", notice),
		part(`页面(标题, 内容, 导航="")`, "带样式的完整网页；导航是 [文字, 地址] 的列表", page),
		value.Func("取文本(片段)", "去掉标签之后的文本", s.function((*scrape).allText)),
		value.Func("取链接(页面)", "各个链接的 [文字, 地址]", s.function((*scrape).links)),
		value.Func("取表格(页面)", "第一个表格的各行", s.function((*scrape).table)),
	}}
}

// A fragment is the state of a 原样片段.
type fragment string

func (f fragment) String() string { return string(f) }

// Save implements [value.Saver], so that the fragment's memory is counted.
func (f fragment) Save(s *value.Snapshot) { s.AddSize(len(f)) }

// A writer builds HTML. After a failure, which it keeps in Err, it writes no more.
type writer struct {
	*arg.Reader
	rt       *value.Runtime
	function string
	escaper  *strings.Replacer
	out      strings.Builder
	meter    limit.Meter
	path     limit.Path
}

func (w *writer) fail(err error) {
	if w.Err == nil {
		w.Err = err
	}
}

// raw writes markup as it is.
func (w *writer) raw(pieces ...string) {
	for _, piece := range pieces {
		if w.Err == nil {
			w.Err = w.meter.Text(w.rt, w.out.Len()+len(piece))
		}
		if w.Err == nil {
			w.out.WriteString(piece)
		}
	}
}

// escaped writes a piece at a time, since escaping can make a text six times as long.
func (w *writer) escaped(text string) {
	const pieceSize = 64 << 10
	for text != "" && w.Err == nil {
		piece := text[:min(len(text), pieceSize)]
		w.raw(w.escaper.Replace(piece))
		text = text[len(piece):]
	}
}

// content writes a fragment as it is, and anything else escaped.
func (w *writer) content(v value.Value) {
	if html, ok := value.StateOf[fragment](v); ok {
		w.raw(string(html))
	} else {
		w.escaped(w.Text(v))
	}
}

// contents is content that also takes a list, of lists too.
func (w *writer) contents(v value.Value) {
	if !v.Is(value.KindList) {
		w.content(v)
		return
	}
	if w.fail(cmp.Or(w.path.Enter(v), w.rt.Poll())); w.Err != nil {
		return
	}
	defer w.path.Leave()
	for _, item := range v.List().Items() {
		w.contents(item)
	}
}

// wrap writes an element without attributes around a content.
func (w *writer) wrap(tag string, v value.Value) {
	w.raw("<", tag, ">")
	w.content(v)
	w.raw("</", tag, ">")
}

func (w *writer) attribute(name, text string) {
	w.raw(" ", name, `="`)
	w.escaped(text)
	w.raw(`"`)
}

// attributes writes the argument 属性.
func (w *writer) attributes(v value.Value) {
	if v.IsNone() {
		return
	} else if !v.Is(value.KindDict) {
		w.fail(value.TypeErrorf(`属性要传字典，例如 标签("p", "内容", {"类名": "提示"})`))
		return
	}
	for key, content := range v.Table().All() {
		name := strings.ReplaceAll(w.Text(key), "_", "-")
		switch name {
		case "类名":
			name = "class"
		case "对应":
			name = "for"
		}
		if w.checkName("属性名", name); content.IsNone() {
			w.raw(" ", name)
		} else {
			w.attribute(name, w.Text(content))
		}
	}
}

// checkName refuses a name that would end its tag or begin another attribute.
func (w *writer) checkName(what, name string) {
	unsafe := func(r rune) bool {
		return value.IsSpace(r) || unicode.IsControl(r) || strings.ContainsRune(`<>"'=/`, r)
	}
	if name == "" || strings.ContainsFunc(name, unsafe) {
		w.fail(value.ValueErrorf(`%s「%s」不合法：不能是空的，也不能含有空白、控制字符或 <>"'=/`, what, name))
	}
}

// address writes an attribute that a browser follows, unless that would run a script.
func (w *writer) address(name, address string) {
	scheme, _, hasScheme := strings.Cut(address, ":")
	scheme = strings.TrimLeftFunc(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, scheme), value.IsSpace)
	if hasScheme && (scheme == "javascript" || scheme == "vbscript") {
		w.fail(value.ValueErrorf("「%s」的地址不能用 %s: 开头，那会在浏览器里运行脚本", w.function, scheme).
			WithHint("确实需要的话，用 html.标签 自己写"))
	}
	w.attribute(name, address)
}

func escape(w *writer, args []value.Value) { w.escaped(w.Text(args[0])) }

func (w *writer) tagName(v value.Value) string {
	if !v.Is(value.KindText) || v.Str() == "" {
		w.fail(value.TypeErrorf("「%s」的第一个参数要是标签名（非空文本）", w.function))
		return ""
	}
	w.checkName("标签名", v.Str())
	return v.Str()
}

func element(w *writer, args []value.Value) {
	name := w.tagName(args[0])
	w.raw("<", name)
	w.attributes(args[2])
	w.raw(">")
	w.content(args[1])
	w.raw("</", name, ">")
}

func voidElement(w *writer, args []value.Value) {
	w.raw("<", w.tagName(args[0]))
	w.attributes(args[1])
	w.raw(" />")
}

func (w *writer) link(text, address, attributes value.Value) {
	if attributes.Is(value.KindDict) {
		others := attributes.Table().Clone()
		if href, given := others.Delete(value.Str("href")); given {
			address, attributes = href, others.Value()
		}
	}
	w.raw("<a")
	w.address("href", w.Text(address))
	w.attributes(attributes)
	w.raw(">")
	w.content(text)
	w.raw("</a>")
}

func list(tag string) func(*writer, []value.Value) {
	return func(w *writer, args []value.Value) {
		items, err := arg.Items(w.rt, args[0], w.function)
		w.fail(err)
		w.raw("<", tag)
		w.attributes(args[1])
		w.raw(">")
		for _, item := range items {
			w.wrap("li", item)
		}
		w.raw("</", tag, ">")
	}
}
