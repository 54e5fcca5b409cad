package term

import "github.com/isobyte/isobyte/internal/tables/bv"

// Lifter turns functions of the bit-vector language into terms.
type Lifter struct {
	// Step, when set, may give the value of an expression from those of its operands. It must for a call.
	Step func(e *bv.Expr, args []Term) (Term, bool)
	// Loop, when set, stands in for unrolling. pass runs the body once, on the names that it is given.
	Loop func(loop *bv.Stmt, names map[string]Term, pass func(map[string]Term))
}

// Lift gives the result of f for these arguments.
func (l Lifter) Lift(f *bv.Func, args ...Term) Term {
	names := map[string]Term{}
	for i, param := range f.Params {
		names[param.Name] = args[i]
	}
	l.run(f.Body, names)
	return l.expr(f.Result, names)
}

// WidthOf gives the width of a sort's terms.
func WidthOf(sort bv.Sort) int {
	if sort == bv.Bool {
		return Truth
	}
	return sort.Bits()
}

// Params gives a variable for each parameter of f.
func Params(f *bv.Func) (variables []Term) {
	for _, param := range f.Params {
		variables = append(variables, Var(param.Name, WidthOf(param.Sort)))
	}
	return variables
}

func (l Lifter) run(body []*bv.Stmt, names map[string]Term) {
	for _, stmt := range body {
		switch {
		case stmt.Kind != bv.Repeat:
			names[stmt.Name] = l.expr(stmt.Value, names)
		case l.Loop != nil:
			l.Loop(stmt, names, func(names map[string]Term) { l.run(stmt.Body, names) })
		default:
			for range stmt.Count {
				l.run(stmt.Body, names)
			}
		}
	}
}

func (l Lifter) expr(e *bv.Expr, names map[string]Term) Term {
	switch e.Op {
	case bv.Const:
		return Const(WidthOf(e.Sort), e.Value)
	case bv.Name:
		return names[e.Name]
	}
	args := make([]Term, len(e.Args))
	for i, arg := range e.Args {
		args[i] = l.expr(arg, names)
	}
	if l.Step != nil {
		if result, ok := l.Step(e, args); ok {
			return result
		}
	}
	return builtIn(e.Op, args)
}

var counterparts = map[bv.Op]Op{
	bv.Add: OpAdd, bv.Sub: OpSub, bv.Mul: OpMul, bv.Div: OpDiv, bv.Rem: OpRem,
	bv.And: OpAnd, bv.Or: OpOr, bv.Xor: OpXor, bv.Complement: OpNot, bv.Reverse: OpReverse,
	bv.Both: OpAnd, bv.Either: OpOr, bv.Not: OpNot, bv.Shl: OpShl, bv.Shr: OpShr, bv.Sar: OpSar,
	bv.Popcount: OpPopcount, bv.Clz: OpClz, bv.Ctz: OpCtz,
}

func builtIn(op bv.Op, args []Term) Term {
	x, y := args[0], args[len(args)-1]
	switch op {
	case bv.Shl, bv.Shr, bv.Sar:
		return Apply(counterparts[op], x, Resize(y, x.Width()))
	case bv.Popcount, bv.Clz, bv.Ctz:
		return Resize(Apply(counterparts[op], x), 32)
	case bv.Eq, bv.Ne, bv.Lt, bv.Le, bv.Gt, bv.Ge, bv.Slt:
		return compare(op, x, y)
	case bv.Negate:
		return Negate(x)
	case bv.Ite:
		return Ite(x, args[1], y)
	case bv.Bit, bv.Lo:
		return Resize(x, 32)
	case bv.Hi:
		return High(x)
	case bv.Join:
		return Join(x, y)
	case bv.Mulhi:
		return High(Apply(OpMul, Resize(x, 2*x.Width()), Resize(y, 2*x.Width())))
	case bv.Sdiv:
		return negateIf(Apply(OpXor, Negative(x), Negative(y)), Apply(OpDiv, magnitude(x), magnitude(y)))
	case bv.Srem:
		return negateIf(Negative(x), Apply(OpRem, magnitude(x), magnitude(y)))
	}
	if width, ok := singleWidths[Op(op)]; ok {
		return Float(Op(op), width, args...)
	}
	counterpart, ok := counterparts[op]
	if !ok {
		panic("term: no counterpart of " + op)
	}
	return Apply(counterpart, args...)
}

func compare(op bv.Op, x, y Term) Term {
	switch op {
	case bv.Eq:
		return Eq(x, y)
	case bv.Ne:
		return Not(Eq(x, y))
	case bv.Lt:
		return Less(x, y)
	case bv.Le:
		return Not(Less(y, x))
	case bv.Gt:
		return Less(y, x)
	case bv.Ge:
		return Not(Less(x, y))
	}
	return Ite(Eq(Negative(x), Negative(y)), Less(x, y), Negative(x))
}

func negateIf(cond, x Term) Term { return Ite(cond, Negate(x), x) }

func magnitude(x Term) Term { return negateIf(Negative(x), x) }
