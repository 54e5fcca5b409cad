// Package number reads and writes the bits of one number of any type's lane.
package number

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Kind is how a type's bits are read.
type Kind string

// The kinds. Opaque bits are never read.
const (
	Unsigned Kind = "unsigned"
	Signed   Kind = "signed"
	Float    Kind = "float"
	Truth    Kind = "truth"
	Opaque   Kind = "opaque"
)

// NaN is the bits of the one 32-bit NaN.
const NaN = 0x7FC00000

// Format is a kind at a width. Its values travel as bits, extended with zeros. A Float has 32.
type Format struct {
	Kind Kind
	Bits uint32
}

// Mask has each of the format's bits set.
func (f Format) Mask() uint64 { return math.MaxUint64 >> (64 - f.Bits) }

// Int extends the sign of some bits.
func (f Format) Int(bits uint64) int64 { return int64(bits<<(64-f.Bits)) >> (64 - f.Bits) }

// IsInteger reports whether the kind is Unsigned or Signed.
func (f Format) IsInteger() bool { return f.Kind == Unsigned || f.Kind == Signed }

// Bounds gives the least and the greatest value of a format that is no Float.
func (f Format) Bounds() (least int64, greatest uint64) {
	switch f.Kind {
	case Signed:
		return -1 << (f.Bits - 1), f.Mask() >> 1
	case Truth:
		return 0, 1
	}
	return 0, f.Mask()
}

// GoType gives the Go type with the format's layout.
func (f Format) GoType() string {
	switch f.Kind {
	case Signed:
		return fmt.Sprint("int", f.Bits)
	case Float:
		return fmt.Sprint("float", f.Bits)
	}
	return fmt.Sprint("uint", f.Bits)
}

// FloatBits gives a float's bits, with every NaN as the one NaN.
func FloatBits(value float32) uint32 {
	if value != value {
		return NaN
	}
	return math.Float32bits(value)
}

// IsFinite is false for an infinity or a NaN.
func (f Format) IsFinite(bits uint64) bool {
	const exponent = 0x7F800000
	return f.Kind != Float || bits&exponent != exponent
}

// Text gives the shortest text that Parse reads back. A Truth that is neither 0 nor 1 shows its number.
func (f Format) Text(bits uint64) string {
	switch {
	case f.Kind == Truth && bits <= 1:
		return strconv.FormatBool(bits == 1)
	case f.Kind == Signed:
		return strconv.FormatInt(f.Int(bits), 10)
	case f.Kind == Float:
		text := strconv.FormatFloat(float64(math.Float32frombits(uint32(bits))), 'g', -1, 32)
		return strings.TrimPrefix(strings.ToLower(text), "+")
	}
	return strconv.FormatUint(bits, 10)
}

// Parse reads a value that the format can hold. A Float is rounded, but never to an infinity.
func (f Format) Parse(text string) (bits uint64, ok bool) {
	switch f.Kind {
	case Truth:
		truth, err := strconv.ParseBool(text)
		if truth {
			bits = 1
		}
		return bits, err == nil
	case Float:
		value, err := strconv.ParseFloat(text, 32)
		return uint64(FloatBits(float32(value))), err == nil
	}
	digits, negative := strings.CutPrefix(text, "-")
	magnitude, err := Natural(digits)
	_, greatest := f.Bounds()
	switch {
	case err != nil:
		return 0, false
	case negative:
		return -magnitude & f.Mask(), f.Kind == Signed && magnitude <= greatest+1
	}
	return magnitude, magnitude <= greatest
}

var leadingZeros = regexp.MustCompile(`^[0_]+([0-9])`)

// Natural reads a decimal, 0x, 0o or 0b number. A leading zero alone does not mean octal.
func Natural(digits string) (uint64, error) {
	if strings.HasPrefix(digits, "0") {
		digits = leadingZeros.ReplaceAllString(digits, "$1")
	}
	return strconv.ParseUint(digits, 0, 64)
}
