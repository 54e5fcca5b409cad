package irjson

import (
	"fmt"
	"math"
	"strconv"

	"github.com/isobyte/isobyte/internal/base/number"
	"github.com/isobyte/isobyte/internal/base/source"
)

var (
	signed64 = number.Format{Kind: number.Signed, Bits: 64}
	float32s = number.Format{Kind: number.Float, Bits: 32}
)

// element reads a value of a table, as the literal of its format is written. Narrow floats are their bits.
func (d *decoder) element(format number.Format) uint64 {
	switch {
	case format == float32s:
		return uint64(number.FloatBits(d.f32()))
	case format == signed64:
		return uint64(d.i64())
	case format.Bits == 64:
		return d.u64()
	case format.Kind == number.Signed:
		least, greatest := format.Bounds()
		return uint64(d.integer(least, int64(greatest))) & format.Mask()
	}
	return uint64(d.integer(0, int64(format.Mask())))
}

func (e *encoder) element(format number.Format, bits uint64) {
	switch {
	case format == float32s:
		e.f32(math.Float32frombits(uint32(bits)))
	case format == signed64:
		e.i64(int64(bits))
	case format.Bits == 64:
		e.u64(bits)
	case format.Kind == number.Signed:
		e.i32(int32(format.Int(bits)))
	default:
		e.u32(uint32(bits))
	}
}

// i64 takes only a string, as u64 does.
func (d *decoder) i64() int64 {
	if d.peek() != '"' {
		d.mismatch("a string of decimal digits")
		return 0
	}
	at, text := d.pos(), d.string()
	value, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		d.fault(at, fmt.Sprintf("%s is %s, which is out of range or no whole number", d.subject, source.Quote(text)),
			fmt.Sprintf("write %d to %d, in decimal", math.MinInt64, math.MaxInt64))
	}
	return value
}

func (e *encoder) i64(value int64) { e.out = fmt.Appendf(e.out, `"%d"`, value) }

// f32 takes a number, or a string for what JSON's numbers cannot hold.
func (d *decoder) f32() float32 {
	var text string
	next := d.peek()
	at := d.pos()
	switch {
	case next == '"':
		text = d.string()
	case startsNumber(next):
		text = string(d.skip())
	default:
		d.mismatch(`a number, "inf", "-inf" or "nan"`)
		return 0
	}
	bits, ok := float32s.Parse(text)
	if !ok {
		d.fault(at, fmt.Sprintf("%s is %s, which is out of range or no number", d.subject, source.Quote(text)), `write a number within ±3.4028235e38, "inf", "-inf" or "nan"`)
	}
	return math.Float32frombits(uint32(bits))
}

// f32 writes -0 as a string too, since many tools drop the sign of that number.
func (e *encoder) f32(value float32) {
	bits := uint64(number.FloatBits(value))
	text := float32s.Text(bits)
	if !float32s.IsFinite(bits) || text == "-0" {
		text = strconv.Quote(text)
	}
	e.text(text)
}
