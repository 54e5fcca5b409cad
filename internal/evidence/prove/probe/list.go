package probe

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/evidence/prove/model"
	"github.com/isobyte/isobyte/internal/evidence/prove/read"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
	"github.com/isobyte/isobyte/internal/tables"
)

// probe is one result of one operation, as a function of registers.
type probe struct {
	name            string
	pos             source.Pos
	operands        []term.Term
	result, defined term.Term
	// givesFloat says that the pattern of a NaN in the result is open.
	givesFloat bool
	// row holds the text to put in the kernel. A binary format has an operation and its result's index instead.
	row       read.Row
	operation *model.Operation
	member    int

	// slot is the first operand's in the carrier. Those of the others and of the result follow it.
	slot   int
	inputs []term.Values
}

func (p *probe) resultSlot() int { return p.slot + len(p.operands) }

// placeholders names the operands.
const placeholders = "abcd"

func registerWidth(t model.Type) int { return min(t.Bits, 64) }

// lister makes the probes of one target.
type lister struct {
	*read.Reader
	probes []*probe
	err    error
}

func listProbes(reader *read.Reader) ([]*probe, error) {
	l := &lister{Reader: reader}
	for _, operation := range reader.Model.Operations {
		for member := range operation.Results {
			l.addOperation(operation, member)
		}
	}
	if syntax := reader.Model.Syntax; syntax != model.PTX && syntax != model.SPIRV && syntax != model.Stack {
		l.addConversions()
	}
	return l.probes, l.err
}

// fits reports whether the target has registers for these types. No register holds an untyped constant.
func (l *lister) fits(types ...model.Type) bool {
	wide := l.Target.Form("Join").Support == kind.Native
	return !slices.ContainsFunc(types, func(t model.Type) bool {
		return t == model.Untyped || t.Bits > 32 && !wide || l.Lacks(t) != ""
	})
}

func (l *lister) add(name string, pos source.Pos, params []model.Type) *probe {
	p := &probe{name: name, pos: pos}
	if len(l.probes) > 0 {
		p.slot = l.probes[len(l.probes)-1].resultSlot() + 1
	}
	for i, param := range params {
		p.operands = append(p.operands, term.Var(placeholders[i:i+1], registerWidth(param)))
	}
	l.probes = append(l.probes, p)
	return p
}

// addText takes what a probe should give from the reader, which is thereby checked with the model.
func (l *lister) addText(name string, pos source.Pos, params []model.Type, result model.Type, text string) {
	p := l.add(name, pos, params)
	p.givesFloat = result.Float
	p.row = read.Row{Text: tables.ParseTemplate(text, pos), Width: registerWidth(result)}
	for _, operand := range p.operands {
		p.row.Operands = append(p.row.Operands, read.Operand{Placeholder: operand.Name(), Value: operand})
	}
	reading, err := l.Read(p.row)
	if err != nil {
		l.err = fmt.Errorf("%s: cannot probe %s: %w", pos, name, err)
		return
	}
	p.result, p.defined = reading.Result, reading.Defined()
}

func (l *lister) addOperation(o *model.Operation, member int) {
	if !l.fits(slices.Concat(o.Params, o.Results)...) || l.Lacks(o) != "" || o.Only != "" {
		return
	}
	switch result := o.Results[member]; {
	case l.Model.Syntax == model.SPIRV:
		p := l.add(o.String(), o.Pos, o.Params)
		results, undefined := o.Apply(p.operands...)
		p.givesFloat = result.Float
		p.operation, p.member, p.result, p.defined = o, member, results[member], term.Not(undefined)
	case l.Model.Syntax == model.PTX:
		l.addText(o.Name, o.Pos, o.Params, result, o.Name+" $r, "+strings.Join([]string{"$a", "$b", "$c", "$d"}[:len(o.Params)], ", ")+";")
	case l.Model.Syntax == model.Stack:
		l.addText(o.Name, o.Pos, o.Params, result, l.stackText(o))
	case len(o.Results) > 1:
		l.addText(o.String(), o.Pos, o.Params, result, l.pairText(o, member))
	case result == model.U128:
		l.addText(o.String(), o.Pos, o.Params, result, l.toRegister("("+l.callText(o)+") >> 64", result))
		fallthrough
	default:
		l.addText(o.String(), o.Pos, o.Params, result, l.toRegister(l.callText(o), result))
	}
}

// addConversions probes each cast and, where the language has them, the usual arithmetic conversions.
func (l *lister) addConversions() {
	types := slices.SortedFunc(maps.Keys(l.Model.Spellings), func(a, b model.Type) int { return strings.Compare(a.String(), b.String()) })
	pos := source.Pos{File: "spec/models/" + l.Model.Name + ".yaml"}
	for _, from := range types {
		for _, to := range types {
			if from == to || !l.fits(from, to) || max(from.Bits, to.Bits) > 64 || l.Model.Syntax == model.Go && (from == model.Bool || to == model.Bool) {
				continue
			}
			if (from.Float || to.Float) && !from.ConvertsFloat(to) {
				continue
			}
			l.addText(fmt.Sprint("the cast from ", from, " to ", to), pos, []model.Type{from}, to, l.toRegister(l.cast(l.operand(0, from), to), to))
			if pair := []model.Type{from, to}; l.Model.Promotes {
				l.addText("<"+model.List(pair), pos, pair, model.Bool, l.operand(0, from)+" < "+l.operand(1, to))
			}
		}
	}
}

func (l *lister) cast(text string, to model.Type) string {
	if l.Model.Promotes {
		return "((" + l.Model.Spellings[to] + ")(" + text + "))"
	}
	return l.Model.Spellings[to] + "(" + text + ")"
}

func (l *lister) operand(index int, t model.Type) string {
	placeholder := "$" + placeholders[index:index+1]
	if t.Float {
		return strings.ReplaceAll(l.Model.Reinterpret[t].FromBits, "$a", placeholder)
	}
	return l.cast(placeholder, t)
}

func (l *lister) toRegister(text string, t model.Type) string {
	if t.Float {
		return strings.ReplaceAll(l.Model.Reinterpret[t].ToBits, "$a", text)
	}
	return l.cast(text, model.Type{Bits: registerWidth(t)})
}

var (
	functionName = regexp.MustCompile(`^\w`)
	typeArgument = regexp.MustCompile(`<\w+>`)
)

func (l *lister) callText(o *model.Operation, outputs ...string) string {
	var args []string
	for i, param := range o.Params {
		args = append(args, l.operand(i, param))
	}
	switch {
	case functionName.MatchString(o.Name):
		name := typeArgument.ReplaceAllLiteralString(o.Name, "<"+l.Model.Spellings[o.Results[0]]+">")
		return name + "(" + strings.Join(append(args, outputs...), ", ") + ")"
	case len(args) == 1:
		return o.Name + args[0]
	}
	return strings.Join(args, " "+o.Name+" ")
}

// stackText pushes an instruction's operands from their bits, and leaves the bits of its result.
func (l *lister) stackText(o *model.Operation) string {
	var words []string
	for i, param := range o.Params {
		words = append(words, strings.ReplaceAll(cmp.Or(l.Model.Reinterpret[param].FromBits, "$a"), "$a", "$"+placeholders[i:i+1]))
	}
	return strings.ReplaceAll(cmp.Or(l.Model.Reinterpret[o.Results[0]].ToBits, "$a"), "$a", strings.Join(append(words, o.Name), " "))
}

// pairText keeps one result of a function that has two.
func (l *lister) pairText(o *model.Operation, member int) string {
	if o.Outputs {
		outputs := []string{"${r}_other", "${r}_other"}
		outputs[member] = "$r"
		return "$type $r, ${r}_other;\n" + l.callText(o, outputs...) + ";"
	}
	return []string{"$r, _", "_, $r"}[member] + " := " + l.callText(o)
}
