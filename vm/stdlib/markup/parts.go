package markup

import (
	"cmp"
	_ "embed" // for the style sheet
	"slices"
	"strings"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/tables"
	"jishi/vm/value"
)

//go:embed page.css
var styleSheet string

// required takes an argument that must be a text with something in it.
func (w *writer) required(v value.Value) string {
	if !v.Is(value.KindText) || v.Str() == "" {
		w.fail(value.TypeErrorf("「%s」要传非空文本", w.function))
		return ""
	}
	return v.Str()
}

// optional takes v as text, with usual in place of 空 and the empty text.
func (w *writer) optional(v value.Value, usual string) string {
	if v.IsNone() {
		return usual
	}
	return cmp.Or(w.Text(v), usual)
}

// labelled puts a caption, if there is one, around what control writes.
func (w *writer) labelled(caption value.Value, control func()) {
	if !value.Truth(caption) {
		control()
		return
	}
	w.raw("<label>")
	w.wrap("span", caption)
	control()
	w.raw("</label>")
}

func input(w *writer, args []value.Value) {
	w.labelled(args[1], func() {
		w.raw("<input")
		w.attribute("type", w.optional(args[2], "text"))
		w.attribute("name", w.required(args[0]))
		if text := w.optional(args[3], ""); text != "" {
			w.attribute("value", text)
		}
		w.raw(" />")
	})
}

func textArea(w *writer, args []value.Value) {
	w.labelled(args[1], func() {
		w.raw("<textarea")
		w.attribute("name", w.required(args[0]))
		w.attribute("rows", w.Text(args[3]))
		w.raw(">")
		w.escaped(w.optional(args[2], ""))
		w.raw("</textarea>")
	})
}

// choices returns the items of the list v as texts. The error for another type shows an example.
func (w *writer) choices(v value.Value, example string) (texts []string) {
	if !v.Is(value.KindList) {
		w.fail(value.TypeErrorf("「%s」的选项要传列表，例如 %[1]s(%s)", w.function, example))
		return nil
	}
	for _, item := range v.List().Items() {
		texts = append(texts, w.Text(item))
	}
	return texts
}

func dropDown(w *writer, args []value.Value) {
	name, choices, chosen := w.required(args[0]), w.choices(args[1], `"类别", ["餐饮", "交通"]`), args[3]
	w.labelled(args[2], func() {
		w.raw("<select")
		w.attribute("name", name)
		w.raw(">")
		for _, choice := range choices {
			w.raw("<option")
			w.attribute("value", choice)
			if chosen.Is(value.KindText) && choice != "" && choice == chosen.Str() {
				w.raw(" selected")
			}
			w.raw(">")
			w.escaped(choice)
			w.raw("</option>")
		}
		w.raw("</select>")
	})
}

func checkBoxes(w *writer, args []value.Value) {
	name, choices := w.required(args[0]), w.choices(args[1], `"标签", ["工作", "生活"]`)
	chosen := value.NewSet(0)
	if given := args[3]; given.Is(value.KindText) {
		chosen.Add(given)
	} else if value.Truth(given) && w.Err == nil {
		items, err := arg.Items(w.rt, given, w.function)
		w.fail(err)
		for _, item := range items {
			if item.Is(value.KindText) {
				chosen.Add(item)
			}
		}
	}
	w.raw(`<fieldset class="字段组">`)
	if value.Truth(args[2]) {
		w.wrap("legend", args[2])
	}
	for _, choice := range choices {
		w.raw(`<label><input type="checkbox"`)
		w.attribute("name", name)
		w.attribute("value", choice)
		if chosen.Has(value.Str(choice)) {
			w.raw(" checked")
		}
		w.raw(" />")
		w.escaped(choice)
		w.raw("</label>")
	}
	w.raw("</fieldset>")
}

func button(w *writer, args []value.Value) {
	w.raw("<button")
	w.attribute("type", w.optional(args[1], "submit"))
	w.raw(">")
	w.escaped(w.required(args[0]))
	w.raw("</button>")
}

func form(w *writer, args []value.Value) {
	w.raw("<form")
	w.address("action", w.required(args[1]))
	w.attribute("method", w.optional(args[2], "post"))
	w.raw(">")
	w.contents(args[0])
	w.raw("</form>")
}

func table(w *writer, args []value.Value) {
	t, ok := value.StateOf[*tables.Table](args[0])
	if !ok {
		w.fail(value.TypeErrorf("「由表格」要传表格值（用 表格.读表格 / 表格.从记录 造出来），不要传%s", args[0].TypeName()))
		return
	}
	w.raw(`<table class="基石表格`)
	if value.Truth(args[1]) {
		w.raw(" 斑马纹")
	}
	w.raw(`"><thead>`)
	w.row("th", t.Header)
	w.raw("</thead><tbody>")
	for _, cells := range t.Rows {
		w.row("td", cells)
	}
	w.raw("</tbody></table>")
}

func (w *writer) row(tag string, cells []value.Value) {
	w.raw("<tr>")
	for _, cell := range cells {
		w.wrap(tag, cell)
	}
	w.raw("</tr>")
}

func card(w *writer, args []value.Value) {
	w.required(args[0])
	w.raw(`<section class="卡片">`)
	w.wrap("h2", args[0])
	w.contents(args[1])
	w.raw("</section>")
}

func notice(w *writer, args []value.Value) {
	level := w.Text(args[0])
	if !slices.Contains([]string{"成功", "警告", "错误"}, level) {
		w.fail(value.TypeErrorf("「提示」的级别只认成功、警告、错误，收到「%s」", level))
	}
	w.raw(`<div class="提示 提示-`, level, `">`)
	w.contents(args[1])
	w.raw("</div>")
}

func page(w *writer, args []value.Value) {
	w.required(args[0])
	w.raw(`<!DOCTYPE html>
<html lang="zh-CN">
<head>
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
`)
	w.wrap("title", args[0])
	w.raw("\n<style>", strings.NewReplacer("\r", "", "\n", "").Replace(styleSheet), "</style>\n</head>\n<body>\n<header>")
	w.wrap("h1", args[0])
	w.navigation(args[2])
	w.raw("</header>\n<main>")
	w.contents(args[1])
	w.raw("</main>\n<footer>由基石生成</footer>\n</body>\n</html>")
}

func (w *writer) navigation(v value.Value) {
	if !v.Is(value.KindList) {
		if value.Truth(v) {
			w.wrap("nav", v)
		}
		return
	}
	w.raw("<nav>")
	for _, item := range v.List().Items() {
		if !item.Is(value.KindList) || item.List().Len() != 2 {
			w.fail(value.TypeErrorf("「页面」的导航每一项都要是 [文字, 地址]，遇到了「%s」", w.rt.Show(item)))
			return
		}
		w.link(item.List().Items()[0], item.List().Items()[1], value.None)
	}
	w.raw("</nav>")
}
