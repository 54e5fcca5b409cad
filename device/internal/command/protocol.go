package command

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// The versions of the protocol in docs/runners.md.
const (
	copyingProtocol = 1
	sharingProtocol = 2
)

// The verbs of the protocol.
const (
	verbReady       = "ready"
	verbUnavailable = "unavailable"
	verbLoad        = "load"
	verbRun         = "run"
	verbUnmap       = "unmap"
	verbOK          = "ok"
	verbError       = "error"
)

// maxTextBytes bounds a greeting or a log, so a faulty runner cannot exhaust memory.
const maxTextBytes = 16 << 20

// send writes a message: a line with the verb and the size of each part, then the parts.
func send(w *bufio.Writer, verb string, parts ...[]byte) error {
	line := verb
	for _, part := range parts {
		line += " " + strconv.Itoa(len(part))
	}
	_, _ = w.WriteString(line + "\n") // A bufio.Writer keeps its first error for Flush.
	for _, part := range parts {
		_, _ = w.Write(part)
	}
	return w.Flush()
}

// header is the first line of a message.
type header struct {
	verb  string
	sizes []int
}

func readHeader(r *bufio.Reader) (header, error) {
	line, err := r.ReadSlice('\n')
	if err != nil && len(line) == 0 {
		return header{}, err
	}
	malformed := fmt.Errorf("it wrote %.80q, which starts no message of the protocol", line)
	words := strings.Fields(string(line))
	if err != nil || len(words) == 0 {
		return header{}, malformed
	}
	h := header{verb: words[0]}
	for _, word := range words[1:] {
		size, err := strconv.Atoi(word)
		if err != nil || size < 0 {
			return header{}, malformed
		}
		h.sizes = append(h.sizes, size)
	}
	return h, nil
}

// readText reads the one part of a message.
func (h header) readText(r io.Reader) ([]byte, error) {
	if len(h.sizes) != 1 || h.sizes[0] > maxTextBytes {
		return nil, fmt.Errorf("its %q needs one part of at most %d bytes", h.verb, maxTextBytes)
	}
	text := make([]byte, h.sizes[0])
	_, err := io.ReadFull(r, text)
	return text, err
}

// readInto reads the message's parts, which must have exactly the sizes of parts.
func (h header) readInto(r io.Reader, parts [][]byte) error {
	if len(h.sizes) != len(parts) {
		return fmt.Errorf("its reply has %d parts, not %d", len(h.sizes), len(parts))
	}
	for i, part := range parts {
		if h.sizes[i] != len(part) {
			return fmt.Errorf("part %d of its reply has %d bytes, not %d", i+1, h.sizes[i], len(part))
		}
	}
	for _, part := range parts {
		if _, err := io.ReadFull(r, part); err != nil {
			return err
		}
	}
	return nil
}
