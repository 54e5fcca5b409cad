package passes

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/generated/request"
	"github.com/isobyte/isobyte/internal/lir"
)

func isExchange(in *lir.Instr) bool { return in.Does(lir.Exchanges) }

// emulateTeams builds shuffles and ballots from workgroup memory, unless the target has rows for both.
//
// Each invocation owns one word, its slot:
//
//	%r = Shuffle %value %lane   =>   slots[me] = value; Barrier; %r = slots[me &^ 31 | lane & 31]; Barrier
//	%r = Ballot %cond           =>   slots[me] = cond << (me & 31); Barrier; %r = the team's 32 slots, ored; Barrier
//
// Where invocations may return, a slot is zero between exchanges, so that one which has returned gives zero.
func emulateTeams(k *lir.Kernel, options *Options) {
	if keepsExchanges(k, options) || first(k.Body, isExchange) == nil {
		return
	}
	e := &emulator{Builder: lir.Builder{Kernel: k}, returns: countReturns(k.Body[:barriersEnd(k.Body)]) > 0}
	e.me = e.LocalIndex()
	ballot := e.ballot
	if options.requests(request.InvocationLoops) {
		ballot = e.tally
	}
	body := replaceEach(&e.Builder, k.Body, isExchange, func(in *lir.Instr) {
		if in.Op == lir.Shuffle {
			e.shuffle(in)
		} else {
			ballot(in)
		}
	})
	e.clear(e.slots)
	e.clear(e.votes)
	k.Body = append(e.Block, body...)
	simplify(k, options)
	prune(k, options)
}

// keepsExchanges reports whether the target has rows for them, and asks for no pass that knows only barriers.
func keepsExchanges(k *lir.Kernel, options *Options) bool {
	hasRows := k.Native(form.SubgroupShuffle) && k.Native(form.SubgroupBallot)
	return hasRows && !options.requests(request.InvocationLoops) && !options.requests(request.VersionLoops)
}

type emulator struct {
	lir.Builder
	// me is the invocation's linear local id.
	me           *lir.Instr
	returns      bool
	slots, votes *lir.Buffer
}

func (e *emulator) wordForEach(existing *lir.Buffer, name string) *lir.Buffer {
	if existing != nil {
		return existing
	}
	return e.AddBuffer(&lir.Buffer{Name: name, Access: variant.Workgroup, Element: lir.Word, Count: e.Invocations()})
}

func (e *emulator) clear(buffer *lir.Buffer) {
	if e.returns && buffer != nil {
		e.Access(lir.Store, buffer, nil, e.me, e.Word(0))
	}
}

func (e *emulator) laneOf(id *lir.Instr) *lir.Instr {
	return e.Apply(form.BitAndU32, id, e.Word(limit.Team-1))
}

// slotOf loads the slot of a team lane below 32.
func (e *emulator) slotOf(lane *lir.Instr) *lir.Instr {
	leader := e.Apply(form.BitAndU32, e.me, e.Word(^uint32(limit.Team-1)))
	return e.Access(lir.Load, e.slots, nil, e.Apply(form.AddU32, leader, lane))
}

// exchange offers a word, and gives an instruction the result of what take appends last.
func (e *emulator) exchange(in, offered *lir.Instr, take func() *lir.Instr) {
	e.slots = e.wordForEach(e.slots, "team_slots")
	e.Access(lir.Store, e.slots, nil, e.me, offered)
	e.Emit(lir.Barrier, lir.Void)
	standIn(&e.Builder, in, take())
	e.Emit(lir.Barrier, lir.Void)
	e.clear(e.slots)
}

func (e *emulator) shuffle(in *lir.Instr) {
	e.exchange(in, in.Args[0], func() *lir.Instr { return e.slotOf(e.laneOf(in.Args[1])) })
}

func (e *emulator) ballot(in *lir.Instr) {
	e.exchange(in, e.Apply(form.ShlU32, e.Bit(in.Args[0]), e.laneOf(e.me)), func() *lir.Instr {
		return orOfTeam(&e.Builder, e.slotOf)
	})
}

// orOfTeam combines one word for each team lane.
func orOfTeam(b *lir.Builder, wordOf func(lane *lir.Instr) *lir.Instr) *lir.Instr {
	all := b.Declare("ballot", b.Word(0))
	b.Loop(b.Word(0), b.Word(limit.Team), func(lane *lir.Instr) {
		b.Set(all, b.Apply(form.BitOrU32, b.Get(all), wordOf(lane)))
	})
	return b.Get(all)
}

// tally is a ballot for one thread that runs the whole workgroup, and so counts each team's votes once.
// An invocation touches only its own word, which keeps the loops around this fit for vectors. The
// words are apart from the slots, since those of returned invocations do not stay zero: only their own bits do.
func (e *emulator) tally(in *lir.Instr) {
	e.votes = e.wordForEach(e.votes, "team_votes")
	e.Access(lir.Store, e.votes, nil, e.me, e.Apply(form.NegateU32, e.Bit(in.Args[0])))
	e.Emit(lir.Barrier, lir.Void)
	e.Emit(lir.Tally, lir.Void).Buffer = e.votes
	e.Emit(lir.Barrier, lir.Void)
	standIn(&e.Builder, in, e.Access(lir.Load, e.votes, nil, e.me))
	e.clear(e.votes)
}

// finishWaits spells out what a whole workgroup does once, in a kernel that has become sequential.
func finishWaits(k *lir.Kernel) {
	b := &lir.Builder{Kernel: k}
	k.Body = replaceEach(b, k.Body, func(in *lir.Instr) bool { return in.Does(lir.Waits) }, func(in *lir.Instr) {
		if in.Op == lir.UniformLoad {
			standIn(b, in, b.Access(lir.Load, in.Buffer, nil, in.Args[0]))
			return
		}
		b.Loop(b.Word(0), b.Word(k.Invocations()/limit.Team), func(team *lir.Instr) {
			leader := b.Apply(form.MulU32, team, b.Word(limit.Team))
			ballot := orOfTeam(b, func(lane *lir.Instr) *lir.Instr {
				vote := b.Access(lir.Load, in.Buffer, nil, b.Apply(form.AddU32, leader, lane))
				own := b.Apply(form.ShlU32, b.Word(1), lane)
				return b.Apply(form.BitAndU32, vote, own)
			})
			b.Loop(b.Word(0), b.Word(limit.Team), func(lane *lir.Instr) {
				b.Access(lir.Store, in.Buffer, nil, b.Apply(form.AddU32, leader, lane), ballot)
			})
		})
	})
}
