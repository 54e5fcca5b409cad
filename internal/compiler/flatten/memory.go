package flatten

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
	"github.com/isobyte/isobyte/ir"
)

// buffer is one of the program's buffers. It has one array, or, when only the kernel sees its
// layout, an array for each word of an element, so that tables and private arrays hold scalars.
type buffer struct {
	element ir.Type
	// count is the length of a buffer that the host does not give.
	count  uint32
	arrays []*lir.Buffer
	// packed stands in for the arrays of a value in the parameter block.
	packed *lir.Buffer
}

func (f *flattener) declareBuffers(declared []ir.Buffer) {
	for _, host := range []bool{true, false} {
		for i := range declared {
			if declared[i].Access.Host() == host {
				f.declareBuffer(&declared[i])
			}
		}
	}
}

func (f *flattener) declareBuffer(declared *ir.Buffer) {
	if f.declarePacked(declared) {
		return
	}
	words := int(declared.Element.Words())
	class, arrays := map[int]lir.Class{1: lir.Word, 2: lir.Pair, 4: lir.Quad}[words], 1
	switch {
	case declared.Element.Register() == ir.U64 && !f.Split():
		class = lir.Wide
	case declared.Access == ir.Private || declared.Access == ir.Constant:
		class, arrays = lir.Word, words
	}
	b := &buffer{element: declared.Element, count: declared.Len()}
	for word := range arrays {
		array := &lir.Buffer{Name: declared.Name, Access: declared.Access, Element: class, Slot: declared.Binding, Values: declared.Values}
		if !declared.Access.Host() {
			array.Count, array.NeedsZero = declared.Len(), declared.Access.Writable()
		}
		if arrays > 1 {
			array.Values = make([]uint64, len(declared.Values))
			for i, bits := range declared.Values {
				array.Values[i] = uint64(uint32(bits >> (32 * word)))
			}
		}
		if declared.Element.Narrow() {
			f.layOutNarrow(array, declared.Element.Bytes())
		}
		b.arrays = append(b.arrays, f.AddBuffer(array))
	}
	f.buffers[declared.Name] = b
}

func (f *flattener) length(b *buffer) *lir.Instr {
	array := b.arrays[0]
	if !array.Access.Host() {
		return f.Word(b.count)
	}
	in := f.Input(form.BufLen, lir.ParameterLengths+uint64(array.Index))
	in.Name = array.Name + "_len"
	return in
}

// reader appends the load of one element of an array.
type reader func(array *lir.Buffer, length, index *lir.Instr) *lir.Instr

func (f *flattener) guardedLoad(array *lir.Buffer, length, index *lir.Instr) *lir.Instr {
	return f.Access(lir.Load, array, length, index)
}

func (f *flattener) load(b *buffer, index *lir.Instr, read reader) value {
	if b.packed != nil {
		return f.loadPacked(b)
	}
	if b.element.Narrow() {
		return f.loadNarrow(b, index, read)
	}
	length := f.length(b)
	var words []*lir.Instr
	for _, array := range b.arrays {
		element := read(array, length, index)
		switch element.Class {
		case lir.Wide:
			return scalar(b.element, element)
		case lir.Word:
			words = append(words, element)
		default:
			for word := range element.Class.Words() {
				words = append(words, f.Unpack(element, word))
			}
		}
	}
	return f.fromWords(b.element, words)
}

func (f *flattener) store(b *buffer, index *lir.Instr, v value) {
	if b.element.Narrow() {
		f.storeNarrow(b, index, v.parts[0])
		return
	}
	// Only the host can tell one pattern of a value's bits from another.
	if encode := form.EncodeOf(b.element); encode != form.None && b.arrays[0].Access.Host() {
		for lane := range b.element.Lanes() {
			v.parts[lane] = f.Call(encode, v.parts[lane])
		}
	}
	length := f.length(b)
	switch array := b.arrays[0]; array.Element {
	case lir.Wide:
		f.Access(lir.Store, array, length, index, v.parts[0])
	case lir.Word:
		for i, word := range f.toWords(v) {
			f.Access(lir.Store, b.arrays[i], length, index, word)
		}
	default:
		f.Access(lir.Store, array, length, index, f.Pack(f.toWords(v)...))
	}
}
