package reference_test

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/reference"
)

func TestExamine(t *testing.T) {
	only := func(id uint32, body ...ir.Stmt) ir.Stmt { return ir.NewIf(is(gid, id), body...) }
	exchange := func(value ir.Expr) ir.Stmt { return let("x", ir.NewAtomic(ir.AtomicExchange, "out", u(0), value)) }
	failing := let("x", &ir.Atomic{Op: ir.AtomicCompareExchange, Buffer: "out", Index: u(0), Expected: u(9), Value: u(1)})
	for name, test := range map[string]struct {
		p    *ir.Program
		want string
	}{
		"own elements":           {kernel(2, put(gid, add(gid, get(gid)))), ""},
		"same value":             {kernel(2, put(u(0), u(1))), "data race"},
		"out of bounds":          {kernel(2, put(u(99), gid)), ""},
		"returned writer":        {kernel(2, ir.NewIf(lid, put(wid, gid), stop), barrier, put(wid, get(wid))), ""},
		"barrier, two groups":    {kernel(2, only(0, put(u(0), gid)), barrier, only(2, put(u(0), gid))), "data race"},
		"failed compare":         {kernel(2, failing, let("y", get(u(0)))), ""},
		"sum":                    {kernel(2, let("x", add(u(0), gid))), "contended"},
		"sum and maximum":        {kernel(2, let("x", add(u(0), u(1))), let("y", ir.NewAtomic(ir.AtomicMax, "out", u(0), u(3)))), "order of atomics"},
		"ticket in a variable":   {kernel(2, let("x", add(u(0), u(1))), put(op(ir.Add, gid, u(1)), v("x"))), "order of atomics"},
		"ticket as an operand":   {kernel(2, let("x", add(op(ir.Add, gid, u(1)), add(u(0), u(1))))), "order of atomics"},
		"tickets":                {kernel(2, put(op(ir.Add, gid, u(1)), add(u(0), u(1)))), "order of atomics"},
		"order of statements":    {kernel(2, only(0, exchange(u(1))), only(1, exchange(u(2)))), "order of atomics"},
		"against the ids":        {kernel(2, only(1, exchange(u(1))), only(0, exchange(u(2)))), "order of atomics"},
		"order of workgroups":    {kernel(1, exchange(gid)), "order of atomics"},
		"race in another order":  {kernel(1, ir.NewIf(op(ir.Ne, add(u(0), u(1)), gid), put(u(1), u(0)))), "data race"},
		"atomics, barrier apart": {kernel(2, only(0, exchange(u(1))), barrier, only(1, exchange(u(2)))), ""},
	} {
		findings, err := reference.Examine(t.Context(), test.p, [3]uint32{2, 1, 1}, [][]byte{make([]byte, 32)})
		got := map[bool]string{true: "contended"}[findings.Contended]
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, test.want) || (got == "") != (test.want == "") || (err != nil) != strings.Contains(test.want, " ") {
			t.Errorf("%s: want %q, got %q", name, test.want, got)
		}
	}
}

func TestRaceNamesBothSides(t *testing.T) {
	at := func(line int32) ir.Pos { return ir.Pos{File: "k.iso", Line: line} }
	p := kernel(2, ir.NewIf(is(gid, 1), &ir.Store{At: at(3), Buffer: "out", Index: u(6), Value: gid}), ir.NewIf(is(gid, 2), let("x", &ir.Load{At: at(5), Buffer: "out", Index: u(6)})))
	const want = "data race on element 6 of buffer `out`: nothing orders the Store of invocation 1,0,0 at k.iso:3 and the Load of invocation 2,0,0 at k.iso:5. Fix: "
	if _, err := reference.Examine(t.Context(), p, [3]uint32{2, 1, 1}, [][]byte{make([]byte, 32)}); err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got %v", err)
	}
}

// The detector keeps two witnesses for each use. It must agree with a search of all pairs.
func TestDetectorAgreesWithTheDefinition(t *testing.T) {
	type access struct {
		invocation, epoch uint32
		kind              string
	}
	rapid.Check(t, func(t *rapid.T) {
		buffer := rapid.SampledFrom([]string{"out", "tile"}).Draw(t, "buffer")
		kinds := map[string]ir.Stmt{"load": let("x", ir.NewLoad(buffer, u(0))), "store": ir.NewStore(buffer, u(0), gid), "atomic": let("x", ir.NewAtomic(ir.AtomicAdd, buffer, u(0), gid))}
		p, epoch, want := kernel(3), uint32(0), false
		var earlier []access
		for _, kind := range rapid.SliceOfN(rapid.SampledFrom([]string{"load", "load", "barrier", "store", "atomic"}), 1, 7).Draw(t, "kinds") {
			if kind == "barrier" {
				p.Entry, epoch = append(p.Entry, barrier), epoch+1
				continue
			}
			now := access{rapid.Uint32Range(0, 4).Draw(t, "invocation"), epoch, kind}
			for _, other := range earlier {
				together := other.invocation/3 == now.invocation/3
				unordered := together && other.epoch == epoch || !together && buffer == "out"
				want = want || unordered && other.invocation != now.invocation && (kind != other.kind || kind == "store")
			}
			p.Entry, earlier = append(p.Entry, ir.NewIf(is(gid, now.invocation), kinds[kind])), append(earlier, now)
		}
		for _, options := range schedules {
			options.DetectRaces = true
			var race *reference.RaceError
			if err := reference.Run(t.Context(), p, [3]uint32{2, 1, 1}, [][]byte{make([]byte, 4)}, options); errors.As(err, &race) != want || (err != nil) != want {
				t.Fatalf("%v: want a race: %t, got %v", options.Schedule, want, err)
			}
		}
	})
}
