package oracle

import "slices"

// function is a func or a proc, and a closure in Go.
type function struct {
	use     code
	pure    bool
	params  []symbol
	results []*valueType
	// work is the size of the body, with all that it calls.
	work int
}

// addCarry is a proc of the text form's prelude.
var addCarry = &function{use: code{"add_carry", "bits.Add32"}, pure: true, results: []*valueType{u32, u32}}

// functionDecl writes a func or a proc, which later code may then call.
func (g *generator) functionDecl(pure bool) code {
	name := word(g.uniqueName("f"))
	f := &function{use: name, pure: pure, results: []*valueType{g.singleType()}}
	draw, keyword := g.singleType, "func"
	if pure && g.chance(2) {
		g.rules["func of any types"]++
		draw = g.anyType
		f.results = []*valueType{draw(), draw()}[:1+g.IntN(2)]
	} else if !pure {
		draw, keyword = g.anyType, "proc"
		f.results = make([]*valueType, pick(g, []int{0, 1, 1, 1, 1, 2, 2}))
		for i := range f.results {
			f.results[i] = draw()
		}
	}
	g.context, g.work = context{function: f, copies: 1}, 0
	written := g.scoped(func() code {
		var params, body []code
		for range g.IntN(4) {
			param := g.parameter(draw())
			f.params = append(f.params, param)
			params = append(params, declaration(param))
			if param.borrowed && param.assignable {
				body = append(body, both("%s += %s", firstNumber(param.use, param.typ), number(1+g.IntN(100))))
			}
		}
		// Some bodies are a single return, whose results need no variables.
		body = append(body, g.statements(g.IntN(4), 2), g.returnStmt())
		results := make([]code, len(f.results))
		for i, t := range f.results {
			results[i] = t.code()
		}
		return differ(keyword+" %s(%s) (%s) {\n%s\n}", "%[1]s := func(%s) (%s) {\n%s\n}\n_ = %[1]s", name, list(params), list(results), lines(body...))
	})
	f.work = g.work
	g.functions = append(g.functions, f)
	return written
}

func (g *generator) parameter(t *valueType) symbol {
	param := variable(g.newName(), t)
	if t.isArray && !g.pure() {
		param.use.golang = "(*" + param.name + ")"
		param.borrowed, param.assignable = true, !g.chance(3)
	}
	g.declare(param)
	return param
}

func declaration(param symbol) code {
	if param.borrowed {
		return differ("%s %s", "%s *%s", word(param.name), param.typ.code())
	}
	return both("%s %s", word(param.name), param.typ.code())
}

func firstNumber(whole code, t *valueType) code {
	if t.parts == 0 {
		return whole
	}
	return firstNumber(partOf(whole, t, 0), t.partType(0))
}

func (g *generator) returnStmt() code {
	if g.function == nil {
		return word("return")
	}
	values := make([]code, len(g.function.results))
	for i, t := range g.function.results {
		values[i] = g.fitting(t, 2)
	}
	return both("return %s", list(values))
}

// callable draws a function that suits and may be called here.
func (g *generator) callable(suits func(*function) bool) (*function, bool) {
	choices := slices.DeleteFunc(slices.Clone(g.functions), func(f *function) bool {
		return !suits(f) || g.pure() && !f.pure || g.work+f.work*g.copies > mostWork
	})
	if len(choices) == 0 {
		return nil, false
	}
	return pick(g, choices), true
}

func (g *generator) call(f *function, depth int) code {
	if f == addCarry {
		return both("%s(%s, %s, %s&1)", f.use, g.fitting(u32, depth), g.fitting(u32, depth), g.expr(u32, depth))
	}
	g.work += f.work * g.copies
	args := make([]code, len(f.params))
	for i, param := range f.params {
		if param.borrowed {
			args[i] = g.arrayArgument(param, depth)
		} else {
			args[i] = g.fitting(param.typ, depth)
		}
	}
	return both("%s(%s)", f.use, list(args))
}

// arrayArgument lends an array that has a name or is in a buffer, or gives a value that nothing else can reach.
func (g *generator) arrayArgument(param symbol, depth int) code {
	if g.chance(3) {
		if result, applies := g.singleCall(wanted{param.typ, 1}); applies {
			return differ("%s", "fresh(%s)", result)
		}
	}
	if depth > 0 {
		if part, t, found := g.place(); found && t == param.typ {
			g.rules["lent place"]++
			return differ("%s", "&%s", part)
		}
	}
	lent, found := g.find(func(s symbol) bool { return s.typ == param.typ && (s.assignable || !param.assignable) })
	if found && !g.chance(8) {
		return differ("%s", "&%s", lent.use)
	}
	literal, _ := g.composite(wanted{param.typ, depth})
	return differ("%s", "fresh(%s)", literal)
}

func (g *generator) singleCall(w wanted) (code, bool) {
	f, found := g.callable(func(f *function) bool { return len(f.results) == 1 && f.results[0] == w.valueType })
	if !found || w.depth <= 0 {
		return code{}, false
	}
	return g.call(f, w.depth-1), true
}
