package main

import (
	"encoding/base64"
	"encoding/binary"
)

// The byte workloads in plain Go. They are not timed.

// A piece of base64 is the letters of three words.
const base64Piece = 4

func plainBase64(t task, piece int) []uint32 {
	var data []byte
	for i := 3 * piece; i < min(3*piece+3, t.a.words); i++ {
		data = binary.LittleEndian.AppendUint32(data, inputWord(t.a.seed, uint32(i)))
	}
	var text [4 * base64Piece]byte
	base64.StdEncoding.Encode(text[:], data)
	words := make([]uint32, base64Piece)
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(text[4*i:])
	}
	return words
}

func plainIgemm(t task, at int) []uint32 {
	side := t.side()
	var sum int32
	for k := range side {
		sum += t.a.signedByte(at/side*side+k) * t.b.signedByte(at%side*side+k)
	}
	return []uint32{uint32(sum)}
}
