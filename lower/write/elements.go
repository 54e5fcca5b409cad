package write

import (
	"fmt"
	"strconv"

	"github.com/isobyte/isobyte/internal/lir"
)

// Values writes the current table's elements, with commas between them.
func (w *Text) Values() *Text {
	return w.Elements(", ", func(w *Text) { w.Element() })
}

// Elements calls spell for each element of the current table, and writes separator between them.
func (w *Text) Elements(separator string, spell func(*Text)) *Text {
	return w.pieces(w.buffer.ElementBytes(), separator, spell)
}

// ElementBytes does the same for each byte of the table, as it lies in little-endian memory.
func (w *Text) ElementBytes(separator string, spell func(*Text)) *Text {
	return w.pieces(1, separator, spell)
}

// piece is the element of a table, or the byte of one, that is being written.
type piece struct{ index, bytes uint32 }

func (w *Text) pieces(bytes uint32, separator string, spell func(*Text)) *Text {
	user, class := w.instr, w.buffer.Element
	if bytes == 1 {
		class = lir.Word
	}
	w.piece = piece{bytes: bytes}
	for _, bits := range w.buffer.Values {
		for at := uint32(0); at < w.buffer.ElementBytes(); at += bytes {
			if w.piece.index > 0 {
				w.separate(separator)
			}
			w.instr = w.kernel.Const(class, bits>>(8*at)&(1<<(8*bytes)-1))
			spell(w)
			w.piece.index++
		}
	}
	w.instr = user
	return w
}

func (w *Text) separate(separator string) {
	w.Put(separator)
	if separator != "" && separator[len(separator)-1] == '\n' {
		w.Indent()
	}
}

// Element spells the current piece of a table as a literal.
func (w *Text) Element() *Text { return w.atom(w.instr) }

// ElementIndex writes its place in the table.
func (w *Text) ElementIndex() *Text {
	w.code = strconv.AppendUint(w.code, uint64(w.piece.index), 10)
	return w
}

// ElementHex writes it with two hex digits for each byte.
func (w *Text) ElementHex() *Text {
	w.code = fmt.Appendf(w.code, "%0*x", 2*int(w.piece.bytes), w.instr.N)
	return w
}
