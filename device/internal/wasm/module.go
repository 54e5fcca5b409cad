package wasm

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// The parts of the binary format that ownMemory needs.
const (
	headerBytes   = 8
	importSection = 2
	memorySection = 5
	// memoryImport is env.memory, of at least one page and with no maximum.
	memoryImport = "\x03env\x06memory\x02\x00\x01"
)

var errNoKernel = errors.New("the code is no WebAssembly module whose last import is env.memory")

// ownMemory makes a module declare the memory that it imports. wazero then finds that memory's base
// and length with one load each in place of two, which it repeats in every pass of a loop.
func ownMemory(code []byte, pages uint64) ([]byte, error) {
	if len(code) < headerBytes {
		return nil, errNoKernel
	}
	changed, rest := bytes.Clone(code[:headerBytes]), code[headerBytes:]
	imported := false
	for len(rest) > 0 && rest[0] < memorySection {
		size, width := binary.Uvarint(rest[1:])
		if width <= 0 || size > uint64(len(rest)-1-width) {
			return nil, errNoKernel
		}
		id, content := rest[0], rest[1+width:][:size]
		rest = rest[1+width+len(content):]
		if others, found := bytes.CutSuffix(content, []byte(memoryImport)); id == importSection && found {
			count, width := binary.Uvarint(others)
			content, imported = append(binary.AppendUvarint(nil, count-1), others[max(width, 0):]...), true
		}
		changed = appendSection(changed, id, content)
	}
	if !imported {
		return nil, errNoKernel
	}
	// There is one memory, with a least and a greatest size.
	limits := binary.AppendUvarint(binary.AppendUvarint([]byte{1, 1}, pages), pages)
	return append(appendSection(changed, memorySection, limits), rest...), nil
}

func appendSection(code []byte, id byte, content []byte) []byte {
	return append(binary.AppendUvarint(append(code, id), uint64(len(content))), content...)
}
