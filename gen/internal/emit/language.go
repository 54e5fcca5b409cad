package emit

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/base/number"
	"github.com/isobyte/isobyte/internal/tables"
)

// page is a Markdown file in the making.
type page struct {
	bytes.Buffer
	spec *tables.Spec
}

// language emits the reference page of every spec version.
func language(in *Input) (File, error) {
	p := &page{spec: in.Spec}
	p.WriteString("<!-- " + Notice + " -->\n\n# Language reference\n\n")
	p.printf("Every row of the spec up to version %s. A version only adds; *since* is the first one with the row.\n", in.Spec.Latest())
	p.WriteString("[Semantics](semantics.md) has the rules that span rows, [validation](validation.md) the codes and limits,\n" +
		"and [tables](tables.md) the language that meanings are written in.\n")
	p.memory()
	p.nodes("Statements", kind.Statement)
	p.nodes("Expressions", kind.Expression)
	p.operators("Binary operators", kind.Binary)
	p.operators("Unary operators", kind.Unary)
	p.operators("Operators of three operands", kind.Ternary)
	p.operators("Loads and stores that convert", kind.Element)
	p.casts()
	p.atomics()
	p.library()
	p.features()
	return File{Path: "docs/language.md", Content: p.Bytes()}, nil
}

func (p *page) printf(format string, args ...any) { fmt.Fprintf(&p.Buffer, format, args...) }

func (p *page) table(intro string, columns ...string) {
	p.printf("\n%s\n\n", intro)
	p.row(columns...)
	p.WriteString(strings.Repeat("| --- ", len(columns)) + "|\n")
}

func (p *page) row(cells ...string) {
	for _, cell := range cells {
		p.printf("| %s ", strings.ReplaceAll(strings.Join(strings.Fields(cell), " "), "|", `\|`))
	}
	p.WriteString("|\n")
}

// prose keeps a table's description from being read as HTML.
func prose(doc string) string {
	parts := strings.Split(strings.Join(strings.Fields(doc), " "), "`")
	for i := range parts {
		if inCode := i%2 == 1 && i < len(parts)-1; !inCode {
			parts[i] = strings.NewReplacer("<", "&lt;", "*", `\*`).Replace(parts[i])
		}
	}
	return strings.Join(parts, "`")
}

func code(text string) string {
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(text, "`", "'")), "\n")
	return "`" + strings.ReplaceAll(strings.Join(lines, "; "), "{;", "{") + "`"
}

func (p *page) memory() {
	yes := map[bool]string{true: "yes", false: "no"}
	p.table("## Types\n\nValues are little-endian, with no padding.", "type", "since", "bytes", "loads as", "meaning")
	for _, t := range p.spec.Types {
		p.row(code(t.Name), string(t.Since), fmt.Sprint(t.Bytes()), code(t.Value.Name), prose(t.Doc))
	}
	p.table("## Access modes", "mode", "since", "stores", "atomics", "meaning")
	for _, a := range p.spec.Accesses {
		atomics := "no"
		if a.AtomicsSince != "" {
			atomics = "since " + string(a.AtomicsSince)
		}
		p.row(code(a.Name), string(a.Since), yes[a.Stores], atomics, prose(a.Doc))
	}
}

func (p *page) nodes(title string, of kind.Kind) {
	p.table("## "+title, "variant", "since", "fields", "meaning")
	for _, row := range p.spec.RowsOf(of) {
		var fields []string
		for _, f := range row.Fields {
			switch {
			case row.Payload:
				fields = append(fields, "(the "+f.Name+")")
			case f.Optional:
				fields = append(fields, code(f.Name)+" (optional)")
			default:
				fields = append(fields, code(f.Name))
			}
		}
		p.row(code(row.Name), string(row.Since), strings.Join(fields, ", "), prose(row.Doc))
	}
}

func (p *page) operators(title string, of kind.Kind) {
	if len(p.spec.RowsOf(of)) > 0 {
		p.printf("\n## %s\n", title)
	}
	for _, row := range p.spec.RowsOf(of) {
		intro := "### " + row.Name + "\n\n" + prose(row.Doc)
		if row.Symbol != "" {
			intro += " Written " + code(row.Symbol) + "."
		}
		if row.Call != "" {
			intro += " Called " + code(row.Call) + "."
		}
		p.table(intro, "types", "since", "meaning", "example", "laws")
		for _, f := range row.Forms {
			var laws []string
			for _, law := range f.Laws {
				laws = append(laws, code(law.Text))
			}
			p.row(signature(f), string(f.Since), meaningText(f), p.example(f), strings.Join(laws, "<br>"))
		}
	}
}

func (p *page) casts() {
	p.table("## Casts\n\nA meaning lists the result's words, from the source's words `a0` to `a3`, or gives the result from the source `a`. A pair that is not here is invalid.", "types", "since", "meaning", "example")
	for _, row := range p.spec.RowsOf(kind.Cast) {
		for _, f := range row.Forms {
			p.row(signature(f), string(f.Since), meaningText(f), p.example(f))
		}
	}
}

func (p *page) atomics() {
	p.table("## Atomics\n\nEach works on an element, and gives its `old` value.", "operation", "type", "since", "new value", "meaning")
	for _, row := range p.spec.RowsOf(kind.Atomic) {
		for _, f := range row.Forms {
			if f.Memory == row.Forms[0].Memory {
				p.row(code(row.Name), code(f.Result), string(f.Since), meaningText(f), prose(row.Doc))
			}
		}
	}
}

func (p *page) library() {
	p.table("## Op library", "op", "since", "types", "meaning", "example")
	for _, row := range p.spec.RowsOf(kind.Library) {
		f := row.Forms[0]
		p.row(code(row.Name+"("+strings.Join(row.Shape.Operands, ", ")+")"), string(row.Since), signature(f), prose(row.Doc), p.example(f))
	}
}

func (p *page) features() {
	p.table("## Device features\n\nFeatures belong to no spec version, and change no result. See [the tables](tables.md#device-features).", "feature", "meaning", "asked of drivers as")
	for _, f := range p.spec.Features {
		var asks []string
		for _, runner := range slices.Sorted(maps.Keys(f.Ask)) {
			asks = append(asks, runner+": "+code(strings.Join(f.Ask[runner], ", ")))
		}
		p.row(code(f.Name), prose(f.Doc), strings.Join(asks, "<br>"))
	}
}

func signature(f *tables.Form) string { return strings.Join(f.Operands, ", ") + " → " + f.Result }

func meaningText(f *tables.Form) string {
	switch {
	case f.Lanes:
		return "as " + f.Like.Name + ", lane by lane"
	case f.Like != nil:
		return "the same bits as " + f.Like.Operands[0]
	}
	return code(strings.Join(f.Texts, ", "))
}

func (p *page) example(f *tables.Form) string {
	values := f.Vectors[0].Values
	var operands []string
	for i, of := range f.Operands {
		operands = append(operands, p.value(of, values[i]))
	}
	return strings.Join(operands, ", ") + " → " + p.value(f.Result, values[len(operands)])
}

func (p *page) value(of string, words [4]uint32) string {
	t, bits := p.spec.Type(of), uint64(words[1])<<32|uint64(words[0])
	switch {
	case t.Lanes > 1:
		var lanes []string
		for _, word := range words[:t.Lanes] {
			lanes = append(lanes, p.value(t.Lane.Name, [4]uint32{word}))
		}
		return "(" + strings.Join(lanes, ", ") + ")"
	case t.Kind == number.Unsigned && bits >= 256:
		return fmt.Sprintf("0x%X", bits)
	}
	return t.Text(bits)
}
