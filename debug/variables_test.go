package debug_test

import (
	"encoding/json"
	"strings"
	"testing"

	"jishi/debug"
)

const values = `类 账：
    函数 迭代(自身)：
        打印("跑了")
        返回 []
令 户 = 账()
户.流水 = 范围(100000)
户.备注 = {"甲'": [1], 1.5: {2}}
函数 深(层)：
    如果 层 > 0：
        返回 深(层 - 1)
    返回 户
深(5000)
`

func stoppedInValues(t *testing.T, config debug.Config) *driver {
	d := open(t, config, values).start(debug.Spec{Line: 11})
	d.stop()
	return d
}

func (d *driver) children(parent debug.Variable, r debug.Range) debug.Page[debug.Variable] {
	return must(d.Children(d.ctx, debug.Expansion{Handle: parent.Handle, Range: r}))
}

func TestChildrenComeInPagesAndTheirPathsLeadToThem(t *testing.T) {
	onBoth(t, func(t *testing.T, config debug.Config) {
		d := stoppedInValues(t, config)
		fields := d.children(must(d.Evaluate(d.ctx, debug.Query{Expr: "户"})), debug.Range{}).Items
		d.equal(debug.Page[debug.Variable]{
			Items: []debug.Variable{{Name: "[99999]", Value: "99999", Type: "整数", Path: "户.流水[99999]"}}, Total: 100000,
		}, d.children(fields[0], debug.Range{Start: 99999, Count: 5}))
		d.equal(debug.MaxPage, len(d.children(fields[0], debug.Range{}).Items))

		entries := d.children(fields[1], debug.Range{}).Items
		must(d.Assign(d.ctx, debug.Assignment{Text: d.children(entries[0], debug.Range{}).Items[0].Path + " = 7"}))
		d.equal("[7]", d.valueOf(entries[0].Path))
		d.equal([]debug.Variable{{Name: "[0]", Value: "2", Type: "整数"}}, d.children(entries[1], debug.Range{}).Items)

		whole := must(d.Evaluate(d.ctx, debug.Query{Expr: fields[0].Path, Whole: true})).Value
		d.equal(true, strings.HasSuffix(whole, ", 99999]"))
	})
}

func TestAHandleLastsForOneStop(t *testing.T) {
	onBoth(t, func(t *testing.T, config debug.Config) {
		d := open(t, config, "令 表 = [1]\n:\n:\n").start(debug.Spec{Line: 2})
		d.stop()
		old := must(d.Variables(d.ctx, debug.View{}))[0]
		d.resume(debug.StepOver).stop()
		must(d.Variables(d.ctx, debug.View{}))
		d.equal(debug.ErrStaleHandle, errorOf(d.Children(d.ctx, debug.Expansion{Handle: old.Handle})))
	})
}

func TestADeepStackComesInPages(t *testing.T) {
	onBoth(t, func(t *testing.T, config debug.Config) {
		d := stoppedInValues(t, config)
		at := func(line int) debug.Location { return debug.Location{File: "main.jsh", Main: true, Line: line} }
		d.equal(debug.Page[debug.Frame]{
			Items: []debug.Frame{{Index: 5000, Depth: 1, Function: "深", Location: at(10)}, {Index: 5001, Location: at(12)}}, Total: 5002,
		}, must(d.Stack(d.ctx, debug.Range{Start: 5000, Count: 20})))
		d.equal("4000", must(d.Evaluate(d.ctx, debug.Query{Frame: 4000, Expr: "层"})).Value)
	})
}

func TestAPassiveQueryRunsNoCode(t *testing.T) {
	onBoth(t, func(t *testing.T, config debug.Config) {
		d := stoppedInValues(t, config)
		for _, expr := range []string{"深(0)", "1 在 户", "[项 遍历 项 在 户]", "`{户}`"} {
			d.equal(debug.ErrRunsCode, errorOf(d.Evaluate(d.ctx, debug.Query{Expr: expr, Passive: true})))
		}
		d.equal("4", must(d.Evaluate(d.ctx, debug.Query{Expr: "户.流水[层 + 4]", Passive: true})).Value)
		d.resume(debug.Continue).exit()
		d.equal("", d.printed())
	})
}

func TestCompletion(t *testing.T) {
	onBoth(t, func(t *testing.T, config debug.Config) {
		d := stoppedInValues(t, config)
		for fragment, want := range map[debug.Fragment]debug.Completions{
			{Text: "1 + 层"}:               {Typed: "层", Words: []string{"层"}},
			{Text: "长度(户."}:               {Words: []string{"备注", "流水", "迭代"}},
			{Text: `[户.备注["甲'"].追`}:       {Typed: "追", Words: []string{"追加"}},
			{Text: "深(0)."}:               {},
			{Text: "账.", Functions: true}: {Typed: "账.", Words: []string{"账.迭代"}},
		} {
			d.equal(want, must(d.Complete(d.ctx, fragment)))
		}
	})
}

func TestAStopSurvivesEncoding(t *testing.T) {
	onBoth(t, func(t *testing.T, config debug.Config) {
		d := open(t, config, "尝试：\n    1 / 0\n捕获：\n    [][0]\n").start(debug.Spec{Kind: debug.OnEveryStop, Name: "无"})
		sent, received := d.next(), debug.Event{}
		d.ok(json.Unmarshal(must(json.Marshal(sent)), &received))
		d.equal(sent, received)
		d.equal(debug.Uncaught, received.Stop.Reason)
	})
}

func TestTheSceneOfAnEndlessRecursionCanBeEvaluatedIn(t *testing.T) {
	onBoth(t, func(t *testing.T, config debug.Config) {
		d := open(t, config, "函数 降(层)：\n    降(层 + 1)\n降(1)\n").start()
		d.equal(debug.Uncaught, d.stop().Reason)
		d.equal("[20001]", d.valueOf("[层].映射(函数(数)：数 + 1)"))
		d.equal(1, d.resume(debug.Continue).exit().Status)
	})
}

func TestTheTopLevelListsTheBuiltinsOnRequest(t *testing.T) {
	onBoth(t, func(t *testing.T, config debug.Config) {
		d := open(t, config, "令 长度 = 3\n:\n").start(debug.Spec{Line: 2})
		d.stop()
		var rows []string
		for _, v := range must(d.Variables(d.ctx, debug.View{Scope: debug.All})) {
			if v.Name == "打印" || v.Name == "值错误" || v.Name == "长度" {
				rows = append(rows, v.Row())
			}
		}
		d.equal([]string{"  值错误 = <异常类型 值错误>", "  打印 = <内建 打印>", "  长度 = 3"}, rows)
	})
}
