package source

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// Normalize turns a text file, however it was saved, into UTF-8 with LF line ends and no
// byte-order mark. It reads UTF-16 of either byte order, with or without a mark.
func Normalize(file string, data []byte) ([]byte, error) {
	if order, wide := utf16Order(data); wide {
		decoder := unicode.UTF16(order, unicode.UseBOM).NewDecoder()
		text, err := decoder.Bytes(data)
		// The decoder mends broken input with U+FFFD, which would change a name in silence.
		if err != nil || bytes.Count(text, []byte("\uFFFD")) > countReplacements(data, order) {
			return nil, &Error{Pos: Pos{File: file}, Message: "the file is broken UTF-16", Fix: "save it as UTF-8"}
		}
		data = text
	}
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	if !utf8.Valid(data) {
		return nil, &Error{Pos: firstInvalid(file, data), Message: "the file is not UTF-8 or UTF-16 text", Fix: "save it as UTF-8"}
	}
	return data, nil
}

func utf16Order(data []byte) (order unicode.Endianness, wide bool) {
	switch {
	case len(data) < 2:
		return order, false
	case data[0] == 0xFF && data[1] == 0xFE, data[0] != 0 && data[1] == 0:
		return unicode.LittleEndian, true
	case data[0] == 0xFE && data[1] == 0xFF, data[0] == 0 && data[1] != 0:
		return unicode.BigEndian, true
	}
	return order, false
}

func countReplacements(data []byte, order unicode.Endianness) (count int) {
	replacement := [2]byte{0xFF, 0xFD}
	if order == unicode.LittleEndian {
		replacement = [2]byte{0xFD, 0xFF}
	}
	for ; len(data) >= 2; data = data[2:] {
		if [2]byte(data) == replacement {
			count++
		}
	}
	return count
}

func firstInvalid(file string, data []byte) Pos {
	pos := Pos{File: file, Line: 1, Col: 1}
	for {
		letter, size := utf8.DecodeRune(data)
		if letter == utf8.RuneError && size <= 1 {
			return pos
		}
		pos.Col++
		if letter == '\n' {
			pos.Line, pos.Col = pos.Line+1, 1
		}
		data = data[size:]
	}
}
