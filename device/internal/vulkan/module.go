package vulkan

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/isobyte/isobyte/internal/host/ffi"
)

const (
	magicNumber   = 0x07230203
	headerWords   = 5
	opEntryPoint  = 15
	opFunctionEnd = 56
)

// decodeModule returns a module's words. Drivers trust their input, so it refuses what
// they would crash on most easily: other data, a cut-off module, a wrong entry point.
func decodeModule(code []byte, entryPoint string) ([]uint32, error) {
	words := make([]uint32, len(code)/4)
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(code[4*i:])
	}
	if len(code)%4 != 0 || len(words) < headerWords || words[0] != magicNumber {
		return nil, errors.New("the code is not a SPIR-V module")
	}
	var opcode uint16
	hasEntryPoint := false
	for at, length := headerWords, 0; at < len(words); at += length {
		opcode, length = uint16(words[at]), int(words[at]>>16)
		if length == 0 || at+length > len(words) {
			return nil, fmt.Errorf("the instruction at word %d has a wrong length", at)
		}
		const nameWord = 3
		if opcode == opEntryPoint && length > nameWord && ffi.Text(code[4*(at+nameWord):4*(at+length)]) == entryPoint {
			hasEntryPoint = true
		}
	}
	if opcode != opFunctionEnd {
		return nil, errors.New("the module is cut off")
	}
	if !hasEntryPoint {
		return nil, fmt.Errorf("the module has no entry point %q", entryPoint)
	}
	return words, nil
}
