package tables

import (
	"fmt"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables/bv"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// conversion gives the casts between all scalar types of some formats.
type conversion struct {
	from, to []string
	formYAML
	pos source.Pos
}

// formatName is how a conversion names the types of a kind and a width, as in signed64.
func formatName(t *Type) string { return fmt.Sprint(t.Kind, t.Bits) }

func (l *specLoader) addCastForm(from, to *Type, pos source.Pos) *Form {
	row := l.Row(kind.Cast, from.Name)
	if row == nil {
		row = l.addRow(kind.Cast, Named{Name: from.Name, Since: l.now, Pos: pos})
		row.Shape = Shape{Operands: []string{"a"}, Result: ValueResult}
	}
	f := l.addForm(row, to.Name, pos)
	f.Operands, f.Result, f.Wide, f.Feature = []string{from.Name}, to.Name, l.needsWide(from.Name, to.Name), f.Name
	return f
}

// addCasts reads casts that are given word by word.
func (l *specLoader) addCasts(e yamlx.Entry[yamlx.Map[castYAML]]) {
	if !l.valueType(e.Key, e.Pos) {
		return
	}
	from := l.Type(e.Key)
	var params []bv.Param
	for i := range from.Words() {
		params = append(params, bv.Param{Name: fmt.Sprint("a", i), Sort: bv.Word})
	}
	for _, targets := range e.Value {
		for to := range strings.FieldsSeq(targets.Key) {
			if !l.valueType(to, targets.Pos) {
				continue
			}
			f := l.addCastForm(from, l.Type(to), targets.Pos)
			f.Vectors = l.vectors(f, targets.Value.Vectors)
			l.later = append(l.later, func() { l.defineCast(f, targets.Value.Meaning, params) })
		}
	}
}

func (l *specLoader) defineCast(f *Form, words []yamlx.Text, params []bv.Param) {
	if want := int(l.Type(f.Result).Words()); len(words) != want {
		l.faults.Add(f.Pos, fmt.Sprintf("the meaning of `%s` has %d words", f.Name, len(words)), fmt.Sprintf("list %d", want))
	}
	for _, text := range words {
		word := l.parse(text, params, "")
		if word != nil && ((word.Result.Sort == bv.Bool) != (l.SortOf(f.Result) == bv.Bool) || word.Result.Sort == bv.Wide) {
			l.faults.Add(text.Pos, fmt.Sprintf("a word of `%s` is %s", f.Name, word.Result.Sort), "give a truth value for Bool, else 32 bits")
		}
		l.checkExpansion(f, word, text.Pos)
		f.Words, f.Texts = append(f.Words, word), append(f.Texts, text.Value)
	}
}

func (l *specLoader) addConversions(e yamlx.Entry[yamlx.Map[formYAML]]) {
	var known []string
	for of, widths := range carried {
		for _, bits := range widths {
			known = append(known, fmt.Sprint(of, bits))
		}
	}
	slices.Sort(known)
	for _, targets := range e.Value {
		c := conversion{strings.Fields(e.Key), strings.Fields(targets.Key), targets.Value, targets.Pos}
		for _, name := range slices.Concat(c.from, c.to) {
			if !slices.Contains(known, name) {
				l.faults.Add(c.pos, fmt.Sprintf("unknown kind and width `%s`", name), source.Suggest(name, known))
			}
		}
		l.conversions = append(l.conversions, c)
	}
}

// deriveCasts adds the casts that the version's types lack: between any two scalars, and then to a
// vector from its lane's type or from a vector of as many lanes.
func (l *specLoader) deriveCasts() {
	lacking := func(derive func(from, to *Type)) {
		for _, from := range l.Types {
			for _, to := range l.Types {
				isNew := from.Since == l.now || to.Since == l.now
				if isNew && from.HasValues() && to.HasValues() && l.Form("Cast."+from.Name+"."+to.Name) == nil {
					derive(from, to)
				}
			}
		}
	}
	lacking(l.deriveScalarCast)
	lacking(l.deriveVectorCast)
}

func (l *specLoader) deriveScalarCast(from, to *Type) {
	if !from.IsScalar() || !to.IsScalar() {
		return
	}
	at := slices.IndexFunc(l.conversions, func(c conversion) bool {
		return slices.Contains(c.from, formatName(from)) && slices.Contains(c.to, formatName(to))
	})
	if at < 0 {
		newer := from
		if to.Since == l.now {
			newer = to
		}
		l.faults.Add(newer.Pos, fmt.Sprintf("nothing casts %s to %s", from.Name, to.Name),
			fmt.Sprintf("add `%s: {%s: ...}` under `conversions:`", formatName(from), formatName(to)))
		return
	}
	c := l.conversions[at]
	f := l.addCastForm(from, to, c.pos)
	f.Vectors = l.vectors(f, c.Vectors)
	l.later = append(l.later, func() { l.defineExpanded(f, c.formYAML, f.Row.Shape.Operands) })
}

func (l *specLoader) deriveVectorCast(from, to *Type) {
	like := l.Form("Cast." + from.Lane.Name + "." + to.Lane.Name)
	if to.Lanes == 1 || from != to.Lane && from.Lanes != to.Lanes || like == nil {
		return
	}
	f := l.addCastForm(from, to, like.Pos)
	f.Like, f.Lanes = like, true
	f.Vectors = l.borrowVectors(f)
}
