package passes

import (
	"maps"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/internal/lir"
)

// exchangeByAtomics makes every access atomic to a host buffer that is stored to before a barrier and
// touched after it, unless each element has one owner. Some compilers mark no buffer as coherent,
// and a barrier then orders only atomics. A buffer of packed elements becomes one of words, with the same bytes.
func exchangeByAtomics(k *lir.Kernel, _ *Options) {
	e := &exchanges{stored: bufferSet{}, published: bufferSet{}, found: bufferSet{}}
	e.block(k.Body, false)
	maps.DeleteFunc(e.found, func(buffer *lir.Buffer, _ bool) bool { return hasOwners(k, buffer) })
	if len(e.found) == 0 || !k.Native(form.LoadAtomicReadWrite) || !k.Native(form.StoreAtomicReadWrite) {
		return
	}
	b := &lir.Builder{Kernel: k}
	isPacked := func(in *lir.Instr) bool { return e.found[in.Buffer] && in.Buffer.Element.IsPacked() }
	isGuardedPacked := func(in *lir.Instr) bool { return isPacked(in) && !in.Bare }
	k.Body = replaceEach(b, k.Body, isGuardedPacked, func(in *lir.Instr) { guard(b, in) })
	k.Body = replaceEach(b, k.Body, isPacked, func(in *lir.Instr) { accessByWords(b, in) })
	for buffer := range e.found {
		if buffer.Element.IsPacked() {
			buffer.Element = lir.Word
		}
		buffer.Atomic = buffer.Element == lir.Word
	}
}

type bufferSet map[*lir.Buffer]bool

// exchanges follows the code in program order, as if it took both arms of each If.
type exchanges struct {
	// published buffers were stored to before the last barrier, and found ones touched after that.
	stored, published, found bufferSet
}

func (e *exchanges) block(block []*lir.Instr, inLoop bool) {
	for _, in := range block {
		switch {
		case in.Op == lir.Barrier:
			for buffer := range e.stored {
				e.published[buffer] = true
			}
		case in.IsMemory() && in.Buffer.Access.Host() && !in.Buffer.Atomic:
			if e.published[in.Buffer] {
				e.found[in.Buffer] = true
			}
			if in.Does(lir.WritesMemory) {
				e.stored[in.Buffer] = true
			}
		case in.IsLoop() && !inLoop:
			// A store may meet a barrier in the second pass, and be seen in the third.
			for range 3 {
				e.block(in.Body, true)
			}
		default:
			e.block(in.Body, inLoop)
			e.block(in.Else, inLoop)
		}
	}
}

// accessByWords appends a bare access to a packed element as one for each word.
func accessByWords(b *lir.Builder, in *lir.Instr) {
	words := make([]*lir.Instr, in.Buffer.Element.Words())
	first := foldOrApply(b, form.MulU32, in.Args[0], uint32(len(words)))
	for i := range words {
		at := foldOrApply(b, form.AddU32, first, uint32(i))
		if in.Op == lir.Store {
			b.Access(lir.Store, in.Buffer, nil, at, b.Unpack(in.Args[1], i))
			continue
		}
		words[i] = b.Access(lir.Load, in.Buffer, nil, at)
		words[i].Class = lir.Word
	}
	if in.Op == lir.Load {
		standIn(b, in, b.Pack(words...))
	}
}

// foldOrApply leaves no operation on two constants, which a compiler may refuse if it wraps.
func foldOrApply(b *lir.Builder, op form.ID, x *lir.Instr, y uint32) *lir.Instr {
	if x.Op == lir.Const {
		return b.Const(lir.Word, operators.Scalar(op)(x.N, uint64(y), 0))
	}
	return b.Apply(op, x, b.Word(y))
}
