//go:build ignore

// This program speaks version 2 of the outside-runner protocol for the kernel that it is built with.
package main

import (
	"bufio"
	"context"
	"encoding/binary"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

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
	start := time.Now()
	if err := kernel.RunBytes(context.Background(), [3]uint32(shape), buffers, block); err != nil {
		send("error", []byte(err.Error()))
		return
	}
	send("ok", binary.LittleEndian.AppendUint64(nil, uint64(time.Since(start))))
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
