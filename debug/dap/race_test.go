package dap_test

import (
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
)

// These are meant for the race detector, under which `make race` runs them.

func TestFiftySessionsAtOnce(t *testing.T) {
	t.Parallel()
	const sessions = 50
	var all, stopped sync.WaitGroup
	stopped.Add(sessions)
	for n := range sessions {
		all.Go(func() {
			t.Run(fmt.Sprint(n), func(t *testing.T) {
				arrive := sync.OnceFunc(stopped.Done)
				defer arrive()
				c := launch(t, save(t, fmt.Sprintf("令 号 = %d\n号 += 1\n打印(号)\n", n)), nil)
				c.runTo(2)
				arrive()
				stopped.Wait()
				c.moves("next")
				c.equal(fmt.Sprint(n+1), c.value("号"))
				c.finish("continue")
				c.equal(fmt.Sprintln(n+1), c.printed("stdout"))
			})
		})
	}
	all.Wait()
}

func TestRequestsRaceARunningProgram(t *testing.T) {
	eachWay(t, service, func(c *client) {
		source := object{"path": c.program}
		requests := []struct {
			command string
			args    object
		}{
			{"pause", nil}, {"continue", nil}, {"continue", nil}, {"next", nil}, {"stackTrace", nil},
			{"evaluate", object{"expression": "文本(轮)"}},
			{"setBreakpoints", object{"source": source}},
			{"setBreakpoints", object{"source": source, "breakpoints": []object{{"line": 5}}}},
			{"setBreakpoints", object{"source": source, "breakpoints": []object{{"line": 5, "condition": "轮 < 0"}}}},
		}
		random := rand.New(rand.NewPCG(1, 2))
		first := c.send("configurationDone", nil)
		for range 200 {
			r := requests[random.IntN(len(requests))]
			switch seq := c.send(r.command, r.args); random.IntN(6) {
			case 0:
				c.send("cancel", object{"requestId": seq})
			case 1, 2:
				c.response(seq)
			}
		}
		c.send("continue", nil)
		for seq, last := first, c.send("disconnect", nil); seq <= last; seq++ {
			c.response(seq)
		}
	})
}
