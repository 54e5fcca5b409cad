package expand

import (
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// lazy is a value that is found on first use.
type lazy struct {
	started, finished bool
	value             value
}

// global is a top-level name other than a func or proc.
type global struct {
	lazy
	file     *file
	name     string
	decl     syntax.Decl
	imported *file
	// buffer is that of a buffer or a param, once it is listed.
	buffer *buffer
}

// once evaluates a top-level value in a frame of its own file.
func (x *expander) once(l *lazy, in *file, name string, at syntax.Pos, evaluate func() value) value {
	if !l.started {
		l.started = true
		outer := x.frame
		x.frame = &frame{file: in, site: x.pos(at), calls: outer.calls}
		l.value = evaluate()
		x.frame, l.finished = outer, true
	}
	if !l.finished {
		return x.fail(at, rule.None, source.Quote(name)+" depends on itself", "break the cycle")
	}
	return l.value.placed(at)
}

func (x *expander) global(g *global, at syntax.Pos) value {
	_, isParam := g.decl.(*syntax.Param)
	asBuffer, isBuffer := g.decl.(*syntax.Buffer)
	switch {
	case isParam && x.frame.pure:
		return x.fail(at, rule.Impure, "a func cannot see the param "+source.Quote(g.name), "pass it as an argument, or make the func a proc")
	case isBuffer && x.frame.sealed:
		return x.impure(at, "see the buffer "+source.Quote(g.name))
	case isParam && x.apart:
		return x.fail(at, rule.Mismatch, "a test has no host to give the param "+source.Quote(g.name), "let the procs that it calls take the value as an argument")
	case isBuffer && x.apart && asBuffer.Access.Host():
		return x.fail(at, rule.Mismatch, "a test has no host to give the buffer "+source.Quote(g.name),
			"declare one in the test, as in `private name [16]u32`, and let the procs that it calls take it as an argument")
	}
	if isParam && g.buffer != nil {
		g.buffer.idle = false
	}
	return x.once(&g.lazy, g.file, g.name, at, func() value {
		switch decl := g.decl.(type) {
		case *syntax.Const:
			x.here = x.pos(decl.Pos)
			return x.constDecl(decl)
		case *syntax.Buffer:
			x.here = x.pos(decl.Pos)
			return x.bufferDecl(g.buffer, decl)
		case *syntax.Param:
			return x.fail(decl.Pos, rule.Mismatch, "the param "+source.Quote(g.name)+" is used where a constant is needed", "make it a `define`")
		}
		x.failAt(x.frame.site, rule.NoVariable, source.Quote(g.name)+" is an imported file, not a value", "name something in it, as in `file.name`")
		return value{}
	})
}

func (x *expander) constDecl(decl *syntax.Const) value {
	v := x.constant(decl.Value, "the value of "+source.Quote(decl.Name.Text))
	if decl.Type != nil {
		v = x.fit(v, x.shapeOf(decl.Type), "the value")
	}
	if text, given := x.Defines[decl.Name.Text]; given && decl.Define {
		v = x.defined(decl, v, text)
	}
	if v.class == aggregate && v.array.name == "" {
		v.array.name = x.frame.file.prefix + decl.Name.Text
	}
	v.hold = named
	return v
}

// defined gives a `define` the caller's value, with the type of its default.
func (x *expander) defined(decl *syntax.Const, byDefault value, text string) value {
	expr, err := syntax.ParseExpr("", text)
	sign, negative := expr.(*syntax.Unary)
	if negative = negative && sign.Op.Unary == ir.Negate; negative {
		expr = sign.X
	}
	number, isNumber := expr.(*syntax.Number)
	takesFloat := byDefault.class == fractional || isFloat(byDefault.typ)
	if err != nil || !isNumber || number.Real != nil && !takesFloat || number.Type != "" && number.Type != byDefault.typ || byDefault.class == aggregate {
		return x.fail(decl.Pos, rule.Mismatch, source.Quote(text)+" is no value for "+source.Quote(decl.Name.Text),
			"give an integer, or a float, `true` or `false` where the default is one of those")
	}
	v := writtenNumber(number).placed(decl.Pos)
	if takesFloat {
		v = v.asFractional()
	}
	if negative {
		v = x.binary(ir.Sub, untypedValue(zero, decl.Pos), v, decl.Pos)
	}
	if byDefault.typ != "" {
		return x.convertUntyped(v, byDefault.typ)
	}
	return v
}

// constant evaluates an expression that must be known now: a scalar or a table.
func (x *expander) constant(e syntax.Expr, what string) value {
	start, height := len(x.out), len(x.live)
	v := x.expr(e)
	emitted := len(x.take(start)) > 0
	x.release(height)
	switch {
	case v.class == faulty:
		return v
	case !emitted && v.known:
		return v.unpinned()
	case !emitted && v.class == aggregate && v.array.table:
		return v
	case x.probing && v.class != aggregate:
		// It may rest on a parameter that each call gives a constant.
		return v
	}
	return x.fail(e.Place(), rule.Mismatch, what+" is not a constant", "use numbers, constants and the variables of unrolled loops, all of one type")
}

func (x *expander) constantAs(e syntax.Expr, t ir.Type, what string) value {
	return x.fit(x.constant(e, what), shape{element: t}, what)
}
