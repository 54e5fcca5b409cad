package editor

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/internal/generated/meanings"
	"github.com/isobyte/isobyte/internal/language/expand"
	"github.com/isobyte/isobyte/internal/language/spelling"
	"github.com/isobyte/isobyte/internal/language/syntax"
)

// Words gives the vocabulary, from the parser and the spec's tables.
func Words() Vocabulary {
	return Vocabulary{
		Reserved:     slices.Clone(syntax.Reserved),
		Declarations: slices.Clone(syntax.DeclarationWords),
		Statements:   slices.Clone(syntax.StatementWords),
		Inner:        slices.Clone(syntax.InnerWords),
		IDs:          slices.Clone(syntax.IDWords),
		Truths:       slices.Clone(syntax.TruthWords),
		Types:        slices.Sorted(maps.Keys(spelling.Types)),
		Calls:        slices.DeleteFunc(expand.BuiltinNames(), func(name string) bool { return spelling.Types[name] != "" }),
		Operators:    syntax.Operators(),
	}
}

// builtIns lists all that needs no declaration. The caller must not change the list.
var builtIns = sync.OnceValue(func() (all []symbol) {
	words := Words()
	for _, name := range words.Calls {
		all = append(all, builtInCall(name))
	}
	for _, name := range words.Types {
		all = append(all, symbol{name: name, kind: Type, signature: "type " + name, meaning: meanings.Type(string(spelling.Types[name]))})
	}
	grammar := slices.Concat(words.Reserved, words.Declarations, words.Statements, words.Inner)
	slices.Sort(grammar)
	for _, word := range slices.Compact(grammar) {
		about := sugar[word]
		all = append(all, symbol{name: word, kind: Word, signature: cmp.Or(about.Signature, word), meaning: cmp.Or(about.Comment, meanings.Access(string(spelling.Accesses[word])))})
	}
	return append(all, opsUnder("")...)
})

func builtInCall(name string) symbol {
	s := symbol{name: name, kind: Function, signature: sugar[name].Signature, meaning: sugar[name].Comment}
	if op, found := spelling.AtomicOps[name]; found {
		s.signature, s.meaning = name+"(buffer[i], value)", meanings.Atomic(string(op))+" The call gives the element's old value."
		if op.Compares() {
			s.signature = name + "(buffer[i], expected, value)"
		}
	}
	if row := cmp.Or(string(spelling.UnaryOps[name]), string(spelling.BinaryOps[name]), string(spelling.TernaryOps[name])); row != "" {
		s.signature, s.meaning = overloads(name, row), meanings.Operator(row)
	}
	return s
}

// overloads gives a line for each type at which the spec has an operator.
func overloads(name, row string) string {
	var lines []string
	for id := range form.Count {
		if info := form.Describe(id); info.Kind.IsOperator() && info.Row == row {
			lines = append(lines, formSignature(name, info))
		}
	}
	return strings.Join(lines, "\n")
}

func formSignature(name string, info *catalog.Info) string {
	spell := func(types ...variant.Type) string {
		names := make([]string, len(types))
		for i, t := range types {
			names[i] = spelling.Type(t)
		}
		return strings.Join(names, ", ")
	}
	return name + "(" + spell(info.Operands...) + ") " + spell(info.Result)
}

// opsUnder lists what follows a start such as "primitive." in the ids of the spec's library of ops.
func opsUnder(start string) (found []symbol) {
	for id := range form.Count {
		info := form.Describe(id)
		rest, matches := strings.CutPrefix(info.Name, start)
		if info.Kind != kind.Library || !matches {
			continue
		}
		if group, _, isGroup := strings.Cut(rest, "."); !isGroup {
			found = append(found, symbol{name: rest, kind: Function, signature: formSignature(info.Name, info), meaning: meanings.Operator(info.Name)})
		} else if !slices.ContainsFunc(found, func(s symbol) bool { return s.name == group }) {
			found = append(found, symbol{name: group, kind: File, signature: start + group, meaning: "A group of ops in the spec's library."})
		}
	}
	return found
}
