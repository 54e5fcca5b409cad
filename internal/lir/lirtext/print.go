// Package lirtext writes the lowered form as text, and reads it back.
//
//	workgroup 64 1 1
//	buffer @out ReadWrite Word slot=0
//	buffer @tile Workgroup Word count=64 dirty
//
//	%i = LocalId #0
//	%0:Bool = Lt.U32 %i 8
//	If %0 {
//	  Store bare @tile %i 7
//	}
//
// A result is a Word unless a class follows its name, and so is a constant, as in 7:Wide. An
// instruction goes by its form's name, or by its op's while it has no form. #N is an axis, a lane or
// a word of the parameter block. The text is for reading and for tests, and may change in any release.
package lirtext

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/lir"
)

// Print gives a kernel's text. It takes code that does not verify too.
func Print(code *lir.Code) string {
	text, _ := Locate(code, nil)
	return text
}

// Locate is Print that also gives an instruction's line, counted from 1.
func Locate(code *lir.Code, wanted *lir.Instr) (text string, line int) {
	p := &printer{wanted: wanted, results: map[*lir.Instr]string{}, buffers: map[*lir.Buffer]string{}, taken: map[string]int{}}
	fmt.Fprintf(&p.text, "workgroup %d %d %d\n", code.Size[0], code.Size[1], code.Size[2])
	for _, buffer := range code.Buffers {
		p.declare(buffer)
	}
	p.text.WriteString("\n")
	p.block(code.Body, "")
	return p.text.String(), p.wantedLine
}

type printer struct {
	text    strings.Builder
	results map[*lir.Instr]string
	buffers map[*lir.Buffer]string
	// taken counts the uses of each name, with its sigil.
	taken      map[string]int
	wanted     *lir.Instr
	wantedLine int
}

var unfitForName = regexp.MustCompile(`^\d|\W`)

// unique numbers what has no name, and adds .1, .2 and so on to a name that repeats.
func (p *printer) unique(sigil, name string) string {
	stem := sigil + unfitForName.ReplaceAllString(name, "_")
	count := p.taken[stem]
	p.taken[stem]++
	switch {
	case name == "":
		return sigil + strconv.Itoa(count)
	case count == 0:
		return stem
	}
	return stem + "." + strconv.Itoa(count)
}

func (p *printer) buffer(buffer *lir.Buffer) string {
	if p.buffers[buffer] == "" {
		p.buffers[buffer] = p.unique("@", buffer.Name)
	}
	return p.buffers[buffer]
}

func (p *printer) declare(buffer *lir.Buffer) {
	fmt.Fprintf(&p.text, "buffer %s %s %s", p.buffer(buffer), buffer.Access, buffer.Element)
	if buffer.Access.Host() {
		fmt.Fprintf(&p.text, " slot=%d", buffer.Slot)
	} else {
		fmt.Fprintf(&p.text, " count=%d", buffer.Count)
	}
	if buffer.Narrow != lir.Void {
		fmt.Fprintf(&p.text, " narrow=%s", buffer.Narrow)
	}
	p.flags(bufferFlags(buffer))
	for _, bits := range buffer.Values {
		p.word(number(bits))
	}
	p.text.WriteString("\n")
}

// flag is a word that stands for a field which is set.
type flag struct {
	word  string
	field *bool
}

func bufferFlags(buffer *lir.Buffer) []flag {
	return []flag{
		{"atomic", &buffer.Atomic}, {"dirty", &buffer.NeedsZero},
		{"spilled", &buffer.Spilled}, {"steady", &buffer.Steady}, {"outlined", &buffer.Outlined},
	}
}

func instrFlags(in *lir.Instr) []flag {
	return []flag{
		{"bare", &in.Bare}, {"anywhere", &in.Anywhere}, {"unused", &in.Unused},
		{"versioned", &in.Versioned}, {"frequent", &in.Frequent}, {"independent", &in.Independent},
	}
}

func (p *printer) flags(flags []flag) {
	for _, f := range flags {
		if *f.field {
			p.word(f.word)
		}
	}
}

func (p *printer) word(word string) { p.text.WriteString(" " + word) }

func number(bits uint64) string {
	if bits <= limit.Decimal {
		return strconv.FormatUint(bits, 10)
	}
	return fmt.Sprintf("%#x", bits)
}

func withClass(text string, class lir.Class) string {
	if class == lir.Word {
		return text
	}
	return text + ":" + class.String()
}

func (p *printer) value(in *lir.Instr) string {
	switch {
	case in.Op == lir.Const && in.Class == lir.Bool:
		return strconv.FormatBool(in.N != 0)
	case in.Op == lir.Const:
		return withClass(number(in.N), in.Class)
	case p.results[in] == "":
		p.results[in] = p.unique("%", in.Name)
	}
	return p.results[in]
}

func (p *printer) block(block []*lir.Instr, indent string) {
	for _, in := range block {
		if in == p.wanted {
			p.wantedLine = strings.Count(p.text.String(), "\n") + 1
		}
		p.text.WriteString(indent)
		p.instruction(in)
		if in.IsNest() {
			p.text.WriteString(" {\n")
			p.block(in.Body, indent+"  ")
			if len(in.Else) > 0 {
				p.text.WriteString(indent + "} else {\n")
				p.block(in.Else, indent+"  ")
			}
			p.text.WriteString(indent + "}")
		}
		p.text.WriteString("\n")
	}
}

func (p *printer) instruction(in *lir.Instr) {
	if in.Class != lir.Void {
		p.text.WriteString(withClass(p.value(in), in.Class) + " = ")
	}
	if in.Form == form.None {
		p.text.WriteString(in.Op.String())
	} else {
		p.text.WriteString(form.Describe(in.Form).Name)
	}
	p.flags(instrFlags(in))
	if in.Buffer != nil {
		p.word(p.buffer(in.Buffer))
	}
	for _, arg := range in.Args {
		p.word(p.value(arg))
	}
	if in.N != 0 && !in.IsLoop() || in.Form == form.Unpack || in.Op == lir.Pure && len(in.Args) == 0 {
		p.word("#" + number(in.N))
	}
}
