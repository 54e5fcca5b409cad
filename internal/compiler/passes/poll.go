package passes

import (
	"math"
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
	case in.Op == lir.Loop && greatest(in.Args[1])*pass <= p.budget:
		p.Add(in)
		return greatest(in.Args[1]) * pass
	case in.Op == lir.Loop && p.fuel == nil && pollBudget/pass >= shortestStrip && isPlainLeaf(in):
		p.strips(in, uint32(pollBudget/pass))
	default:
		p.Add(in)
		in.Body = append(p.Nest(func() { p.spend(pass) }), in.Body...)
	}
	return pass
}

// greatest bounds a Word that is a constant, or is masked by one.
func greatest(word *lir.Instr) uint64 {
	if word.Form == form.BitAndU32 {
		word = word.Args[1]
	}
	if word.Op == lir.Const {
		return word.N
	}
	return math.MaxUint32
}

// spend stands before some instructions, and polls unless the fuel is enough for them.
func (p *poller) spend(instructions uint64) {
	if p.fuel == nil {
		p.poll()
		return
	}
	left := p.Apply(form.SubU32, p.Get(*p.fuel), p.Word(uint32(instructions)))
	p.Set(*p.fuel, left)
	p.If(p.Apply(form.LtI32, left, p.Word(0)), func() {
		p.poll()
		p.Set(*p.fuel, p.Word(meteredBudget))
	})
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
