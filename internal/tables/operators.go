package tables

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/tables/bv"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

func (l *specLoader) addOperator(of kind.Kind, e yamlx.Entry[operatorYAML]) {
	given := e.Value
	row := l.Row(of, e.Key)
	if row == nil {
		row = l.addRow(of, l.declare("", e.Key, given.Doc, e.Pos))
		row.Symbol, row.Call, row.right, row.result = given.Symbol, given.Call, given.Right, given.Result
		row.Shape = Shape{Operands: []string{"a", "b", "c"}[:of.Arity()], Result: ValueResult}
	} else if given.Doc+given.Symbol+given.Call+given.Right+given.Result != "" {
		l.faults.Add(e.Pos, fmt.Sprintf("`%s` is already declared at %s", e.Key, row.Pos), "a later version may only add `types:`")
	}
	if len(given.Types) == 0 {
		l.faults.Add(e.Pos, fmt.Sprintf("`%s` has no operand types", e.Key), "add `types:`")
	}
	if of == kind.Ternary && given.Symbol != "" {
		l.faults.Add(e.Pos, "an operator of three operands is written as a call", "remove `symbol:`")
	}
	for _, typed := range given.Types {
		for name := range strings.FieldsSeq(typed.Key) {
			right, result := cmp.Or(row.right, name), cmp.Or(row.result, name)
			if !l.valueType(name, typed.Pos) || !l.valueType(right, e.Pos) || !l.valueType(result, e.Pos) {
				continue
			}
			f := l.addForm(row, name, typed.Pos)
			f.Operands, f.Result = []string{name, right, right}[:of.Arity()], result
			f.Wide = l.needsWide(name, right, result)
			l.defineOperator(f, typed.Value)
		}
	}
}

func (l *specLoader) defineOperator(f *Form, given formYAML) {
	if like := cmp.Or(given.Like, given.Lanes); like != "" {
		l.borrow(f, given, l.Form(f.Row.Name+"."+like))
		l.later = append(l.later, func() { l.addRanges(f, given.RangesYAML) })
		return
	}
	if t := l.Type(f.Variant); t.Lanes > 1 {
		l.faults.Add(f.Pos, fmt.Sprintf("`%s` cannot have a meaning of its own", f.Name), "write `lanes: "+t.Lane.Name+"`")
		return
	}
	f.Vectors = l.vectors(f, given.Vectors)
	l.later = append(l.later, func() {
		params := l.paramsOf(f.Row.Shape.Operands, f.Operands)
		l.define(f, given.Meaning, params)
		l.addRanges(f, given.RangesYAML)
		if given.Expansion.Given() {
			f.Expansion = l.parse(given.Expansion, params, "")
			l.checkExpansion(f, f.Expansion, given.Expansion.Pos)
		} else if f.Wide {
			l.faults.Add(f.Pos, fmt.Sprintf("`%s` has no expansion, which targets without U64 need", f.Name), "add `expansion:`")
		}
		for _, law := range given.Laws {
			l.addLaw(f, law)
		}
	})
}

// borrow gives a form the meaning of another of its row: the same bits, or those on each lane.
func (l *specLoader) borrow(f *Form, given formYAML, like *Form) {
	own, name := l.Type(f.Operands[0]), cmp.Or(given.Like, given.Lanes)
	f.Lanes = given.Lanes != ""
	var problem, fix string
	switch {
	case like == nil || like == f:
		problem, fix = "has no such form above it", "declare that form first, or write a meaning"
	case given.Meaning.Given():
		problem, fix = "is given a meaning too", "keep one of the two"
	case own.Lanes > 1 && !f.Lanes:
		problem, fix = "is a vector", "write `lanes: "+name+"`"
	case own.Lanes == 1 && f.Lanes:
		problem, fix = "is no vector", "write `like: "+name+"`"
	case l.Type(name).Lanes > 1 || l.Type(name).Register != own.Register:
		problem, fix = "is held in another register", "name a scalar type that is held in "+own.Register+", or write a meaning"
	case f.Lanes && f.Result != own.Name:
		problem, fix = "gives no vector", "remove the form"
	}
	if problem != "" {
		l.faults.Add(f.Pos, fmt.Sprintf("`%s` cannot borrow the meaning of %s: it %s", f.Name, name, problem), fix)
		return
	}
	f.Like = like
	if given.Vectors == nil {
		f.Vectors = l.borrowVectors(f)
	} else {
		f.Vectors = l.vectors(f, given.Vectors)
	}
	f.Like = cmp.Or(like.Like, like)
}

// defineExpanded defines a form that no target needs a text for. Its meaning is its expansion, unless it has another.
func (l *specLoader) defineExpanded(f *Form, given formYAML, operands []string) {
	params := l.paramsOf(operands, f.Operands)
	l.define(f, given.Meaning, params)
	l.addRanges(f, given.RangesYAML)
	f.Expansion = f.Meaning
	pos := given.Meaning.Pos
	if given.Expansion.Given() {
		f.Expansion, pos = l.parse(given.Expansion, params, ""), given.Expansion.Pos
	}
	l.checkExpansion(f, f.Expansion, pos)
}

var libraryID = regexp.MustCompile(`^primitive(\.[a-z][a-z0-9_]*)+$`)

func (l *specLoader) addLibrary(e yamlx.Entry[libraryYAML]) {
	operand := l.Type(cmp.Or(e.Value.Type, U32))
	if !libraryID.MatchString(e.Key) || operand == nil || !operand.IsScalar() || operand.Register != U32 || len(e.Value.Params) == 0 || len(e.Value.Params) > 3 {
		l.faults.Add(e.Pos, fmt.Sprintf("`%s` is not a valid library op", e.Key), "give it an id like primitive.math.add and 1 to 3 params of a 32-bit number type")
		return
	}
	row := l.addRow(kind.Library, Named{Name: e.Key, Doc: e.Value.Doc, Since: l.now, Pos: e.Pos})
	row.Shape = Shape{Operands: e.Value.Params}
	f := l.addForm(row, "", e.Pos)
	f.Operands, f.Result = slices.Repeat([]string{operand.Name}, len(e.Value.Params)), operand.Name
	f.Vectors = l.vectors(f, e.Value.Vectors)
	l.later = append(l.later, func() { l.defineExpanded(f, formYAML{Meaning: e.Value.Meaning}, e.Value.Params) })
}

// addRoutine adds steps that several expansions share. Programs cannot call them.
func (l *specLoader) addRoutine(e yamlx.Entry[routineYAML]) {
	row := l.addRow(kind.Routine, l.declare("", e.Key, e.Value.Doc, e.Pos))
	row.Shape = Shape{Operands: e.Value.Params.Keys()}
	f := l.addForm(row, "", e.Pos)
	f.Result = cmp.Or(e.Value.Result, U32)
	for _, param := range e.Value.Params {
		f.Operands = append(f.Operands, param.Value)
	}
	isNumber := func(name string) bool {
		return l.valueType(name, e.Pos) && l.Type(name).IsScalar() && l.SortOf(name) != bv.Bool
	}
	if types := append(slices.Clone(f.Operands), f.Result); len(types) < 2 || len(types) > 4 || slices.ContainsFunc(types, func(name string) bool { return !isNumber(name) }) {
		l.faults.Add(e.Pos, fmt.Sprintf("`%s` is not a valid routine", e.Key), "give it 1 to 3 params and a result, each a scalar number")
		return
	}
	l.later = append(l.later, func() { l.defineExpanded(f, formYAML{Meaning: e.Value.Steps}, row.Shape.Operands) })
}
