package passes

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/generated/request"
	"github.com/isobyte/isobyte/internal/lir"
)

const (
	// pollBudget is the most instructions that one loop may run between two polls: some milliseconds.
	pollBudget = 1 << 26
	// meteredBudget is the same where polls are metered. It is short, since such a kernel may hold up
	// its host's other work until the next.
	meteredBudget = 1 << 20
	// shortestStrip is the fewest passes that are worth a strip.
	shortestStrip = 256
)

// pollStop makes each loop that may be long return once the host asks.
func pollStop(k *lir.Kernel, options *Options) {
	p := &poller{Builder: lir.Builder{Kernel: k}, budget: pollBudget}
	if options.requests(request.MeteredPolls) {
		p.budget, p.fuel = meteredBudget, new(p.Declare("fuel", p.Word(meteredBudget)))
	}
	polled, _ := p.block(k.Body)
	k.Body = append(p.Block, polled...)
}

type poller struct {
	lir.Builder
	budget uint64
	// fuel counts down the instructions until Stopped is read. It is nil unless polls are metered.
	fuel *lir.Variable
}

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
				cost += p.loop(in, min(body+1, p.budget))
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
	case in.Op == lir.Loop && in.Args[1].Op == lir.Const && in.Args[1].N*pass <= p.budget:
		p.Add(in)
		return in.Args[1].N * pass
	case in.Op == lir.Loop && p.budget/pass >= shortestStrip && isPlainLeaf(in):
		p.strips(in, uint32(pass))
	default:
		p.Add(in)
		in.Body = append(p.Nest(func() { p.poll(p.Word(uint32(pass))) }), in.Body...)
	}
	return pass
}

// poll stands before some work, which is a number of instructions.
func (p *poller) poll(work *lir.Instr) {
	if p.fuel == nil {
		p.returnIfStopped()
		return
	}
	left := p.Apply(form.SubU32, p.Get(*p.fuel), work)
	p.Set(*p.fuel, left)
	p.If(p.Apply(form.LtI32, left, p.Word(0)), func() {
		p.returnIfStopped()
		p.Set(*p.fuel, p.Word(meteredBudget))
	})
}

func (p *poller) returnIfStopped() {
	p.If(p.Add(p.NewPure(form.Stopped, lir.Bool)), func() { p.Emit(lir.Return, lir.Void) })
}

// isPlainLeaf reports whether a loop holds no other and makes all its passes, as vectorizers demand.
func isPlainLeaf(loop *lir.Instr) bool {
	plain := true
	lir.Walk(loop.Body, func(in *lir.Instr) { plain = plain && !in.IsLoop() && !in.Does(lir.Jumps) })
	return plain
}

// strips runs a loop a strip of passes at a time, so that the poll stands outside it.
func (p *poller) strips(in *lir.Instr, pass uint32) {
	length := uint32(p.budget) / pass
	next, to := p.Declare("strip", in.Args[0]), in.Args[1]
	p.Forever(func() {
		from := p.Get(next)
		p.If(p.Apply(form.GeU32, from, to), p.Exit)
		if p.fuel == nil {
			p.returnIfStopped()
		}
		isLong := p.Apply(form.GtU32, p.Apply(form.SubU32, to, from), p.Word(length))
		in.Args[0], in.Args[1] = from, p.Select(isLong, p.Apply(form.AddU32, from, p.Word(length)), to)
		if p.fuel != nil {
			p.poll(p.Apply(form.MulU32, p.Apply(form.SubU32, in.Args[1], from), p.Word(pass)))
		}
		p.Add(in)
		p.Set(next, in.Args[1])
	})
}
