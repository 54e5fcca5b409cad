package irjson

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/base/rawmember"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/ir"
)

// encoder appends JSON. It keeps the first fault, and enters no node after that.
type encoder struct {
	out   []byte
	fault *ir.Error
	// at is the position of the last node that was entered.
	at ir.Pos
	// depth and bodies count as the scanner's do.
	depth, bodies        int
	indent, nodes, items int
}

func (e *encoder) stop(fault *ir.Error) {
	if e.fault == nil {
		e.fault = fault
	}
}

func (e *encoder) refuse(message, fix string) {
	e.stop(&ir.Error{Pos: e.at, Message: message, Fix: fix})
}

func (e *encoder) reject(n ir.Node) {
	e.refuse("unsupported IR variant "+source.Quote(n.Variant()), "build nodes from the types of package ir")
}

// text writes punctuation and tags.
func (e *encoder) text(text string) {
	for _, b := range []byte(text) {
		switch b {
		case '{', '[':
			if e.depth++; e.depth > maxDepth {
				e.stop(tooDeep(e.at, e.bodies))
			}
		case '}', ']':
			e.depth--
		}
	}
	if e.out = append(e.out, text...); len(e.out) > limit.FileBytes {
		e.stop(fileTooLarge(e.at.File))
	}
}

func (e *encoder) key(key string) {
	if e.out[len(e.out)-1] != '{' {
		e.text(", ")
	}
	e.name(key)
	e.text(": ")
}

func (e *encoder) newline() {
	e.text("\n")
	for range min(e.indent, limit.Nesting) {
		e.out = append(e.out, "  "...)
	}
}

// inline writes a list on one line.
func inline[T any](e *encoder, items []T, item func(T)) {
	e.text("[")
	for i := 0; i < len(items) && e.fault == nil; i++ {
		if i > 0 {
			e.text(", ")
		}
		item(items[i])
	}
	e.text("]")
}

// lines writes a list with a line for each item.
func lines[T any](e *encoder, items []T, item func(T)) {
	e.text("[")
	e.indent++
	for i := 0; i < len(items) && e.fault == nil; i++ {
		if i > 0 {
			e.text(",")
		}
		e.newline()
		item(items[i])
	}
	if e.indent--; len(items) > 0 {
		e.newline()
	}
	e.text("]")
}

// name escapes all that does not print, so that the file shows what it holds.
func (e *encoder) name(name string) {
	if !utf8.ValidString(name) {
		e.refuse(source.Quote(name)+" is not UTF-8", "rename it")
	}
	e.out = append(e.out, '"')
	for _, letter := range name {
		switch escape := strings.IndexRune(escapeValues, letter); {
		case escape >= 0 && letter != '/':
			e.out = append(e.out, '\\', escapeLetters[escape])
		case strconv.IsPrint(letter):
			e.out = utf8.AppendRune(e.out, letter)
		default:
			for _, unit := range utf16.AppendRune(nil, letter) {
				e.out = fmt.Appendf(e.out, `\u%04x`, unit)
			}
		}
	}
	e.out = append(e.out, '"')
}

func (e *encoder) bool(value bool)  { e.out = strconv.AppendBool(e.out, value) }
func (e *encoder) u32(value uint32) { e.out = strconv.AppendUint(e.out, uint64(value), 10) }
func (e *encoder) i32(value int32)  { e.out = strconv.AppendInt(e.out, int64(value), 10) }
func (e *encoder) u64(value uint64) { e.out = fmt.Appendf(e.out, `"%#x"`, value) }

func (e *encoder) node(n ir.Node) {
	if value := reflect.ValueOf(n); n == nil || value.Kind() == reflect.Pointer && value.IsNil() {
		e.refuse("the program holds a nil statement or expression", "give each one a value")
	} else if e.at, e.nodes = n.Pos(), e.nodes+1; e.nodes > limit.Nodes {
		e.stop(tooManyNodes(e.at))
	} else if block, ok := n.(*ir.Block); ok && block.Debug != nil {
		e.debugBlock(block)
	} else if e.fault == nil {
		e.variant(n)
	}
}

func (e *encoder) expr(x ir.Expr)     { e.node(x) }
func (e *encoder) exprs(xs []ir.Expr) { inline(e, xs, e.expr) }

func (e *encoder) stmts(body []ir.Stmt) {
	e.bodies++
	lines(e, body, func(s ir.Stmt) { e.node(s) })
	e.bodies--
}

// verbatim writes the JSON kept for something unknown, if reading it gives that thing again.
func (e *encoder) verbatim(name string, raw []byte, readsBack func(*decoder) bool) {
	d := newDecoder("", raw)
	d.depth = e.depth
	same := utf8.Valid(raw) && readsBack(d)
	if d.end(); !same || len(d.faults) > 0 {
		e.refuse("the JSON kept for the unknown "+source.Quote(name)+" would not read back as that", "keep unknown variants as Parse gave them")
	}
	e.out = append(e.out, raw...)
}

func (e *encoder) unknown(n *ir.Unknown) {
	raw := n.Raw
	if len(raw) == 0 {
		quoted := encoder{}
		quoted.name(n.Name)
		raw = quoted.out
	}
	e.verbatim(n.Name, raw, func(d *decoder) bool {
		read, ok := d.expr().(*ir.Unknown)
		return ok && read.Name == n.Name
	})
}

func encodeMember[M member](e *encoder, m M) {
	switch parts := rawmember.Split(string(m)); {
	case parts.Name == "":
		e.refuse("an operator, type or access mode is missing", "give one")
	case parts.Raw == "":
		e.name(parts.Name)
	default:
		e.verbatim(parts.Name, []byte(parts.Raw), func(d *decoder) bool {
			var read M
			decodeMember(d, &read)
			return rawmember.Name(string(read)) == parts.Name
		})
	}
}
