package passes

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

const (
	// pollBudget is the most instructions that one loop may run between two polls: some milliseconds.
	pollBudget = 1 << 26
	// shortestStrip is the fewest passes that are worth a strip.
	shortestStrip = 256
)

// pollStop makes each loop that may be long return once the host asks.
func pollStop(k *lir.Kernel, _ *Options) {
	p := &poller{Builder: lir.Builder{Kernel: k}}
	k.Body, _ = p.block(k.Body)
}

type poller struct{ lir.Builder }

// block gives the block with its polls, and a bound on the instructions that it runs between two.
func (p *poller) block(block []*lir.Instr) (polled []*lir.Instr, cost uint64) {
	if !slices.ContainsFunc(block, (*lir.Instr).IsNest) {
		return block, uint64(len(block))
	}
	polled = p.Nest(func() {
		for _, in := range block {
			var body, otherwise uint64
			in.Body, body = p.block(in.Body)
			in.Else, otherwise = p.block(in.Else)
			if in.IsLoop() {
				cost += p.loop(in, min(body+1, pollBudget))
			} else {
				p.Add(in)
				cost += 1 + max(body, otherwise)
			}
		}
	})
	return polled, cost
}

func (p *poller) loop(in *lir.Instr, pass uint64) (cost uint64) {
	switch {
	case in.Op == lir.Forever && len(in.Body) > 0 && in.Body[len(in.Body)-1].Op == lir.Exit:
		p.Add(in)
		return pass
	case in.Op == lir.Loop && in.Args[1].Op == lir.Const && in.Args[1].N*pass <= pollBudget:
		p.Add(in)
		return in.Args[1].N * pass
	case in.Op == lir.Loop && pollBudget/pass >= shortestStrip && isPlainLeaf(in):
		p.strips(in, uint32(pollBudget/pass))
	default:
		p.Add(in)
		in.Body = append(p.Nest(p.poll), in.Body...)
	}
	return pass
}

func (p *poller) poll() {
	p.If(p.Add(p.NewPure(form.Stopped, lir.Bool)), func() { p.Emit(lir.Return, lir.Void) })
}

// isPlainLeaf reports whether a loop holds no other and makes all its passes, as vectorizers demand.
func isPlainLeaf(loop *lir.Instr) bool {
	plain := true
	lir.Walk(loop.Body, func(in *lir.Instr) { plain = plain && !in.IsLoop() && !in.Does(lir.Jumps) })
	return plain
}

// strips runs a loop a strip of passes at a time, so that the poll stands outside it.
func (p *poller) strips(in *lir.Instr, length uint32) {
	next, to := p.Declare("strip", in.Args[0]), in.Args[1]
	p.Forever(func() {
		from := p.Get(next)
		p.If(p.Apply(form.GeU32, from, to), p.Exit)
		p.poll()
		isLong := p.Apply(form.GtU32, p.Apply(form.SubU32, to, from), p.Word(length))
		in.Args[0], in.Args[1] = from, p.Select(isLong, p.Apply(form.AddU32, from, p.Word(length)), to)
		p.Add(in)
		p.Set(next, in.Args[1])
	})
}
