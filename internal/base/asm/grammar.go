// Package asm describes a binary instruction set as data, and lists modules of it as text.
//
// A module is a header and then instructions, all in 32-bit words. An instruction's first word
// holds its length in the upper half and its opcode in the lower.
package asm

import (
	"encoding/binary"
	"slices"
	"strings"
)

// Kind is what an operand is: one of the constants, the name of an enum, or "id:" and the name of
// an enum for the id of a constant with such a value. A final * repeats it to the instruction's end.
type Kind string

// The kinds that every grammar has.
const (
	// Result is the id that the instruction defines.
	Result Kind = "result"
	// Unique is a Result that equal instructions share.
	Unique Kind = "unique"
	ID     Kind = "id"
	Number Kind = "number"
	// Wide is a Number. Where it repeats, a listing shows two words, the low one first, as one number.
	Wide   Kind = "wide"
	String Kind = "string"
)

// Defines reports whether the operand is the instruction's own id.
func (k Kind) Defines() bool { return k == Result || k == Unique }

// Repeats reports whether any number of operands may stand here.
func (k Kind) Repeats() bool { return strings.HasSuffix(string(k), "*") }

// Split gives the kind of one word, and the enum whose names spell it, if any.
func (k Kind) Split() (word Kind, enum string) {
	name := strings.TrimSuffix(string(k), "*")
	if enum, ok := strings.CutPrefix(name, "id:"); ok {
		return ID, enum
	}
	if slices.Contains([]Kind{Result, Unique, ID, Number, Wide, String}, Kind(name)) {
		return Kind(name), ""
	}
	return Number, name
}

// Entry is an opcode or an enumerant, with the operands that follow it.
type Entry struct {
	Name     string
	Code     uint32
	Operands []Kind
}

// Grammar is the part of an instruction set that a target uses.
type Grammar struct {
	// Header starts a module. Its word at Bound is replaced by a number above every id.
	Header []uint32
	Bound  int
	// MaxBound is the largest such number that is valid, or 0 for any.
	MaxBound uint32
	Opcodes  []Entry
	Enums    map[string][]Entry
}

// AppendString appends a string's bytes and a zero byte, padded to whole words.
func AppendString(words []uint32, text string) []uint32 {
	for {
		var chunk [4]byte
		taken := copy(chunk[:], text)
		words, text = append(words, binary.LittleEndian.Uint32(chunk[:])), text[taken:]
		if taken < len(chunk) {
			return words
		}
	}
}

// cutString is the inverse of AppendString.
func cutString(words []uint32) (text string, rest []uint32) {
	var data []byte
	for i, word := range words {
		if data = binary.LittleEndian.AppendUint32(data, word); word>>24 == 0 {
			return strings.TrimRight(string(data), "\x00"), words[i+1:]
		}
	}
	return string(data), nil
}
