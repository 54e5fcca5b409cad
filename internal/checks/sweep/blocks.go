package main

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
)

// The 2^32 indexes of a part are cut into blocks. A block's ordinal is its turn in an order that
// steps by the golden ratio, so that the first few, which are all that a fraction takes, lie evenly.
const (
	blocks     = 1 << 20
	blockSize  = 4096
	blockBytes = 4 * blockSize
	blockStep  = 648055
)

type block [blockSize]uint32

func firstIndex(ordinal int) uint32 { return uint32(ordinal) * blockStep % blocks * blockSize }

// mix is a bijection that scatters its input.
func mix(word uint32) uint32 {
	word = (word ^ word>>16) * 0x9E3779B1
	word = (word ^ word>>15) * 0x85EBCA77
	return word ^ word>>16
}

// checksum always changes with one result. With several, or with their order, it stays once in 2^32 times.
func checksum(ordinal int, results *block) (sum uint32) {
	const step = 0x2545F491
	position := firstIndex(ordinal) * step
	for _, word := range results {
		sum += mix(word ^ position)
		position += step
	}
	return sum
}

// digest gives the first 8 bytes of the SHA-256 of the blocks' checksums.
func digest(checksums []uint32) string {
	data, _ := binary.Append(nil, binary.LittleEndian, checksums) // Words have a fixed size.
	hash := sha256.Sum256(data)
	return hex.EncodeToString(hash[:8])
}
