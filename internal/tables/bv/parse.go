package bv

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"maps"
	"math"
	"strconv"
)

// Parse checks a function's text. A result that is only a constant is a Word.
func Parse(text string, params []Param, resolve Resolver) (*Func, error) {
	statements, err := parseStatements(text)
	if err != nil {
		return nil, err
	}
	c := checker{resolve: resolve, scope: map[string]binding{}}
	for _, param := range params {
		c.scope[param.Name] = binding{sort: param.Sort}
	}
	last := len(statements) - 1
	result, ok := statements[last].(*ast.ExprStmt)
	if !ok {
		return nil, errors.New("the last line is not a result expression")
	}
	f := &Func{Params: params, Body: c.statements(statements[:last])}
	f.Result = c.settled(c.expr(result.X))
	return f, c.err
}

func parseStatements(text string) ([]ast.Stmt, error) {
	parsed, err := parser.ParseExpr("func() {\n" + text + "\n}")
	if faults := (scanner.ErrorList{}); errors.As(err, &faults) {
		return nil, errors.New(faults[0].Msg)
	}
	literal, ok := parsed.(*ast.FuncLit)
	if !ok || len(literal.Body.List) == 0 {
		return nil, errors.New("expected statements and then a result")
	}
	return literal.Body.List, nil
}

type binding struct {
	sort       Sort
	definition *Stmt
}

// checker keeps the first fault and carries on with stand-ins, so its methods need no error results.
type checker struct {
	resolve Resolver
	scope   map[string]binding
	err     error
}

func (c *checker) fail(err error) *Expr {
	if c.err == nil {
		c.err = err
	}
	return &Expr{Op: Const}
}

func (c *checker) statements(list []ast.Stmt) []*Stmt {
	var body []*Stmt
	for _, statement := range list {
		switch s := statement.(type) {
		case *ast.AssignStmt:
			body = append(body, c.assignment(s))
		case *ast.RangeStmt:
			body = append(body, c.repeat(s))
		default:
			c.fail(errors.New("only :=, = and `for range N` can stand before the result"))
		}
	}
	return body
}

func (c *checker) assignment(s *ast.AssignStmt) *Stmt {
	name, ok := s.Lhs[0].(*ast.Ident)
	if !ok || len(s.Lhs) != 1 || len(s.Rhs) != 1 {
		return &Stmt{Value: c.fail(errors.New("an assignment takes one name and one value"))}
	}
	stmt := &Stmt{Name: name.Name, Value: c.settled(c.expr(s.Rhs[0]))}
	bound, exists := c.scope[name.Name]
	switch {
	case s.Tok == token.DEFINE && !exists:
		c.scope[name.Name] = binding{stmt.Value.Sort, stmt}
	case s.Tok == token.ASSIGN && bound.definition != nil && bound.sort == Word:
		stmt.Kind, bound.definition.Mutable = Assign, true
		c.want(stmt.Value, Word)
	default:
		c.fail(fmt.Errorf("`%s %s` needs a new name for :=, or a 32-bit local for =", name.Name, s.Tok))
	}
	return stmt
}

func (c *checker) repeat(s *ast.RangeStmt) *Stmt {
	count := c.expr(s.X)
	if s.Key != nil || count.Op != Const || count.Value > 1024 {
		c.fail(errors.New("a loop is written `for range N`, with N at most 1024"))
	}
	outer := maps.Clone(c.scope)
	defer func() { c.scope = outer }()
	return &Stmt{Kind: Repeat, Count: uint32(count.Value), Body: c.statements(s.Body.List)}
}

func (c *checker) expr(node ast.Expr) *Expr {
	switch n := node.(type) {
	case *ast.ParenExpr:
		return c.expr(n.X)
	case *ast.BasicLit:
		value, err := strconv.ParseUint(n.Value, 0, 64)
		if err != nil {
			return c.fail(fmt.Errorf("`%s` is not a 64-bit whole number", n.Value))
		}
		return &Expr{Op: Const, Value: value}
	case *ast.Ident:
		if bound, ok := c.scope[n.Name]; ok {
			return &Expr{Op: Name, Name: n.Name, Sort: bound.sort}
		}
		return c.fail(fmt.Errorf("`%s` is not defined", n.Name))
	case *ast.UnaryExpr:
		if op, ok := map[token.Token]Op{token.SUB: Negate, token.XOR: Complement, token.NOT: Not}[n.Op]; ok {
			return c.apply(op, c.expr(n.X))
		}
	case *ast.BinaryExpr:
		if n.Op == token.AND_NOT {
			return c.apply(And, c.expr(n.X), c.apply(Complement, c.expr(n.Y)))
		}
		return c.apply(Op(n.Op.String()), c.expr(n.X), c.expr(n.Y))
	case *ast.CallExpr:
		return c.call(n)
	}
	return c.fail(fmt.Errorf("`%s` is not part of the language", types.ExprString(node)))
}

func (c *checker) call(n *ast.CallExpr) *Expr {
	name := types.ExprString(n.Fun)
	args := make([]*Expr, len(n.Args))
	for i, arg := range n.Args {
		args[i] = c.expr(arg)
	}
	if _, builtIn := signatures[Op(name)]; builtIn {
		return c.apply(Op(name), args...)
	}
	if len(args) > 0 && c.resolve != nil {
		if callee, ok := c.resolve(name, args[0]); ok && len(callee.Params) == len(args) {
			for i, arg := range args {
				c.want(arg, callee.Params[i])
			}
			return &Expr{Op: Call, Name: callee.Form, Sort: callee.Result, Args: args}
		}
	}
	return c.fail(fmt.Errorf("no built-in or row `%s` takes these %d arguments", name, len(args)))
}

// generic stands, in a signature, for the one width that those operands share.
const generic = Untyped

// signatures lists each operation's operands, then its result.
var signatures = func() map[Op][]Sort {
	all := map[Op][]Sort{
		Not: {Bool, Bool}, Both: {Bool, Bool, Bool}, Either: {Bool, Bool, Bool},
		Ite: {Bool, generic, generic, generic}, Bit: {Bool, Word},
		Lo: {Wide, Word}, Hi: {Wide, Word}, Join: {Word, Word, Wide},
	}
	share := func(signature []Sort, ops ...Op) {
		for _, op := range ops {
			all[op] = signature
		}
	}
	share([]Sort{generic, generic, generic}, Add, Sub, Mul, Div, Rem, And, Or, Xor, Sdiv, Srem, Mulhi)
	share([]Sort{generic, Word, generic}, Shl, Shr, Sar)
	share([]Sort{generic, generic, Bool}, Eq, Ne, Lt, Le, Gt, Ge, Slt)
	share([]Sort{generic, generic}, Negate, Complement, Reverse)
	share([]Sort{generic, Word}, Popcount, Clz, Ctz)
	share([]Sort{Word, Word}, Fsqrt, Ffloor, Fceil, Ftrunc, Fnearest)
	share([]Sort{Word, Word, Word}, Fadd, Fmul, Fdiv)
	share([]Sort{Word, Word, Word, Word}, Ffma)
	share([]Sort{Word, Word, Bool}, Feq, Flt)
	share([]Sort{Wide, Word}, Utof, Stof)
	share([]Sort{Word, Wide}, Ftou, Ftos)
	return all
}()

func (c *checker) apply(op Op, args ...*Expr) *Expr {
	signature := signatures[op]
	if len(args) != len(signature)-1 {
		return c.fail(fmt.Errorf("`%s` does not take %d operands", op, len(args)))
	}
	width := Word
	for i, arg := range args {
		if signature[i] == generic && arg.Sort == Wide {
			width = Wide
		}
	}
	resolved := func(sort Sort) Sort {
		if sort == generic {
			return width
		}
		return sort
	}
	for i, arg := range args {
		c.want(arg, resolved(signature[i]))
	}
	return &Expr{Op: op, Sort: resolved(signature[len(args)]), Args: args}
}

func (c *checker) want(e *Expr, sort Sort) {
	if e.Sort == Untyped && (sort == Wide || sort == Word && e.Value <= math.MaxUint32) {
		e.Sort = sort
	}
	if e.Sort != sort {
		c.fail(fmt.Errorf("found %s where %s is needed", e.Sort, sort))
	}
}

func (c *checker) settled(e *Expr) *Expr {
	if e.Sort == Untyped {
		c.want(e, Word)
	}
	return e
}
