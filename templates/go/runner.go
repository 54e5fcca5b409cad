//go:build ignore

// This program speaks version 2 of the outside-runner protocol for the kernel that it is built with.
package main

import (
	"bufio"
	"context"
	"encoding/binary"
	"io"
	"os"
	"reflect"
	"strconv"
	"strings"
	"time"
	"unsafe"

	"runner/kernel"
	"runner/shared"
)

var input, output = bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)

// mapped holds each buffer under the part that names it.
var mapped = map[string][]byte{}

func main() {
	send("ready", []byte(`{"protocol": 2}`))
	for {
		line, err := input.ReadString('\n')
		if err == io.EOF {
			return
		}
		check(err)
		fields := strings.Fields(line)
		switch parts := receive(fields[1:]); fields[0] {
		case "run":
			run(words(parts[0]), words(parts[1]), parts[2:])
		case "unmap":
			unmap(string(parts[0]))
		default:
			send("ok") // The kernel is linked in.
		}
	}
}

func receive(sizes []string) (parts [][]byte) {
	for _, field := range sizes {
		size, err := strconv.Atoi(field)
		check(err)
		part := make([]byte, size)
		_, err = io.ReadFull(input, part)
		check(err)
		parts = append(parts, part)
	}
	return parts
}

func words(part []byte) []uint32 {
	decoded := make([]uint32, len(part)/4)
	for i := range decoded {
		decoded[i] = binary.LittleEndian.Uint32(part[4*i:])
	}
	return decoded
}

func run(shape, block []uint32, names [][]byte) {
	buffers := make([][]byte, len(names))
	for i, part := range names {
		if len(part) > 0 && mapped[string(part)] == nil {
			bytes, err := shared.Map(string(part[8:]), int(binary.LittleEndian.Uint64(part)))
			check(err)
			mapped[string(part)] = bytes
		}
		buffers[i] = mapped[string(part)]
	}
	entry := reflect.ValueOf(kernel.Run)
	arguments := arguments(entry.Type(), [3]uint32(shape), buffers, block)
	start := time.Now()
	if err, failed := entry.Call(arguments)[0].Interface().(error); failed {
		send("error", []byte(err.Error()))
		return
	}
	send("ok", binary.LittleEndian.AppendUint64(nil, uint64(time.Since(start))))
}

// arguments does the work of RunBytes, which code from the first release lacks.
func arguments(entry reflect.Type, groups [3]uint32, buffers [][]byte, block []uint32) []reflect.Value {
	values := []reflect.Value{reflect.ValueOf(context.Background()), reflect.ValueOf(groups)}
	for i, buffer := range buffers {
		// A buffer comes in whole words, so only the block has the length of one with narrow elements.
		values = append(values, reflect.SliceAt(entry.In(len(values)).Elem(), unsafe.Pointer(unsafe.SliceData(buffer)), int(block[8+i])))
	}
	// Each argument that is left takes the next words of the block, which follow the lengths.
	for word := 8 + len(buffers); len(values) < entry.NumIn(); {
		param := entry.In(len(values))
		values = append(values, reflect.ValueOf(block[word:]).Convert(param))
		word += param.Len()
	}
	return values
}

func unmap(part string) {
	if bytes := mapped[part]; bytes != nil {
		check(shared.Unmap(bytes))
		delete(mapped, part)
	}
	send("ok")
}

// send leaves its errors to Flush.
func send(verb string, parts ...[]byte) {
	for _, part := range parts {
		verb += " " + strconv.Itoa(len(part))
	}
	_, _ = output.WriteString(verb + "\n")
	for _, part := range parts {
		_, _ = output.Write(part)
	}
	check(output.Flush())
}

func check(err error) {
	if err != nil {
		println(err.Error())
		os.Exit(1)
	}
}
