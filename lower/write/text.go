package write

import (
	"slices"
	"strconv"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/internal/lir"
)

// Attribute is one attribute of the target's types, for U32, Bool, U64, Vec2U32 and Vec4U32 in turn.
type Attribute [5]string

// Text writes code as text.
type Text struct {
	cursor
	code   []byte
	indent []byte
	spell  func(*Text)
	// read is nil when an operand is spelled as its name.
	read  func(*Text)
	piece piece
}

// NewText starts a module. spell writes the current instruction or constant.
func NewText(kernel *Kernel, spell func(*Text)) *Text {
	return &Text{cursor: cursor{kernel: kernel}, spell: spell, code: make([]byte, 0, 1024+16*kernel.Count())}
}

// SpellOperands has read write each operand that is neither a constant nor a variable.
func (w *Text) SpellOperands(read func(*Text)) { w.read = read }

// Code gives what has been written.
func (w *Text) Code() []byte { return w.code }

// Form gives the current instruction's form.
func (w *Text) Form() form.ID { return w.instr.Form }

// Bare reports whether the current instruction takes its bare text.
func (w *Text) Bare() bool { return w.instr.Bare }

// Unused reports whether nothing reads the current instruction's result.
func (w *Text) Unused() bool { return w.instr.Unused }

// Uses reports whether the kernel uses a form's whole text.
func (w *Text) Uses(id form.ID) bool { return w.kernel.Covers(catalog.Use{Form: id}) }

// UsesBare reports whether the kernel uses a form's bare text.
func (w *Text) UsesBare(id form.ID) bool { return w.kernel.Covers(catalog.Use{Form: id, Bare: true}) }

// Reject fails the lowering with the contract's message for the current form.
func (w *Text) Reject() { w.kernel.Reject(w.instr.Form) }

// Put writes text as it is.
func (w *Text) Put(text string) *Text {
	w.code = append(w.code, text...)
	return w
}

// Indent starts a line.
func (w *Text) Indent() *Text {
	w.code = append(w.code, w.indent...)
	return w
}

// Entry writes the entry point's name.
func (w *Text) Entry() *Text { return w.Put(w.kernel.Entry) }

// Result writes the current instruction's name.
func (w *Text) Result() *Text { return w.Put(w.instr.Name) }

// Buffer writes the current buffer's name.
func (w *Text) Buffer() *Text { return w.Put(w.buffer.Name) }

// Operand writes an operand: a constant, a variable's name, or what reads a result.
func (w *Text) Operand(index int) *Text { return w.atom(w.instr.Args[index]) }

func (w *Text) atom(in *lir.Instr) *Text {
	spell := w.read
	if in.Op == lir.Const {
		spell = w.spell
	} else if spell == nil || in.Op == lir.Let {
		return w.Put(in.Name)
	}
	user, buffer := w.instr, w.buffer
	w.instr, w.buffer = in, nil
	spell(w)
	w.instr, w.buffer = user, buffer
	return w
}

// Number writes a number in decimal.
func (w *Text) Number(n Number) *Text {
	w.code = strconv.AppendUint(w.code, w.number(n), 10)
	return w
}

// Literal writes the current constant as people would: in decimal when small, else in 0x hex.
func (w *Text) Literal() *Text {
	if w.instr.N <= limit.Decimal {
		return w.Number(N)
	}
	w.code = strconv.AppendUint(append(w.code, "0x"...), w.instr.N, 16)
	return w
}

// Letter writes x, y, z or w for the current axis or lane.
func (w *Text) Letter() *Text {
	w.code = append(w.code, "xyzw"[w.instr.N%4])
	return w
}

// TypeIn writes an attribute of the current type. Its texts are those of an Attribute, then of U8, U16 and F32.
func (w *Text) TypeIn(attribute []string) *Text { return w.Put(attribute[w.class()-lir.Word]) }

// OperandTypeIn does the same for an operand's type.
func (w *Text) OperandTypeIn(index int, attribute []string) *Text {
	return w.Put(attribute[w.instr.Args[index].Class-lir.Word])
}

// Type is TypeIn for lowerers that were generated before there were narrow types.
func (w *Text) Type(attribute *Attribute) *Text { return w.TypeIn(attribute[:]) }

// OperandType is OperandTypeIn for those lowerers.
func (w *Text) OperandType(index int, attribute *Attribute) *Text {
	return w.OperandTypeIn(index, attribute[:])
}

// Block writes a block of the current instruction, or the kernel's body, indented further.
func (w *Text) Block(block int, indent string) {
	outer := len(w.indent)
	w.indent = append(w.indent, indent...)
	w.each(block, func() { w.spell(w) })
	w.indent = w.indent[:outer]
}

// Buffers calls declare for each buffer with its space, indented further.
func (w *Text) Buffers(indent string, declare func(w *Text, space string)) {
	outer, buffer := len(w.indent), w.buffer
	w.indent = append(w.indent, indent...)
	for _, each := range slices.Concat(w.kernel.Buffers, w.kernel.Parameters) {
		w.buffer = each
		declare(w, each.Declaration())
		if each.Outlined {
			declare(w, kind.Outlined)
		}
	}
	w.indent, w.buffer = w.indent[:outer], buffer
}

// Locals calls declare for each result of the kernel's body with the key of its declaration, indented further.
func (w *Text) Locals(indent string, declare func(w *Text, key string)) {
	outer := len(w.indent)
	w.indent = append(w.indent, indent...)
	w.eachLocal(func(key string) { declare(w, key) })
	w.indent = w.indent[:outer]
}
