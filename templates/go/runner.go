//go:build ignore

// This program speaks the outside-runner protocol for the kernel that it is built with.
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
)

var input, output = bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)

func main() {
	send("ready", []byte(`{"protocol": 1}`))
	for {
		line, err := input.ReadString('\n')
		if err == io.EOF {
			return
		}
		check(err)
		words := strings.Fields(line)
		if parts := receive(words[1:]); words[0] == "run" {
			run(parts[0], parts[1], parts[2:])
		} else {
			send("ok") // The kernel is linked in.
		}
	}
}

// memory is kept between requests, so that a run does not wait for fresh pages or the collector.
var memory [][]uint64

func receive(sizes []string) (parts [][]byte) {
	for i, word := range sizes {
		size, err := strconv.Atoi(word)
		check(err)
		if i == len(memory) {
			memory = append(memory, nil)
		}
		if len(memory[i]) <= size/8 {
			memory[i] = make([]uint64, size/8+1)
		}
		part := unsafe.Slice((*byte)(unsafe.Pointer(&memory[i][0])), size)
		_, err = io.ReadFull(input, part)
		check(err)
		parts = append(parts, part)
	}
	return parts
}

func run(shape, block []byte, buffers [][]byte) {
	word := func(i int) uint32 { return binary.LittleEndian.Uint32(shape[4*i:]) }
	entry := reflect.ValueOf(kernel.Run)
	arguments := []reflect.Value{reflect.ValueOf(context.Background()), reflect.ValueOf([3]uint32{word(0), word(1), word(2)})}
	reply := [][]byte{make([]byte, 8)}
	for i, buffer := range buffers {
		element := entry.Type().In(len(arguments)).Elem()
		// A buffer comes in whole words, so only the block has the length of one with narrow elements.
		length := binary.LittleEndian.Uint32(block[4*(8+i):])
		arguments = append(arguments, reflect.SliceAt(element, unsafe.Pointer(unsafe.SliceData(buffer)), int(length)))
		if word(3)>>i&1 != 0 {
			reply = append(reply, buffer)
		}
	}
	// Each argument that is left takes the next words of the block, which follow the lengths.
	for offset := 4 * (8 + len(buffers)); len(arguments) < entry.Type().NumIn(); {
		words := entry.Type().In(len(arguments))
		arguments = append(arguments, reflect.NewAt(words, unsafe.Pointer(&block[offset])).Elem())
		offset += int(words.Size())
	}
	start := time.Now()
	err, failed := entry.Call(arguments)[0].Interface().(error)
	binary.LittleEndian.PutUint64(reply[0], uint64(time.Since(start)))
	if failed {
		send("error", []byte(err.Error()))
	} else {
		send("ok", reply...)
	}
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
