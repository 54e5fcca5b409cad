package irjson

import (
	"bytes"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/ir"
)

// decoder reads typed values. After a wrong one it goes on, so that all faults are reported.
type decoder struct {
	scanner
	subject      subject
	nodes, items int
}

// subject is what the next value belongs to.
type subject struct{ owner, key string }

func (s subject) String() string {
	if s.key == "" {
		return s.owner
	}
	return "`" + s.key + "` of " + s.owner
}

func newDecoder(file string, text []byte) *decoder {
	return &decoder{scanner: scanner{text: text, cursor: cursor{known: ir.Pos{File: file, Line: 1, Col: 1}}}, subject: subject{owner: "the program"}}
}

// show quotes some JSON for a message.
func show(text []byte) string { return source.Quote(string(text[:min(len(text), 100)])) }

// mismatch refuses the next value.
func (d *decoder) mismatch(wanted string) {
	at := d.pos()
	d.fault(at, fmt.Sprintf("%s has %s where %s belongs", d.subject, show(d.skip()), wanted), "write "+wanted)
}

// fields yields each key of an object once, and refuses unknown, repeated and missing ones. A key
// that ends in `?` may be left out or null.
func (d *decoder) fields(owner string, keys ...string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if d.peek() != '{' {
			d.mismatch("an object")
			return
		}
		start, seen := d.pos(), uint64(0)
		for at, key := range d.keys() {
			i := slices.IndexFunc(keys, func(known string) bool { return plain(known) == key })
			if i < 0 || seen&(1<<i) != 0 {
				d.refuseKey(at, owner, key, keys, i >= 0)
				continue
			}
			seen |= 1 << i
			d.subject = subject{owner, key}
			if absent := keys[i] != key && d.keyword("null"); !absent && !yield(key) {
				return
			}
		}
		for i, key := range keys {
			if seen&(1<<i) == 0 && key == plain(key) {
				d.fault(start, fmt.Sprintf("%s lacks the field `%s`", owner, key), "add it")
			}
		}
	}
}

func plain(key string) string { return strings.TrimSuffix(key, "?") }

func (d *decoder) refuseKey(at ir.Pos, owner, key string, keys []string, repeated bool) {
	if repeated {
		d.fault(at, fmt.Sprintf("%s has the duplicate key `%s`", owner, key), "keep one")
	} else {
		choices := make([]string, len(keys))
		for i, known := range keys {
			choices[i] = plain(known)
		}
		d.fault(at, fmt.Sprintf("%s has the unknown field %s", owner, source.Quote(key)), source.Suggest(key, choices))
	}
	d.skip()
}

// list gives nil for an empty list.
func list[T any](d *decoder, item func() T) (items []T) {
	if d.peek() != '[' {
		d.mismatch("a list")
		return nil
	}
	subject := d.subject
	for more := d.open(']'); more; more = d.more(']') {
		d.subject = subject
		items = append(items, item())
	}
	d.subject = subject
	return items
}

// countedList reads a list of something other than nodes, which have a limit of their own.
func countedList[T any](d *decoder, item func() T) []T {
	return list(d, func() T {
		if d.items++; d.items > maxItems {
			d.stop(tooManyItems(d.pos()))
		}
		return item()
	})
}

func (d *decoder) name() string {
	if d.peek() != '"' {
		d.mismatch("a string")
		return ""
	}
	return d.string()
}

func (d *decoder) bool() bool {
	truth := d.keyword("true")
	if !truth && !d.keyword("false") {
		d.mismatch("true or false")
	}
	return truth
}

func (d *decoder) u32() uint32 { return uint32(d.integer(0, math.MaxUint32)) }

func (d *decoder) i32() int32 { return int32(d.integer(math.MinInt32, math.MaxInt32)) }

func (d *decoder) integer(least, most int64) int64 {
	if !startsNumber(d.peek()) {
		d.mismatch("a number")
		return 0
	}
	at, text := d.pos(), d.skip()
	value, err := strconv.ParseInt(string(text), 10, 64)
	if err != nil && bytes.ContainsAny(text, ".eE") {
		d.fault(at, fmt.Sprintf("%s is %s, which has a fraction or an exponent", d.subject, show(text)), "write a whole number in digits")
	} else if err != nil || value < least || value > most {
		d.fault(at, fmt.Sprintf("%s is %s, which is out of range", d.subject, show(text)), fmt.Sprintf("write a number from %d to %d", least, most))
	}
	return value
}

// u64 takes only a string, since many tools round a large number in silence.
func (d *decoder) u64() uint64 {
	if d.peek() != '"' {
		d.mismatch("a string of decimal digits, or of 0x and hexadecimal ones")
		return 0
	}
	at, text, base := d.pos(), d.string(), 10
	digits, isHex := strings.CutPrefix(text, "0x")
	if isHex {
		base = 16
	}
	value, err := strconv.ParseUint(digits, base, 64)
	if err != nil {
		d.fault(at, fmt.Sprintf("%s is %s, which is out of range or no whole number", d.subject, source.Quote(text)), "write 0 to 18446744073709551615, in decimal or after 0x")
	}
	return value
}
