package write

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/asm"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/base/reuse"
	"github.com/isobyte/isobyte/internal/lir"
)

type (
	// Grammar is a binary instruction set.
	Grammar = asm.Grammar
	// Entry is an opcode or an enumerant of a Grammar.
	Entry = asm.Entry
	// Kind is what an operand of an Entry is.
	Kind = asm.Kind
)

// Module is what a lowerer of instruction lists tells its writer.
type Module struct {
	Grammar  Grammar
	Sections int
	// Helpers names the ids that all rows share. Define writes one when it is first used.
	Helpers []string
	Define  func(w *Words, helper int) uint32
	// Spell writes the current instruction or constant.
	Spell func(*Words)
}

// Words writes code as instructions of 32-bit words, each to a section of the module.
type Words struct {
	cursor
	module   *Module
	sections [][]uint32
	// bound is above every id so far. The id 0 means none yet.
	bound            uint32
	results, helpers []uint32
	buffers          map[*lir.Buffer]uint32
	keyed            map[keyedID]uint32
	unique           map[string]uint32
	scratch          []uint32
}

type keyedID struct {
	name  string
	instr uint64
}

// NewWords starts a module.
func NewWords(kernel *Kernel, module *Module) *Words {
	w := idleWords.Get()
	*w = Words{
		cursor: cursor{kernel: kernel}, module: module, sections: slices.Grow(w.sections[:0], module.Sections)[:module.Sections], bound: 1,
		results: reuse.Zeroed(w.results, kernel.Count()), helpers: reuse.Zeroed(w.helpers, len(module.Helpers)), scratch: w.scratch,
		buffers: reuse.Emptied(w.buffers), keyed: reuse.Emptied(w.keyed), unique: reuse.Emptied(w.unique),
	}
	for i, section := range w.sections {
		w.sections[i] = section[:0]
	}
	return w
}

var idleWords reuse.Pool[Words]

// Code joins the sections, and ends the writer's use. It also gives the kernel its listing, if that
// was asked for.
func (w *Words) Code() []byte {
	defer idleWords.Put(w)
	grammar := &w.module.Grammar
	if grammar.MaxBound != 0 && w.bound > grammar.MaxBound {
		w.kernel.Exceed(int(grammar.MaxBound)-1, "ids")
		return nil
	}
	header := slices.Clone(grammar.Header)
	header[grammar.Bound] = w.bound
	size := len(header)
	for _, section := range w.sections {
		size += len(section)
	}
	code := make([]byte, 0, 4*size)
	for _, section := range append([][]uint32{header}, w.sections...) {
		for _, word := range section {
			code = binary.LittleEndian.AppendUint32(code, word)
		}
	}
	if w.kernel.WantsListing {
		w.kernel.Listing = grammar.List(nil, slices.Concat(w.sections...), w.names())
	}
	return code
}

// names gives the ids that a listing shows by name. Users' names end in _ and a number.
func (w *Words) names() map[uint32]string {
	names := map[uint32]string{}
	for i, id := range w.helpers {
		names[id] = w.module.Helpers[i]
	}
	for buffer, id := range w.buffers {
		names[id] = buffer.Name
	}
	lir.Walk(w.kernel.Body, func(in *lir.Instr) { names[w.results[in.ID]] = in.Name })
	for _, constant := range w.kernel.Constants() {
		switch {
		case int(constant.ID) >= len(w.results):
		case constant.Class == lir.Bool:
			names[w.results[constant.ID]] = fmt.Sprint(constant.N != 0)
		case constant.Class == lir.Wide:
			names[w.results[constant.ID]] = fmt.Sprintf("w%#x", constant.N)
		case constant.N <= limit.Decimal:
			names[w.results[constant.ID]] = fmt.Sprintf("c%d", constant.N)
		default:
			names[w.results[constant.ID]] = fmt.Sprintf("c%#x", constant.N)
		}
	}
	return names
}

// Form gives the current instruction's form.
func (w *Words) Form() form.ID { return w.instr.Form }

// Bare reports whether the current instruction takes its bare text.
func (w *Words) Bare() bool { return w.instr.Bare }

// Unused reports whether nothing reads the current instruction's result.
func (w *Words) Unused() bool { return w.instr.Unused }

// Named reports whether the current instruction's result has a name.
func (w *Words) Named() bool { return w.instr.Name != "" }

// Reject fails the lowering with the contract's message for the current form.
func (w *Words) Reject() { w.kernel.Reject(w.instr.Form) }

// Put appends an instruction to a section.
func (w *Words) Put(section int, opcode uint32, operands ...uint32) {
	w.sections[section] = append(append(w.sections[section], uint32(len(operands)+1)<<16|opcode), operands...)
}

// Unique gives the id of the instruction with these operands, and appends it if it is the first.
// The operand at result is left 0 for the id.
func (w *Words) Unique(section int, opcode uint32, result int, operands ...uint32) uint32 {
	var room [32]byte
	key := binary.LittleEndian.AppendUint32(room[:0], opcode)
	for _, operand := range operands {
		key = binary.LittleEndian.AppendUint32(key, operand)
	}
	id := w.unique[string(key)]
	if id == 0 {
		id = w.Fresh()
		w.unique[string(key)], operands[result] = id, id
		w.Put(section, opcode, operands...)
	}
	return id
}

// Fresh gives a new id.
func (w *Words) Fresh() uint32 {
	w.bound++
	return w.bound - 1
}

// Keyed gives the id with this name that belongs to the current instruction, for ID, or to its Loop.
func (w *Words) Keyed(name string, owner Number) uint32 {
	key := keyedID{name, w.number(owner)}
	if w.keyed[key] == 0 {
		w.keyed[key] = w.Fresh()
	}
	return w.keyed[key]
}

// Helper gives a helper's id.
func (w *Words) Helper(helper int) uint32 {
	if w.helpers[helper] == 0 {
		w.helpers[helper] = w.module.Define(w, helper)
	}
	return w.helpers[helper]
}

// Used gives the ids of those helpers that have been written so far.
func (w *Words) Used(helpers ...int) (ids []uint32) {
	for _, helper := range helpers {
		if id := w.helpers[helper]; id != 0 {
			ids = append(ids, id)
		}
	}
	return ids
}

// Result gives the current instruction's id.
func (w *Words) Result() uint32 {
	id := &w.results[w.instr.ID]
	if *id == 0 {
		*id = w.Fresh()
	}
	return *id
}

// Buffer gives the current buffer's id.
func (w *Words) Buffer() uint32 {
	id := w.buffers[w.buffer]
	if id == 0 {
		id = w.Fresh()
		w.buffers[w.buffer] = id
	}
	return id
}

// Operand gives an operand's id. A constant is written when it is first used.
func (w *Words) Operand(index int) uint32 { return w.atom(w.instr.Args[index]) }

// Constant gives the id of a U32 constant.
func (w *Words) Constant(value uint32) uint32 { return w.atom(w.kernel.Word(value)) }

func (w *Words) atom(in *lir.Instr) uint32 {
	for int(in.ID) >= len(w.results) {
		w.results = append(w.results, 0)
	}
	if w.results[in.ID] == 0 && in.Op == lir.Const {
		user, buffer := w.instr, w.buffer
		w.instr, w.buffer = in, nil
		w.module.Spell(w)
		w.instr, w.buffer = user, buffer
	}
	return w.results[in.ID]
}

// Number gives a number.
func (w *Words) Number(n Number) uint32 { return uint32(w.number(n)) }

// TypeIn gives the id of an attribute of the current type, from its helpers in the order of Text.TypeIn.
func (w *Words) TypeIn(attribute []int) uint32 { return w.Helper(attribute[w.class()-lir.Word]) }

// OperandTypeIn does the same for an operand's type.
func (w *Words) OperandTypeIn(index int, attribute []int) uint32 {
	return w.Helper(attribute[w.instr.Args[index].Class-lir.Word])
}

// Type is TypeIn for lowerers that were generated before there were narrow types.
func (w *Words) Type(attribute *[5]int) uint32 { return w.TypeIn(attribute[:]) }

// OperandType is OperandTypeIn for those lowerers.
func (w *Words) OperandType(index int, attribute *[5]int) uint32 {
	return w.OperandTypeIn(index, attribute[:])
}

// Entry gives the entry point's name.
func (w *Words) Entry() string { return w.kernel.Entry }

// ResultName gives the current instruction's name.
func (w *Words) ResultName() string { return w.instr.Name }

// BufferName gives the current buffer's name.
func (w *Words) BufferName() string { return w.buffer.Name }

// Values gives the ids of the current table's elements.
func (w *Words) Values() []uint32 {
	ids := make([]uint32, len(w.buffer.Values))
	for i, bits := range w.buffer.Values {
		ids[i] = w.atom(w.kernel.Const(w.buffer.Element, bits))
	}
	return ids
}

// PerQuad repeats an operand once for each four words of the parameter block.
func (w *Words) PerQuad(operand uint32) []uint32 {
	return slices.Repeat([]uint32{operand}, int(w.number(ParameterQuads)))
}

// PutString is Put for an instruction with a string between its other operands.
func (w *Words) PutString(section int, opcode uint32, before []uint32, text string, after ...uint32) {
	w.scratch = append(asm.AppendString(append(w.scratch[:0], before...), text), after...)
	w.Put(section, opcode, w.scratch...)
}

// Block writes a block of the current instruction, or the kernel's body, as far as its first Return
// or Exit. It reports whether there was none.
func (w *Words) Block(block int) (reachesEnd bool) {
	reachesEnd = true
	w.each(block, func() {
		if reachesEnd {
			w.module.Spell(w)
			reachesEnd = !w.instr.Does(lir.Jumps)
		}
	})
	return reachesEnd
}

// Buffers calls declare for each buffer with its space.
func (w *Words) Buffers(declare func(w *Words, space string)) {
	buffer := w.buffer
	for _, each := range slices.Concat(w.kernel.Buffers, w.kernel.Parameters) {
		w.buffer = each
		declare(w, each.Declaration())
		if each.Outlined {
			declare(w, kind.Outlined)
		}
	}
	w.buffer = buffer
}
