// Package element reads and prints a buffer's elements as numbers.
package element

import (
	"encoding/binary"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/isobyte/isobyte/internal/base/number"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/ir"
)

// Bytes gives the size of one element.
func Bytes(t ir.Type) int { return int(t.Bytes()) }

// Name gives a type's name as the text form writes it.
func Name(t ir.Type) string { return strings.ToLower(string(t)) }

// GoType gives the Go type with an element's layout. Go has no float of less than 32 bits, so one
// travels as its bits.
func GoType(t ir.Type) string {
	format := t.Format()
	if isHalf(t) {
		format.Kind = number.Unsigned
	}
	if t.Lanes() > 1 {
		return fmt.Sprintf("[%d]%s", t.Lanes(), format.GoType())
	}
	return format.GoType()
}

// Describe says how an element is written.
func Describe(t ir.Type) string {
	format := t.Format()
	least, greatest := format.Bounds()
	what, which := "whole number", fmt.Sprintf("from %d to %d", least, greatest)
	switch format.Kind {
	case number.Truth:
		return "true or false"
	case number.Float:
		what, which = "number", "such as 1.5, 1e-3, 0x1p-149, inf or nan"
		if isHalf(t) {
			which = "within the range of " + Name(t) + ", such as 1.5, 1e-3, inf or nan"
		}
	}
	if t.Lanes() > 1 {
		return fmt.Sprintf("%d %ss %s for each element", t.Lanes(), what, which)
	}
	return fmt.Sprintf("a %s %s", what, which)
}

var (
	separator = regexp.MustCompile(`\s*,\s*|\s+`)
	brackets  = strings.NewReplacer("[", " ", "]", " ")
)

// Parse reads numbers that commas or white space separate. Brackets may group them.
func Parse(t ir.Type, list string) (data []byte, err error) {
	list = strings.TrimSpace(brackets.Replace(list))
	if list == "" {
		return nil, nil
	}
	numbers := separator.Split(list, -1)
	if len(numbers)%int(t.Lanes()) != 0 {
		return nil, fmt.Errorf("%d numbers make no whole number of %s", len(numbers), Name(t))
	}
	for _, text := range numbers {
		lane, ok := parseLane(t, text)
		if !ok {
			return nil, fmt.Errorf("%s is no %s", source.Quote(text), Name(t))
		}
		data = append(data, lane...)
	}
	return data, nil
}

func parseLane(t ir.Type, text string) (data []byte, ok bool) {
	var bits uint64
	if isHalf(t) {
		bits, ok = parseHalf(t, text)
	} else {
		bits, ok = t.Format().Parse(text)
	}
	return binary.LittleEndian.AppendUint64(nil, bits)[:t.Format().Bits/8], ok
}

// Format prints the element at the start of data, as Parse reads it.
func Format(t ir.Type, data []byte) string { return join(t, data, number.Format.Text) }

// FormatJSON is Format, but what JSON's numbers cannot hold, or many readers would round, is a string.
func FormatJSON(t ir.Type, data []byte) string {
	return join(t, data, func(format number.Format, bits uint64) string {
		if format.Bits > 32 || !format.IsFinite(bits) {
			return strconv.Quote(format.Text(bits))
		}
		return format.Text(bits)
	})
}

func join(t ir.Type, data []byte, text func(number.Format, uint64) string) string {
	format, lanes := t.Format(), make([]string, t.Lanes())
	size := int(format.Bits / 8)
	for i := range lanes {
		var bits [8]byte
		copy(bits[:], data[i*size:][:size])
		if lane := binary.LittleEndian.Uint64(bits[:]); isHalf(t) {
			lanes[i] = text(ir.F32.Format(), widenHalf(t, lane))
		} else {
			lanes[i] = text(format, lane)
		}
	}
	if len(lanes) == 1 {
		return lanes[0]
	}
	return "[" + strings.Join(lanes, ",") + "]"
}
