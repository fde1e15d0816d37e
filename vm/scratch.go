package vm

import (
	"jishi/bytecode"
	"jishi/vm/value"
)

// scratches hold the big integers that go from one arithmetic instruction to another,
// with no call or jump in between. Each depth of the stack has two, since a result
// takes the place of its left operand.
//
// Only a debugger can see such an integer, at a raise or when the machine refuels. Both
// first give up all scratches.
type scratches [4][2]value.Scratch

// lendScratch gives a scratch to each instruction whose result the one at at uses up,
// unless a call or a jump lies in between. It takes what that pops out of pushedBy.
func (l *activator) lendScratch(at, lastCallOrJump int) {
	from, top := &l.f.Code[at], int(l.f.depths[at])
	pops, _ := l.f.unit.Effect(from)
	for depth := top - pops; depth < min(top, len(l.m.scratches)); depth++ {
		maker := l.pushedBy[depth]
		l.pushedBy[depth] = nil
		if (isArithmetic(from.Op) || isOrdering(from.Op)) && maker != nil && isArithmetic(maker.op) && l.f.index(maker) > lastCallOrJump {
			l.turns[depth]++
			maker.scratch = &l.m.scratches[depth][l.turns[depth]%2]
		}
	}
}

func isArithmetic(op bytecode.Op) bool { return bytecode.Add <= op && op <= bytecode.Mod }

func isOrdering(op bytecode.Op) bool { return bytecode.JumpLess <= op && op <= bytecode.JumpGreaterEq }
