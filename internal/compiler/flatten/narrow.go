package flatten

// Elements of less than a word are loaded and stored as they are where the target has a type for them.
// Elsewhere, and in private arrays and tables, they lie packed in Words, the first in the low bits:
//
//	x := bytes[i]    word := array[i >> 2]; x := Decode(i < len ? word >> (i<<3) & 0xFF : 0)
//	bytes[i] = x     if i < len { and(array[i >> 2], ^(0xFF << (i<<3))); or(array[i >> 2], Encode(x) << (i<<3)) }
//
// A store is two atomics where invocations share the memory, so that it leaves its neighbours whole.

import (
	"math/bits"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
	"github.com/isobyte/isobyte/ir"
)

func (f *flattener) layOutNarrow(array *lir.Buffer, elementBytes uint32) {
	class := map[uint32]lir.Class{1: lir.Byte, 2: lir.Half}[elementBytes]
	shared := array.Access.Host() || array.Access == ir.Workgroup
	if shared && f.Native(class.Widen()) {
		array.Narrow = class
	} else {
		packArray(array, elementBytes)
	}
}

// packArray turns an array's count and values from elements into words.
func packArray(array *lir.Buffer, elementBytes uint32) {
	array.Count = (array.Count*elementBytes + 3) / 4
	if array.Values == nil {
		return
	}
	words := make([]uint64, array.Count)
	for i, element := range array.Values {
		offset := uint32(i) * elementBytes
		words[offset/4] |= element << (offset % 4 * 8)
	}
	array.Values = words
}

// narrowPlace is where an element lies.
type narrowPlace struct {
	array *lir.Buffer
	// word is an index into the array, which has this many words.
	word, words *lir.Instr
	shift, mask *lir.Instr
	// inside is false past the last element, where the last word may still have room.
	inside *lir.Instr
}

func (f *flattener) locate(b *buffer, index *lir.Instr) narrowPlace {
	format, length := b.element.Format(), f.length(b)
	perWord := 32 / format.Bits
	toWords := func(n *lir.Instr) *lir.Instr {
		return f.Apply(form.ShrU32, n, f.Word(uint32(bits.TrailingZeros32(perWord))))
	}
	rest := func(n *lir.Instr) *lir.Instr { return f.Apply(form.BitAndU32, n, f.Word(perWord-1)) }
	return narrowPlace{
		array: b.arrays[0], word: toWords(index),
		// Rounding up by adding first could wrap.
		words: f.Apply(form.AddU32, toWords(length), f.Call(form.NeU32, rest(length), f.Word(0))),
		shift: f.Apply(form.MulU32, rest(index), f.Word(format.Bits)), mask: f.Word(uint32(format.Mask())),
		inside: f.Apply(form.LtU32, index, length),
	}
}

func (f *flattener) loadNarrow(b *buffer, index *lir.Instr, read reader) value {
	var element *lir.Instr
	if array := b.arrays[0]; array.Narrow != lir.Void {
		// The mask changes nothing, and tells the ranges how small the value is.
		element = f.lowBits(b, read(array, f.length(b), index))
	} else {
		at := f.locate(b, index)
		word := read(array, at.words, at.word)
		element = f.lowBits(b, f.Select(at.inside, f.Apply(form.ShrU32, word, at.shift), f.Word(0)))
	}
	return scalar(b.element.Value(), f.Call(form.DecodeOf(b.element), element))
}

// lowBits keeps as much of a word as an element holds.
func (f *flattener) lowBits(b *buffer, word *lir.Instr) *lir.Instr {
	return f.Apply(form.BitAndU32, word, f.Word(uint32(b.element.Format().Mask())))
}

func (f *flattener) storeNarrow(b *buffer, index, stored *lir.Instr) {
	element := f.lowBits(b, f.Call(form.EncodeOf(b.element), stored))
	if array := b.arrays[0]; array.Narrow != lir.Void {
		f.Access(lir.Store, array, f.length(b), index, element)
		return
	}
	at := f.locate(b, index)
	placed := f.Apply(form.ShlU32, element, at.shift)
	others := f.Apply(form.BitNotU32, f.Apply(form.ShlU32, at.mask, at.shift))
	f.If(at.inside, func() {
		if at.array.Access == ir.Private {
			kept := f.Apply(form.BitAndU32, f.Access(lir.Load, at.array, at.words, at.word), others)
			f.Access(lir.Store, at.array, at.words, at.word, f.Apply(form.BitOrU32, kept, placed))
			return
		}
		f.update(form.AtomicOf(ir.AtomicAnd, at.array.Access), at.array, at.words, at.word, others)
		f.update(form.AtomicOf(ir.AtomicOr, at.array.Access), at.array, at.words, at.word, placed)
	})
}
