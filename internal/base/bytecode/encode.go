package bytecode

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
)

func (m *module) code() ([]byte, error) {
	e := &encoder{grammar: m.grammar, code: make([]byte, 0, 2*len(m.items)), groups: []group{{}}, symbols: map[string]int{}}
	for i := range m.items {
		if err := e.put(&m.items[i]); err != nil {
			return nil, m.at(m.items[i].line, err)
		}
	}
	return e.code, nil
}

type encoder struct {
	grammar *Grammar
	code    []byte
	groups  []group
	// labels names the blocks that are open, from the outermost.
	labels  []string
	symbols map[string]int
}

// group is one that is open. Its size or count is put before it when it closes.
type group struct {
	kind         Kind
	start, count int
}

func (e *encoder) put(in *item) error {
	if in.mnemonic == CloseWord {
		e.close()
		return nil
	}
	e.groups[len(e.groups)-1].count++
	operands := in.operands
	for _, part := range in.encoding {
		word := ""
		if part.Kind.TakesWord() {
			word, operands = operands[0], operands[1:]
		}
		if err := e.part(in, part, word); err != nil {
			return err
		}
	}
	return nil
}

func (e *encoder) part(in *item, part Part, word string) error {
	switch part.Kind {
	case Fixed:
		e.code = append(e.code, part.Byte)
	case Unsigned, Signed32, Signed64, Bits32, Bits64:
		return e.number(part.Kind, word)
	case String:
		text, err := strconv.Unquote(word)
		if err != nil {
			return fmt.Errorf("`%s` is no string", word)
		}
		e.unsigned(len(text))
		e.code = append(e.code, text...)
	case Register:
		e.unsigned(in.register.slot.number)
	case Label:
		return e.label(word)
	case Symbol:
		e.symbols[word] = e.groups[len(e.groups)-1].count - 1
	case Index:
		place, known := e.symbols[word]
		if !known {
			return fmt.Errorf("no symbol before it is called `%s`", word)
		}
		e.unsigned(place)
	case Block, Loop, Branch:
		e.labels = append(e.labels, word)
	case End:
		e.labels = e.labels[:len(e.labels)-1]
	case Group, Sized, Counted, Frame:
		e.groups = append(e.groups, group{kind: part.Kind, start: len(e.code)})
		if in.frame != nil {
			e.locals(in.frame)
		}
	}
	return nil
}

func (e *encoder) unsigned(number int) { e.code = binary.AppendUvarint(e.code, uint64(number)) }

func (e *encoder) number(kind Kind, word string) error {
	bits := 32
	if kind == Signed64 || kind == Bits64 {
		bits = 64
	}
	number, err := strconv.ParseUint(word, 0, bits)
	switch {
	case err != nil:
		return fmt.Errorf("`%s` is no number of %d bits", word, bits)
	case kind == Unsigned:
		e.code = binary.AppendUvarint(e.code, number)
	case kind == Signed32:
		e.code = appendSigned(e.code, int64(int32(number)))
	case kind == Signed64:
		e.code = appendSigned(e.code, int64(number))
	case kind == Bits32:
		e.code = binary.LittleEndian.AppendUint32(e.code, uint32(number))
	default:
		e.code = binary.LittleEndian.AppendUint64(e.code, number)
	}
	return nil
}

// appendSigned writes signed LEB128, which is not the zigzag form of binary.AppendVarint.
func appendSigned(code []byte, number int64) []byte {
	for ; number < -64 || number >= 64; number >>= 7 {
		code = append(code, byte(number)|0x80)
	}
	return append(code, byte(number)&0x7F)
}

func (e *encoder) label(name string) error {
	for i, label := range slices.Backward(e.labels) {
		if label == name {
			e.unsigned(len(e.labels) - 1 - i)
			return nil
		}
	}
	return fmt.Errorf("no block around it is called `%s`", name)
}

// locals writes the number of types, and for each the number of its slots and its own bytes.
func (e *encoder) locals(f *frame) {
	runs := f.runs()
	e.unsigned(len(runs))
	for _, run := range runs {
		e.unsigned(len(run))
		for _, part := range e.grammar.Instructions[run[0].kind] {
			e.code = append(e.code, part.Byte)
		}
	}
}

func (e *encoder) close() {
	g := e.groups[len(e.groups)-1]
	e.groups = e.groups[:len(e.groups)-1]
	prefix := len(e.code) - g.start
	if g.kind == Counted {
		prefix = g.count
	}
	if g.kind != Group {
		e.code = slices.Insert(e.code, g.start, binary.AppendUvarint(nil, uint64(prefix))...)
	}
}
