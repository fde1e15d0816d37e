package dap_test

import (
	"testing"

	protocol "github.com/google/go-dap"
)

// These tests pin what the protocol's schema says only in words.

func TestBracesInAnErrorAreNoFormatVariables(t *testing.T) {
	t.Parallel()
	c := launch(t, save(t, ":\n"), nil)
	c.runTo(1)
	failure := c.response(c.send("evaluate", object{"expression": `整数("{text}")`})).(*protocol.ErrorResponse)
	c.contains("{text}", failure.Message)
	c.equal(&protocol.ErrorMessage{Id: 1, Format: "{text}", Variables: map[string]string{"text": failure.Message}}, failure.Body.Error)
}

func TestADataBreakpointOnReadsIsNotVerified(t *testing.T) {
	t.Parallel()
	c := launch(t, save(t, "令 甲 = 1\n:\n"), nil)
	c.runTo(2)
	asked := []object{{"dataId": "0:甲", "accessType": "read"}, {"dataId": "0:甲", "accessType": "write"}}
	got := c.do("setDataBreakpoints", object{"breakpoints": asked}).(*protocol.SetDataBreakpointsResponse).Body.Breakpoints
	c.equal([]bool{false, true}, []bool{got[0].Verified, got[1].Verified})
}

func TestEachTypeOfAFilterIsHitUnderTheFiltersNumber(t *testing.T) {
	t.Parallel()
	c := launch(t, save(t, "1 / 0\n"), nil)
	filter := object{"filters": []string{}, "filterOptions": []object{{"filterId": "raised", "condition": "值错误, 除零错误"}}}
	row := c.do("setExceptionBreakpoints", filter).(*protocol.SetExceptionBreakpointsResponse).Body.Breakpoints[0]
	c.do("configurationDone", nil)
	c.equal([]int{row.Id}, c.await("stopped").(*protocol.StoppedEvent).Body.HitBreakpointIds)
}

func TestAnUnknownSourceReferenceIsRefused(t *testing.T) {
	t.Parallel()
	c := launch(t, save(t, ":\n"), nil)
	c.equal("sourceReference 不对：7", c.refusal("source", object{"sourceReference": 7}))
}
