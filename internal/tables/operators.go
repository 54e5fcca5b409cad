package tables

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables/bv"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

func (l *specLoader) addOperator(of kind.Kind, e yamlx.Entry[operatorYAML]) {
	given := e.Value
	row := l.Row(of, e.Key)
	if row == nil {
		row = l.addRow(of, l.declare("", e.Key, given.Doc, e.Pos))
		row.Symbol, row.right, row.result = given.Symbol, given.Right, given.Result
		row.Shape = Shape{Operands: []string{"a"}, Result: ValueResult}
		if of == kind.Binary {
			row.Shape.Operands = []string{"a", "b"}
		}
	} else if given.Doc+given.Symbol+given.Right+given.Result != "" {
		l.faults.Add(e.Pos, fmt.Sprintf("`%s` is already declared at %s", e.Key, row.Pos), "a later version may only add `types:`")
	}
	if len(given.Types) == 0 {
		l.faults.Add(e.Pos, fmt.Sprintf("`%s` has no operand types", e.Key), "add `types:`")
	}
	for _, typed := range given.Types {
		right, result := cmp.Or(row.right, typed.Key), cmp.Or(row.result, typed.Key)
		if !l.knownType(typed.Key, typed.Pos) || !l.knownType(right, e.Pos) || !l.knownType(result, e.Pos) {
			continue
		}
		f := l.addForm(row, typed.Key, typed.Pos)
		f.Operands, f.Result, f.Wide = []string{typed.Key, right}[:len(row.Shape.Operands)], result, typed.Key == U64
		f.Vectors = l.vectors(f, typed.Value.Vectors)
		l.later = append(l.later, func() { l.defineOperator(f, typed.Value) })
		l.later = append(l.later, func() { l.addRanges(f, typed.Value.RangesYAML) })
	}
}

func (l *specLoader) defineOperator(f *Form, given formYAML) {
	if like := cmp.Or(given.Like, given.Lanes); like != "" {
		f.Like, f.Lanes = l.Form(f.Row.Name+"."+like), given.Lanes != ""
		if like != U32 || f.Like == nil || f.Wide || f.Lanes == (l.Type(f.Variant).Words == 1) || given.Meaning.Given() {
			l.faults.Add(f.Pos, fmt.Sprintf("`%s` cannot borrow the meaning of %s", f.Name, like), "write `like: U32` for a 32-bit type, `lanes: U32` for a vector, or a meaning")
		}
		return
	}
	if !slices.Contains([]string{U32, I32, U64}, f.Variant) {
		l.faults.Add(f.Pos, fmt.Sprintf("`%s` cannot have a meaning of its own", f.Name), "write `lanes: U32`")
		return
	}
	params := paramsOf(f.Row.Shape.Operands, f.Operands)
	l.define(f, given.Meaning, params)
	if given.Expansion.Given() {
		f.Expansion = l.parse(given.Expansion, params, "")
		l.checkExpansion(f, f.Expansion, given.Expansion.Pos)
	} else if f.Wide {
		l.faults.Add(f.Pos, fmt.Sprintf("`%s` has no expansion, which targets without U64 need", f.Name), "add `expansion:`")
	}
	for _, law := range given.Laws {
		l.addLaw(f, law)
	}
}

func (l *specLoader) addCasts(e yamlx.Entry[yamlx.Map[castYAML]]) {
	if !l.knownType(e.Key, e.Pos) {
		return
	}
	row := l.Row(kind.Cast, e.Key)
	if row == nil {
		row = l.addRow(kind.Cast, Named{Name: e.Key, Since: l.now, Pos: e.Pos})
		row.Shape = Shape{Operands: []string{"a"}, Result: ValueResult}
	}
	var params []bv.Param
	for i := range l.Type(e.Key).Words {
		params = append(params, bv.Param{Name: fmt.Sprint("a", i), Sort: bv.Word})
	}
	for _, targets := range e.Value {
		for to := range strings.FieldsSeq(targets.Key) {
			if !l.knownType(to, targets.Pos) {
				continue
			}
			f := l.addForm(row, to, targets.Pos)
			f.Operands, f.Result, f.Wide = []string{e.Key}, to, e.Key == U64 || to == U64
			f.Feature, f.Vectors = f.Name, l.vectors(f, targets.Value.Vectors)
			l.later = append(l.later, func() { l.defineCast(f, targets.Value.Meaning, params) })
		}
	}
}

func (l *specLoader) defineCast(f *Form, words []yamlx.Text, params []bv.Param) {
	if want := int(l.Type(f.Result).Words); len(words) != want {
		l.faults.Add(f.Pos, fmt.Sprintf("the meaning of `%s` has %d words", f.Name, len(words)), fmt.Sprintf("list %d", want))
	}
	for _, text := range words {
		word := l.parse(text, params, "")
		if word != nil && ((word.Result.Sort == bv.Bool) != (f.Result == Bool) || word.Result.Sort == bv.Wide) {
			l.faults.Add(text.Pos, fmt.Sprintf("a word of `%s` is %s", f.Name, word.Result.Sort), "give a truth value for Bool, else 32 bits")
		}
		l.checkExpansion(f, word, text.Pos)
		f.Words, f.Texts = append(f.Words, word), append(f.Texts, text.Value)
	}
}

func (l *specLoader) addAtomic(e yamlx.Entry[atomicYAML]) {
	row := l.addRow(kind.Atomic, l.declare("Atomic", e.Key, e.Value.Doc, e.Pos))
	row.Shape = Shape{Operands: []string{"index", "value"}, Result: ValueResult, Memory: true}
	inputs := []string{"old", "value"}
	if e.Value.Compares {
		row.Shape.Operands, inputs = append(row.Shape.Operands, "expected"), append(inputs, "expected")
	}
	// The forms wait for all versions, since a later one may allow atomics on more memory.
	l.later = append(l.later, func() {
		for _, access := range l.Accesses {
			if access.AtomicsSince == "" {
				continue
			}
			f := l.addForm(row, access.Name, e.Pos)
			if !f.Since.Includes(access.AtomicsSince) {
				f.Since, f.Feature = access.AtomicsSince, "Atomic."+access.Name
			}
			f.Operands, f.Result = slices.Repeat([]string{U32}, len(inputs)), U32
			f.Vectors = l.vectors(f, e.Value.Vectors)
			l.define(f, e.Value.Meaning, paramsOf(inputs, f.Operands))
		}
	})
}

var libraryID = regexp.MustCompile(`^primitive(\.[a-z][a-z0-9_]*)+$`)

func (l *specLoader) addLibrary(e yamlx.Entry[libraryYAML]) {
	operand := cmp.Or(e.Value.Type, U32)
	if !libraryID.MatchString(e.Key) || operand != U32 && operand != I32 || len(e.Value.Params) == 0 || len(e.Value.Params) > 3 {
		l.faults.Add(e.Pos, fmt.Sprintf("`%s` is not a valid library op", e.Key), "give it an id like primitive.math.add and 1 to 3 params of U32 or I32")
		return
	}
	row := l.addRow(kind.Library, Named{Name: e.Key, Doc: e.Value.Doc, Since: l.now, Pos: e.Pos})
	row.Shape = Shape{Operands: e.Value.Params}
	f := l.addForm(row, "", e.Pos)
	f.Operands, f.Result = slices.Repeat([]string{operand}, len(e.Value.Params)), operand
	f.Vectors = l.vectors(f, e.Value.Vectors)
	l.later = append(l.later, func() {
		l.define(f, e.Value.Meaning, paramsOf(e.Value.Params, f.Operands))
		f.Expansion = f.Meaning
		l.checkExpansion(f, f.Expansion, e.Value.Meaning.Pos)
	})
}

func (l *specLoader) vectors(f *Form, given [][]ValueYAML) (vectors []Vector) {
	if len(given) == 0 {
		l.faults.Add(f.Pos, fmt.Sprintf("`%s` has no test vectors", f.Name), "add `vectors:`, each with the operands and then the result")
	}
	types := append(slices.Clone(f.Operands), f.Result)
	for _, values := range given {
		if len(values) != len(types) {
			l.faults.Add(f.Pos, fmt.Sprintf("a vector of `%s` has %d values", f.Name, len(values)), fmt.Sprintf("write %d operands and the result", len(f.Operands)))
			continue
		}
		vector := Vector{Pos: values[0].pos}
		for i, value := range values {
			l.checkFits(value.words, types[i], value.pos)
			vector.Values = append(vector.Values, value.words)
		}
		vectors = append(vectors, vector)
	}
	return vectors
}

func (l *specLoader) checkFits(words [4]uint32, typeName string, pos source.Pos) {
	if t := l.Type(typeName); t != nil && slices.ContainsFunc(words[min(t.Words, 4):], func(word uint32) bool { return word != 0 }) {
		l.faults.Add(pos, "a value is out of range for "+typeName, "write one that fits")
	}
}
