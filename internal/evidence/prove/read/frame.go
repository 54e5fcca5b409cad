package read

import (
	"fmt"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/evidence/prove/model"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
)

// frame runs a row or one call of a function, in a C-like language or Go. With no loops each token
// is met once, so it computes as it parses: both arms of a branch run, each under its condition.
type frame struct {
	*use
	cursor
	scopes []map[string]*variable
	// live is true for the operands with which control gets this far.
	live term.Term
	// generic binds a function's type parameters.
	generic map[string]model.Type
	// returned is nil outside a function.
	returned *variable
}

func (u *use) newFrame(tokens []string, live term.Term) *frame {
	opaque := u.declarations().opaque
	for _, token := range tokens {
		if opaque[token] || token[0] == '#' && !conditionalDirective.MatchString(token) {
			refuse("no model of the preprocessor, on which `%s` depends", strings.Fields(token)[0])
		}
	}
	return &frame{use: u, cursor: cursor{tokens: tokens}, scopes: []map[string]*variable{{}}, live: live}
}

func (u *use) readSource() term.Term {
	f := u.newFrame(tokenize(u.text(), u.Model.Syntax), term.True)
	for _, operand := range u.Operands {
		t := u.registerType(operand.Value.Width(), operand.Float)
		f.scopes[0][nameOf(operand.Placeholder)] = &variable{value: typed(t, term.Resize(operand.Value, t.Bits)), set: term.True, fixed: true}
	}
	for f.peek() != "" {
		f.statement()
	}
	result := f.load(nameOf("r"), f.variable(nameOf("r")), term.True)
	if want := u.registerType(u.Width, u.Float); result.Type != want {
		refuse("the result has the type %s, and other rows take it as %s", result.Type, want)
	}
	truth := term.Resize(result.term, u.Width)
	u.hazard(term.Not(term.Eq(result.term, term.Resize(truth, result.Bits))), "the Bool is neither 1 nor 0")
	return truth
}

// registerType gives the type that the target names for a register. An integer may hold a Bool, as 1 or 0.
func (u *use) registerType(width int, float bool) model.Type {
	name := u.attribute("name", registerOf(width, float))
	t := u.wholeType(tokenize(name, model.C))
	if float && t != model.F32 {
		refuse("`%s` is no float of 32 bits", name)
	}
	if !float && width != term.Truth && t != (model.Type{Bits: width}) {
		refuse("`%s` is no unsigned type of %d bits", name, width)
	}
	return t
}

func (u *use) wholeType(tokens []string) model.Type {
	defer u.descend()()
	f := u.newFrame(tokens, term.True)
	t := f.needType()
	f.expect("")
	return t
}

var (
	// qualifiers and attributes change nothing that a function computes.
	qualifiers = []string{"const", "static", "inline", "constexpr", "in", "highp", "__device__", "__forceinline__", "__extension__"}
	attributes = []string{"__attribute__"}
)

func (f *frame) skipQualifiers() {
	for f.Model.Syntax == model.C && (slices.Contains(qualifiers, f.peek()) || slices.Contains(attributes, f.peek())) {
		if slices.Contains(attributes, f.next()) {
			f.group()
		}
	}
}

// typeName takes a type if one comes next.
func (f *frame) typeName() (model.Type, bool) {
	start := f.at
	f.skipQualifiers()
	if t, ok := f.generic[f.peek()]; ok {
		f.at++
		return t, true
	}
	if definition, ok := f.declarations().types[f.peek()]; ok {
		f.at++
		return f.wholeType(definition), true
	}
	for words := min(4, len(f.tokens)-f.at); words > 0; words-- {
		if t, ok := f.Model.Types[strings.Join(f.tokens[f.at:f.at+words], " ")]; ok {
			f.at += words
			return t, true
		}
	}
	f.at = start
	return model.Type{}, false
}

func (f *frame) needType() model.Type {
	t, ok := f.typeName()
	if !ok {
		f.skipQualifiers()
		refuse("no model of the type `%s`", f.peek())
	}
	return t
}

func (f *frame) lookUp(name string) *variable {
	for _, scope := range slices.Backward(f.scopes) {
		if v := scope[name]; v != nil {
			return v
		}
	}
	return nil
}

func (f *frame) variable(name string) *variable {
	v := f.lookUp(name)
	if v == nil {
		refuse("no model of `%s`", name)
	}
	return v
}

func (f *frame) declare(name string, t model.Type) *variable {
	scope := f.scopes[len(f.scopes)-1]
	if t == model.Untyped || scope[name] != nil {
		refuse("`%s` is declared twice, or with no type", name)
	}
	scope[name] = unset(t)
	return scope[name]
}

// convert is a cast.
func (f *frame) convert(v value, to model.Type) value {
	if f.Model.Syntax == model.Go && (v.Type == model.Bool) != (to == model.Bool) {
		refuse("the language does not convert %s to %s", v.Type, to)
	}
	if v.pending != nil {
		return v.pending(to)
	}
	if v.Float || to.Float {
		return f.convertFloat(v, to)
	}
	converted := typed(to, v.Convert(v.term, to))
	if v.Type == model.Untyped && to != model.Bool {
		changed := term.Not(term.Eq(to.Convert(converted.term, v.Type), v.term))
		f.hazard(changed, "a constant does not fit in "+to.String())
	}
	return converted
}

func (f *frame) convertFloat(v value, to model.Type) value {
	if !v.ConvertsFloat(to) {
		refuse("no model of a conversion from %s to %s", v.Type, to)
	}
	f.need(v.Type)
	f.need(to)
	converted, undefined := v.ConvertFloat(v.term, to)
	f.hazard(term.And(f.live, undefined), fmt.Sprintf("a conversion from %s to %s is out of range", v.Type, to))
	if v.Float {
		converted = f.computed(to, converted, v.term)
	}
	return typed(to, converted)
}

// converts reports whether a value takes another type without a cast.
func (f *frame) converts(from, to model.Type) bool {
	return from == to || f.Model.Promotes || from == model.Untyped && to != model.Bool
}

// coerce is an implicit conversion.
func (f *frame) coerce(v value, to model.Type) term.Term {
	if !f.converts(v.Type, to) {
		refuse("the language does not take %s as %s", v.Type, to)
	}
	return f.convert(v, to).term
}

// promote is C's integer promotion. No modelled type but bool is narrower than int.
func (f *frame) promote(v value) value {
	if f.Model.Promotes && v.Type == model.Bool {
		return f.convert(v, model.I32)
	}
	return v
}

// balance makes C's usual arithmetic conversions.
func (f *frame) balance(x, y value) (value, value) {
	if !f.Model.Promotes {
		return x, y
	}
	x, y = f.promote(x), f.promote(y)
	common := x.Type
	switch {
	case x.Float && !y.Float:
	case y.Float && !x.Float, y.Bits > x.Bits, y.Bits == x.Bits && !y.Signed:
		common = y.Type
	}
	return f.convert(x, common), f.convert(y, common)
}
