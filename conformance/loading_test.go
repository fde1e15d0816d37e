package conformance

import (
	"bytes"
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"jishi/bytecode"
	"jishi/bytecode/source"
	"jishi/compiler/syntax"
	"jishi/conformance/script"
	"jishi/vm"
	"jishi/vm/engine"
	"jishi/vm/value"
	"jishi/vm/world"
)

// A loader damages compiled code, and runs whatever the verifier lets through.
type loader struct{ trees []*syntax.Program }

func newLoader(t testing.TB) *loader {
	l := new(loader)
	for _, path := range script.Find(t, "testdata/language", ".txt") {
		for _, c := range script.Load(t, path) {
			if tree, err := syntax.Parse(source.NewFile(script.MainFile, c.Files[script.MainFile])); err == nil {
				l.trees = append(l.trees, tree)
			}
		}
	}
	return l
}

// damage makes one change, mostly with parts of the same function, so that it is often valid.
func damage(u *bytecode.Unit, r *rand.Rand) (undo func()) {
	f := u.Functions[r.IntN(len(u.Functions))]
	was := *f
	f.Code, f.Origins, f.StmtStart, f.Locals = slices.Clone(f.Code), slices.Clone(f.Origins), slices.Clone(f.StmtStart), slices.Clone(f.Locals)
	at := r.IntN(len(f.Code))
	in, other := &f.Code[at], f.Code[r.IntN(len(f.Code))]
	local := bytecode.LocalMode.At(r.IntN(max(f.Slots(), 1)))
	operand := []bytecode.Operand{local, local, other.In[0], other.Dst, bytecode.GlobalMode.At(r.IntN(len(u.Globals) + 1))}[r.IntN(5)]
	number := []int32{-1, 0, 1, 2, r.Int32N(int32(len(f.Code))), r.Int32()}[r.IntN(6)]
	switch r.IntN(14) {
	case 0, 1, 2:
		in.In[r.IntN(max(in.Op.Inputs(), 1))] = operand
	case 3, 4:
		in.Dst = operand
	case 5:
		in.Op = bytecode.Op(r.IntN(int(bytecode.OpCount) + 1))
	case 6:
		*in = other
	case 7:
		*in = bytecode.Instr{}
	case 8:
		*[]*int32{&in.N, &in.M}[r.IntN(2)] = number
	case 9:
		o := &f.Origins[at]
		*[]*int32{&o.Region, &o.Statement, &o.Pos.Line, &o.Pos.Col, &o.Pos.Len, &f.StmtStart[at]}[r.IntN(6)] = number
	case 10:
		*[]*int{&f.Params, &f.Defaults, &f.Temps}[r.IntN(3)] = int(number)
	case 11:
		f.Rest, f.Options = r.IntN(2) == 0, r.IntN(2) == 0
	case 12:
		region := bytecode.Region{Kind: bytecode.RegionKind(r.IntN(4)), Slot: int32(local.Index()), Target: number}
		f.Regions = append(f.Regions, region)
		f.Origins[at].Region = int32(len(f.Regions))
	case 13:
		if len(f.Locals) > 0 {
			v := &f.Locals[r.IntN(len(f.Locals))]
			v.Cell, v.Hidden = r.IntN(2) == 0, r.IntN(2) == 0
		}
	}
	return func() { *f = was }
}

// try returns the Go panic that the code of one seed ends in, if any.
func (l *loader) try(seed uint64) error {
	r := rand.New(rand.NewPCG(seed, 0))
	u := engine.Compile(l.trees[r.IntN(len(l.trees))])
	u.Foreign = true
	for range 1 + r.IntN(8) {
		for undo := damage(u, r); ; undo = damage(u, r) {
			if _, err := bytecode.Verify(u); err == nil {
				break
			}
			undo()
		}
	}
	return runConfined(u.File, engine.Precompiled(u, engine.NewVM))
}

// runConfined returns the Go panic that a run ends in, if any.
func runConfined(file *source.File, executor engine.NewExecutor) error {
	return engine.Guard(func() error {
		p := engine.Sandbox{MaxMemory: 32 << 20}.New(world.Config{}, executor, file)
		defer p.LimitTime(5 * time.Millisecond).Pause()
		_, err := p.Exec(context.Background(), file)
		if _, status := engine.Report(errors.Join(err, p.Close())); status == engine.StatusFault {
			return err
		}
		p.Runtime.Measure(p.Executor) // as the memory limit and a checkpoint would
		return nil
	})
}

func TestDamagedBytecodeRunsSafely(t *testing.T) {
	t.Parallel()
	l := newLoader(t)
	for seed := range uint64(1000) {
		if fault := l.try(seed); fault != nil {
			t.Fatalf("seed %d: %v", seed, fault)
		}
	}
}

// runForeign runs code as the top level of a loaded file, and returns its result.
func runForeign(constants []any, code ...bytecode.Instr) (value.Value, error) {
	u := &bytecode.Unit{File: source.NewFile(script.MainFile, ""), Foreign: true, Constants: constants}
	u.Functions = []*bytecode.Function{{
		Temps: bytecode.CursorSlots, Code: code, StmtStart: make([]int32, len(code)), Origins: make([]bytecode.Origin, len(code)),
	}}
	m := vm.New(new(value.Runtime))
	topLevel, err := m.NewScope().Link(u)
	if err != nil {
		return value.Value{}, err
	}
	return m.Run(topLevel)
}

func TestLoadedCodeCannotChangeAValueThroughACursor(t *testing.T) {
	t.Parallel()
	type in = [3]bytecode.Operand
	want, insideCursor := new(big.Int).Lsh(big.NewInt(1), 64), bytecode.LocalMode.At(1)
	got, err := runForeign([]any{int64(1), want},
		bytecode.Instr{Op: bytecode.Repeat, In: in{bytecode.ConstantMode.At(0)}},
		bytecode.Instr{Op: bytecode.Move, In: in{bytecode.ConstantMode.At(1)}, Dst: insideCursor},
		bytecode.Instr{Op: bytecode.Next, Dst: bytecode.Discard, N: 2},
		bytecode.Instr{Op: bytecode.Return, In: in{insideCursor}},
	)
	if err != nil {
		t.Fatal(err)
	}
	// For a big integer, Int gives the number of words that reading it will trust.
	if int(got.Int()) != len(want.Bits()) || got.BigInt().Cmp(want) != 0 {
		t.Errorf("got an integer of %d words, want %v", got.Int(), want)
	}
}

func TestLinkingLoadedCodeTakesMemoryByItsLength(t *testing.T) {
	const count, times = 1 << 16, 200
	none := [3]bytecode.Operand{bytecode.ConstantMode.At(0)}
	code := slices.Repeat([]bytecode.Instr{
		{Op: bytecode.Unpack, In: none, N: count, M: -1},
		{Op: bytecode.Call, In: none, N: count, Dst: bytecode.Discard},
	}, times)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := runForeign([]any{nil}, append(code, bytecode.Instr{Op: bytecode.Return, In: none})...)
	runtime.ReadMemStats(&after)
	if !value.Pending(err).Is(value.KindException) {
		t.Errorf("got error %v, want that of unpacking 空", err)
	}
	if taken := after.TotalAlloc - before.TotalAlloc; taken > count*times {
		t.Errorf("linking took %d bytes", taken)
	}
}

// FuzzDamagedBytecode goes on where that test ends.
func FuzzDamagedBytecode(f *testing.F) {
	l := newLoader(f)
	f.Add(uint64(0))
	f.Fuzz(func(t *testing.T, seed uint64) {
		if fault := l.try(seed); fault != nil {
			t.Fatal(fault)
		}
	})
}

// FuzzLoadBytecode feeds any bytes to the loader.
func FuzzLoadBytecode(f *testing.F) {
	data, err := engine.DumpBytecode(source.NewFile(script.MainFile, debuggee))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(data)
	f.Add(bytes.Replace(data, []byte(`"version":"`), []byte(`"version":"old`), 1))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, executor, err := engine.LoadBytecode(bytes.NewReader(data), "testdata", engine.NewVM)
		if err != nil {
			return
		}
		if fault := runConfined(file, executor); fault != nil {
			t.Fatal(fault)
		}
	})
}
