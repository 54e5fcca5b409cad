package passes

import (
	"maps"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// lightenBarriers lets a barrier order only workgroup memory where it has no accesses to a host buffer
// to keep apart. A GPU waits far longer at a barrier that must reach its main memory.
//
//	Atomic @posts; Barrier; Store @tile; Barrier; Atomic @posts; Barrier; Store @out
//
// Here the first barrier stays whole. It leaves nothing for the second to order, and no access to @posts
// follows the third.
func lightenBarriers(k *lir.Kernel, _ *Options) {
	if !k.Native(form.WorkgroupBarrier) || first(k.Body, func(in *lir.Instr) bool { return in.Op == lir.Barrier }) == nil {
		return
	}
	l := &lightener{later: map[*lir.Instr]touches{}, whole: map[*lir.Instr]bool{}}
	l.findLater(k.Body, touches{})
	l.follow(k.Body, touches{})
	for barrier := range l.later {
		if !l.whole[barrier] {
			barrier.Form = form.WorkgroupBarrier
		}
	}
}

// touches holds writable host buffers, and for each whether it is written or only read.
type touches map[*lir.Buffer]bool

func (t touches) note(in *lir.Instr) {
	if in.IsMemory() && in.Buffer.Access.Host() && in.Buffer.Access.Writable() {
		t[in.Buffer] = t[in.Buffer] || in.Does(lir.WritesMemory)
	}
}

func (t touches) add(other touches) {
	for buffer, written := range other {
		t[buffer] = t[buffer] || written
	}
}

func (t touches) conflicts(other touches) bool {
	for buffer, written := range t {
		if otherWritten, shared := other[buffer]; shared && (written || otherWritten) {
			return true
		}
	}
	return false
}

type lightener struct {
	// later holds what may be touched after each barrier.
	later map[*lir.Instr]touches
	whole map[*lir.Instr]bool
}

// findLater walks backwards, and adds what a block touches to what follows it.
func (l *lightener) findLater(block []*lir.Instr, after touches) {
	for i := len(block) - 1; i >= 0; i-- {
		switch in := block[i]; {
		case in.Op == lir.Barrier:
			l.later[in] = maps.Clone(after)
		case in.IsLoop():
			lir.Walk(in.Body, after.note)
			lir.Walk(in.Body, func(inner *lir.Instr) {
				if inner.Op == lir.Barrier {
					l.later[inner] = maps.Clone(after)
				}
			})
		default:
			after.note(in)
			l.findLater(in.Else, after)
			l.findLater(in.Body, after)
		}
	}
}

// follow keeps in pending what may have been touched since the last whole barrier.
func (l *lightener) follow(block []*lir.Instr, pending touches) {
	for _, in := range block {
		switch {
		case in.Op == lir.Barrier && pending.conflicts(l.later[in]):
			l.whole[in] = true
			clear(pending)
		case in.IsLoop():
			// Whatever a pass touches may be pending when the next starts, or when the loop is left.
			lir.Walk(in.Body, pending.note)
			l.follow(in.Body, maps.Clone(pending))
		case in.Op == lir.If:
			otherwise := maps.Clone(pending)
			l.follow(in.Body, pending)
			l.follow(in.Else, otherwise)
			pending.add(otherwise)
		default:
			pending.note(in)
		}
	}
}
