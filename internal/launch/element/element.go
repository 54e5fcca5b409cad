// Package element reads and prints a buffer's elements as numbers.
package element

import (
	"encoding/binary"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/ir"
)

const wordBytes = 4

// Bytes gives the size of one element.
func Bytes(t ir.Type) int { return int(t.Words()) * wordBytes }

// lanes gives how many numbers make one element.
func lanes(t ir.Type) int {
	if t == ir.U64 {
		return 1
	}
	return int(t.Words())
}

// GoType gives the Go type with an element's layout.
func GoType(t ir.Type) string {
	switch {
	case t == ir.I32:
		return "int32"
	case t == ir.U64:
		return "uint64"
	case lanes(t) > 1:
		return fmt.Sprintf("[%d]uint32", lanes(t))
	}
	return "uint32"
}

// Describe says how an element is written.
func Describe(t ir.Type) string {
	switch {
	case t == ir.Bool:
		return "true or false"
	case t == ir.I32:
		return fmt.Sprintf("a whole number from %d to %d", math.MinInt32, math.MaxInt32)
	case t == ir.U64:
		return fmt.Sprintf("a whole number from 0 to %d", uint64(math.MaxUint64))
	case lanes(t) > 1:
		return fmt.Sprintf("%d whole numbers from 0 to %d for each element", lanes(t), uint32(math.MaxUint32))
	}
	return fmt.Sprintf("a whole number from 0 to %d", uint32(math.MaxUint32))
}

var (
	separator = regexp.MustCompile(`\s*,\s*|\s+`)
	brackets  = strings.NewReplacer("[", " ", "]", " ")
)

// Parse reads numbers that commas or white space separate. Brackets may group them.
func Parse(t ir.Type, list string) (data []byte, err error) {
	if list = strings.TrimSpace(brackets.Replace(list)); list == "" {
		return nil, nil
	}
	numbers := separator.Split(list, -1)
	if len(numbers)%lanes(t) != 0 {
		return nil, fmt.Errorf("%d numbers make no whole number of %s", len(numbers), t)
	}
	for _, number := range numbers {
		bits, ok := parseLane(t, number)
		if !ok {
			return nil, fmt.Errorf("%s is no %s", source.Quote(number), t)
		}
		data = binary.LittleEndian.AppendUint32(data, uint32(bits))
		if t == ir.U64 {
			data = binary.LittleEndian.AppendUint32(data, uint32(bits>>32))
		}
	}
	return data, nil
}

func parseLane(t ir.Type, number string) (bits uint64, ok bool) {
	if t == ir.Bool {
		truth, err := strconv.ParseBool(number)
		if truth {
			bits = 1
		}
		return bits, err == nil
	}
	digits, negative := strings.CutPrefix(number, "-")
	bits, err := Natural(digits)
	switch {
	case err != nil:
		return 0, false
	case negative:
		return -bits, t == ir.I32 && bits <= -math.MinInt32
	case t == ir.I32:
		return bits, bits <= math.MaxInt32
	}
	return bits, t == ir.U64 || bits <= math.MaxUint32
}

var leadingZeros = regexp.MustCompile(`^[0_]+([0-9])`)

// Natural reads a decimal, 0x, 0o or 0b number. A leading zero alone does not mean octal.
func Natural(digits string) (uint64, error) {
	if strings.HasPrefix(digits, "0") {
		digits = leadingZeros.ReplaceAllString(digits, "$1")
	}
	return strconv.ParseUint(digits, 0, 64)
}

// Format prints the element at the start of data, as Parse reads it.
func Format(t ir.Type, data []byte) string {
	word := binary.LittleEndian.Uint32(data)
	switch {
	case t == ir.Bool && word <= 1:
		return strconv.FormatBool(word == 1)
	case t == ir.I32:
		return strconv.Itoa(int(int32(word)))
	case t == ir.U64:
		return strconv.FormatUint(binary.LittleEndian.Uint64(data), 10)
	case lanes(t) > 1:
		words := make([]string, lanes(t))
		for i := range words {
			words[i] = Format(ir.U32, data[i*wordBytes:])
		}
		return "[" + strings.Join(words, ",") + "]"
	}
	return strconv.FormatUint(uint64(word), 10)
}

// FormatJSON is Format, but a U64 is a string as in the JSON form: many readers would round it.
func FormatJSON(t ir.Type, data []byte) string {
	if t == ir.U64 {
		return strconv.Quote(Format(t, data))
	}
	return Format(t, data)
}
