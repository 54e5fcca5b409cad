package read

import (
	"slices"
	"strconv"
	"strings"

	"github.com/isobyte/isobyte/internal/evidence/prove/model"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
)

// The binary operators, loosest first. WGSL allows only some of C's expressions, and reads them as C does.
var (
	cLevels  = []string{"||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %"}
	goLevels = []string{"||", "&&", "== != < <= > >=", "+ - | ^", "* / % << >> & &^"}
)

// precedence gives -1 for a token that is no binary operator.
func (f *frame) precedence(token string) int {
	levels := cLevels
	if f.Model.Syntax == model.Go {
		levels = goLevels
	}
	return slices.IndexFunc(levels, func(level string) bool { return token != "" && strings.Contains(" "+level+" ", " "+token+" ") })
}

func (f *frame) expression() value {
	first := f.operators(0)
	if f.Model.Syntax != model.C || !f.accept("?") {
		return first
	}
	cond := f.coerce(first, model.Bool)
	x := f.under(cond, f.expression)
	f.expect(":")
	y := f.under(term.Not(cond), f.expression)
	if x.Type != y.Type {
		x, y = f.balance(x, y)
	}
	return typed(x.Type, term.Ite(cond, x.term, f.coerce(y, x.Type)))
}

// under reads an operand that is evaluated only when cond holds.
func (f *frame) under(cond term.Term, read func() value) value {
	defer f.descend()()
	before := f.live
	if !f.Model.Eager {
		f.live = term.And(before, cond)
	}
	result := read()
	f.live = before
	return result
}

func (f *frame) operators(loosest int) value {
	left := f.unary()
	for level := f.precedence(f.peek()); level >= loosest; level = f.precedence(f.peek()) {
		right := func() value { return f.operators(level + 1) }
		switch operator := f.next(); operator {
		case "&&":
			first := f.coerce(left, model.Bool)
			left = typed(model.Bool, term.And(first, f.coerce(f.under(first, right), model.Bool)))
		case "||":
			first := f.coerce(left, model.Bool)
			left = typed(model.Bool, term.Or(first, f.coerce(f.under(term.Not(first), right), model.Bool)))
		default:
			left = f.binary(operator, left, right())
		}
	}
	return left
}

func (f *frame) binary(operator string, x, y value) value {
	switch shift := operator == "<<" || operator == ">>"; {
	case shift && y.Type == model.Untyped && x.Type != model.Untyped && y.pending == nil:
		y = f.convert(y, model.U32)
	case shift && x.Type == model.Untyped && y.Type != model.Untyped && f.Model.Syntax == model.Go:
		return value{Type: model.Untyped, pending: func(t model.Type) value {
			if t == model.Untyped {
				refuse("no model of a shifted constant that nothing gives a type")
			}
			return f.operate(operator, f.convert(x, t), y)
		}}
	case shift:
		x, y = f.promote(x), f.promote(y)
	default:
		x, y = f.balance(x, y)
	}
	return f.operate(operator, x, y)
}

// operate applies an operator whose operands have had their conversions.
func (f *frame) operate(operator string, args ...value) value {
	operation := f.choose(operator, args, false)
	return f.builtIn(operation, args)[0]
}

func (f *frame) unary() value {
	defer f.descend()()
	switch operator := f.peek(); {
	case f.accept("__extension__"):
		return f.unary()
	case f.accept("!"):
		return typed(model.Bool, term.Not(f.coerce(f.unary(), model.Bool)))
	case f.accept("-", "~", "^"):
		return f.operate(operator, f.promote(f.unary()))
	case f.accept("("):
		return f.bracketed()
	}
	return f.primary()
}

// bracketed reads what follows an opening bracket: a union's literal, a cast, or an expression.
func (f *frame) bracketed() value {
	if members := f.union(); members != nil {
		return f.reinterpret(members)
	}
	start := f.at
	if t, ok := f.typeName(); ok && f.Model.Syntax == model.C && f.accept(")") {
		return f.convert(f.unary(), t)
	}
	f.at = start
	inner := f.expression()
	f.expect(")")
	return inner
}

func (f *frame) primary() value {
	token := f.peek()
	if parts := numberPattern.FindStringSubmatch(token); parts != nil {
		f.at++
		return f.number(parts[1], strings.ToLower(parts[2]))
	}
	if v := f.lookUp(token); v != nil {
		f.at++
		return f.load(token, v, f.live)
	}
	if f.acceptZero() {
		return typed(model.U32, term.Const(32, 0))
	}
	if f.accept("true", "false") {
		return typed(model.Bool, map[string]term.Term{"true": term.True, "false": term.False}[token])
	}
	if t, ok := f.castName(); ok {
		f.expect("(")
		operand := f.expression()
		f.expect(")")
		return f.convert(operand, t)
	}
	results := f.results()
	if len(results) != 1 {
		refuse("`%s` does not give one value", token)
	}
	return results[0]
}

// acceptZero takes one of the model's zeros, if one comes next.
func (f *frame) acceptZero() bool {
	ahead := f.tokens[f.at:]
	for _, zero := range f.Model.Zeros {
		tokens := tokenize(zero, f.Model.Syntax)
		if len(tokens) <= len(ahead) && slices.Equal(tokens, ahead[:len(tokens)]) {
			f.at += len(tokens)
			return true
		}
	}
	return false
}

// castName takes the start of a cast that looks like a call, if one comes next.
func (f *frame) castName() (model.Type, bool) {
	if !f.accept("static_cast") {
		return f.typeName()
	}
	f.expect("<")
	t := f.needType()
	f.expect(">")
	return t, true
}

// number gives a literal the first type that its spelling allows and that holds it.
func (f *frame) number(digits, suffix string) value {
	like, err := strconv.ParseUint(digits, 0, 64)
	bits, radix := term.Const(64, like), len(digits) > 1 && digits[0] == '0'
	if onlyMark.MatchString(digits) {
		var operand Operand
		operand, radix = f.marked([]rune(digits)[0])
		like, bits = *operand.Literal, operand.Value
	} else if err != nil {
		refuse("no model of the number `%s`", digits)
	}
	types := f.Model.Literals["N"+suffix]
	if other := f.Model.Literals["0xN"+suffix]; radix && other != nil {
		types = other
	}
	for _, t := range types {
		if t.Holds(like) {
			return typed(t, term.Resize(bits, t.Bits))
		}
	}
	refuse("no model of the literal `%d%s`", like, suffix)
	return value{}
}
