package switches

import "github.com/isobyte/isobyte/generated/variant"

type (
	Stmt = variant.Stmt
	Let  = variant.Let
)

func reject(variant.Node) {}

func failure() error { return nil }

func sound(s Stmt, e variant.Expr, n variant.Node, other any) error {
	switch s := s.(type) {
	case *Let, *variant.Return:
	default:
		reject(s)
	}
	switch e.(type) {
	case *variant.Var:
	default:
		return failure()
	}
	switch n.(type) {
	case Stmt, *variant.Var:
	default:
		panic(n)
	}
	switch other.(type) {
	case int, variant.Type:
	}
	return nil
}

func missing(s Stmt, n variant.Node) {
	switch s.(type) { // want "misses Return\\."
	case *Let:
	default:
		reject(s)
	}
	switch any(n).(type) { // want "misses Return, Var\\."
	case *Let:
	default:
		reject(n)
	}
	switch s.(type) { // want "misses Return\\."
	case *Let:
	case variant.Node:
	default:
		reject(s)
	}
}

func lenient(e variant.Expr, strict bool) (err error) {
	switch e.(type) { // want "does not reject"
	case *variant.Var:
	}
	switch e.(type) { // want "does not reject"
	case *variant.Var:
	default:
	}
	switch e.(type) { // want "does not reject"
	case *variant.Var:
	default:
		if strict {
			reject(e)
		}
		return nil
	}
	switch e.(type) { // want "does not reject"
	case *variant.Var:
	default:
		return err
	}
	return nil
}
