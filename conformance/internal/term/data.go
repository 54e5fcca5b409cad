package term

import (
	"encoding/binary"

	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/ir"
)

// Bytes lays out words as a buffer.
func Bytes(words ...uint32) []byte {
	data := make([]byte, 0, 4*len(words))
	for _, word := range words {
		data = binary.LittleEndian.AppendUint32(data, word)
	}
	return data
}

// Elements lays out values of a type as a buffer.
func Elements(of ir.Type, values []catalog.Value) []byte {
	data := []byte{}
	for _, value := range values {
		data = append(data, Bytes(value[:]...)[:of.Bytes()]...)
	}
	return data
}

// Pattern is the first contents of an output. No word is 0 or 1, so an expected 0 proves a run.
func Pattern(of ir.Type, elements int) []byte {
	words := make([]uint32, elements*int(of.Words()))
	for i := range words {
		words[i] = 0xA5A50000 | uint32(i)&0xFFFF
	}
	return Bytes(words...)[:elements*int(of.Bytes())]
}

// Noise gives words that look random and depend on the seed alone.
func Noise(seed string, count int) []uint32 {
	state := uint32(1)
	for _, letter := range []byte(seed) {
		state = Stirred(state + uint32(letter))
	}
	words := make([]uint32, count)
	for i := range words {
		word := Stirred(Stirred(state + uint32(i)*stirFactor))
		words[i] = word ^ word>>16
	}
	return words
}
