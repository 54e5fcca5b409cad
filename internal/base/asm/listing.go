package asm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// resultColumn is the width that a listing gives to the names of results.
const resultColumn = 18

// List appends whole instructions as text, one a line. An id that names lacks is shown as its number.
func (g *Grammar) List(text []byte, words []uint32, names map[uint32]string) []byte {
	for len(words) > 0 {
		length := words[0] >> 16
		opcode := entryOf(g.Opcodes, words[0]&0xFFFF)
		result, operands := g.operands(opcode.Operands, words[1:length], names)
		text = fmt.Appendf(text, "%*s%s\n", resultColumn, result, strings.Join(slices.Insert(operands, 0, opcode.Name), " "))
		words = words[length:]
	}
	return text
}

func entryOf(entries []Entry, code uint32) Entry {
	if i := slices.IndexFunc(entries, func(e Entry) bool { return e.Code == code }); i >= 0 {
		return entries[i]
	}
	return Entry{Name: strconv.FormatUint(uint64(code), 10)}
}

func (g *Grammar) operands(kinds []Kind, words []uint32, names map[uint32]string) (result string, operands []string) {
	id := func(word uint32) string {
		if name := names[word]; name != "" {
			return "%" + name
		}
		return fmt.Sprint("%", word)
	}
	for len(words) > 0 {
		kind, enum := Number, ""
		if len(kinds) > 0 {
			if kind, enum = kinds[0].Split(); !kinds[0].Repeats() {
				kinds = kinds[1:]
			}
		}
		word, rest := words[0], words[1:]
		switch kind {
		case Result, Unique:
			result = id(word) + " = "
		case ID:
			operands = append(operands, id(word))
		case Wide:
			value := uint64(word)
			if len(rest) > 0 {
				value, rest = value|uint64(rest[0])<<32, rest[1:]
			}
			operands = append(operands, strconv.FormatUint(value, 10))
		case String:
			var text string
			text, rest = cutString(words)
			operands = append(operands, strconv.Quote(text))
		default:
			enumerant := entryOf(g.Enums[enum], word)
			operands, kinds = append(operands, enumerant.Name), slices.Concat(enumerant.Operands, kinds)
		}
		words = rest
	}
	return result, operands
}
