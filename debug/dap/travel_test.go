package dap_test

import "testing"

func TestGoingBackRepeatsNoOutput(t *testing.T) {
	eachWay(t, shop+"打印(\"完\")\n", func(c *client) {
		c.runTo(12)
		c.equal([]string{"step 11", "step 6"}, c.moves("stepBack", "stepBack"))
		c.equal("5", c.value("数"))
		c.contains("过去", c.refusal("setExpression", object{"expression": "数", "value": "0"}))
		c.breakAt(8)
		c.equal([]string{"breakpoint 8", "entry 1"}, c.moves("reverseContinue", "reverseContinue"))
		c.breakAt()
		c.equal(0, c.finish("continue"))
		c.equal("30 3\n完\n", c.printed("stdout"))
	})
}

func TestTheDebugConsoleFindsAnOrigin(t *testing.T) {
	eachWay(t, "令 人数 = 3\n人数 -= 3\n令 总价 = 12\n打印(总价 / 人数)\n", func(c *client) {
		c.do("setExceptionBreakpoints", object{"filters": []string{"uncaught"}})
		c.equal([]string{"exception 4"}, c.moves("configurationDone"))
		c.value("来源　人数")
		c.equal("step 2", c.stop())
		c.equal("3", c.value("人数"))
	})
}

func TestAClientThatLeavesInThePastHarmsNothing(t *testing.T) {
	t.Parallel()
	h := listen(t, save(t, service))
	c := h.forwarded(t, false)
	c.breakIn(h.program, object{"line": 5, "condition": "轮 == 100"})
	c.moves("configurationDone", "stepBack", "stepBack")
	c.equal("98", c.value("轮"))
	c.do("disconnect", nil)

	c = h.direct(t, false)
	c.breakIn(h.program, object{"line": 5, "condition": "轮 > 100"})
	c.moves("configurationDone")
	c.value("停 = 真")
	c.breakAt()
	c.equal(0, c.finish("continue"))
}

func TestStopOnExitLetsAFinishedProgramGoBack(t *testing.T) {
	t.Parallel()
	for _, last := range []string{"continue", "terminate"} {
		c := launch(t, save(t, "令 人数 = 3\n人数 -= 3\n打印(人数)\n"), object{"stopOnExit": true})
		c.equal([]string{"pause 3"}, c.moves("configurationDone"))
		c.value("来源 人数")
		c.equal("step 2", c.stop())
		c.equal([]string{"pause 3", "step 3", "pause 3"}, c.moves("continue", "stepBack", "next"))
		c.equal([]any{0, "0\n"}, []any{c.finish(last), c.printed("stdout")})
	}
}
