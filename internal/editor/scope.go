package editor

import (
	"github.com/isobyte/isobyte/internal/language/syntax"
)

// scope is what the declarations around a place let it see.
type scope struct {
	doc *Document
	at  syntax.Pos
	// owner is the declaration around the place, or nil.
	owner  syntax.Decl
	inBody bool
	// locals has the innermost last. own holds those of the innermost scope, by name.
	locals []symbol
	own    map[string]bool
	// statements declare the locals, scope by scope.
	statements [][]syntax.Stmt
	// declaring is the symbol whose declared name starts at the place, if any.
	declaring *symbol
}

func scopeAt(d *Document, at syntax.Pos) *scope {
	s := &scope{doc: d, at: at}
	s.open()
	for _, decl := range d.outline().Decls {
		if s.holds(decl) {
			s.owner = decl
		}
	}
	s.notice(d.declared(s.owner))
	switch owner := s.owner.(type) {
	case *syntax.Func:
		for _, name := range owner.TypeParams {
			s.add(d.part(name, Type, "type parameter", nil))
		}
		for _, param := range owner.Params {
			kind := Variable
			if param.Type.Func {
				kind = Function
			}
			s.add(d.part(param.Name, kind, "parameter", param.Type))
		}
		s.body(owner.Body)
	case *syntax.Kernel:
		s.body(owner.Body)
	case *syntax.Test:
		s.body(owner.Body)
	case *syntax.Pipeline:
		s.body(owner.Body)
	case *syntax.Struct:
		s.notice(d.fields(owner))
	case *syntax.Broken:
		s.enter(owner)
	}
	return s
}

func (s *scope) holds(n syntax.Node) bool {
	return !precedes(s.at, n.Place()) && !precedes(s.doc.outline().End(n), s.at)
}

func (s *scope) inside(b *syntax.Block) bool { return b != nil && s.holds(b) && s.at != b.Pos }

func (s *scope) open() {
	s.statements, s.own = append(s.statements, nil), map[string]bool{}
}

// notice sets declaring if the place is at the name of one of some symbols.
func (s *scope) notice(symbols []symbol) {
	if declared := s.namedHere(symbols); declared != nil {
		s.declaring = declared
	}
}

func (s *scope) namedHere(symbols []symbol) *symbol {
	return find(symbols, func(declared symbol) bool { return declared.at == s.at })
}

// add declares names. As `:=` does, it leaves alone those that the innermost scope has.
func (s *scope) add(symbols ...symbol) {
	for _, local := range symbols {
		if local.local = true; !s.own[local.name] && local.name != "_" {
			s.own[local.name], s.locals = true, append(s.locals, local)
			s.notice([]symbol{local})
		}
	}
}

func (s *scope) declare(stmt syntax.Stmt, symbols ...symbol) {
	if len(symbols) > 0 {
		innermost := &s.statements[len(s.statements)-1]
		*innermost = append(*innermost, stmt)
		s.add(symbols...)
	}
}

// body reads a block that shares its scope with the parameters.
func (s *scope) body(b *syntax.Block) {
	if s.inside(b) {
		s.inBody = true
		s.list(b.List...)
	}
}

func (s *scope) block(b *syntax.Block) {
	if s.inside(b) {
		s.open()
		s.body(b)
	}
}

// list declares what the statements before the place do, and enters the one that holds it.
func (s *scope) list(list ...syntax.Stmt) {
	for i, stmt := range list {
		if precedes(s.at, stmt.Place()) {
			return
		}
		symbols := s.doc.declared(stmt)
		isLast := i+1 == len(list) || precedes(s.at, list[i+1].Place())
		if isLast && s.holds(stmt) && s.namedHere(symbols) == nil {
			s.enter(stmt)
			return
		}
		s.declare(stmt, symbols...)
	}
}

// header declares the first statement of an `if` or a `switch`, unless the place is in its values.
func (s *scope) header(init syntax.Stmt) {
	s.open()
	if init == nil {
		return
	}
	if symbols := s.doc.declared(init); precedes(s.doc.outline().End(init), s.at) || s.namedHere(symbols) != nil {
		s.declare(init, symbols...)
	}
}

func (s *scope) enter(stmt syntax.Stmt) {
	switch stmt := stmt.(type) {
	case *syntax.Block:
		s.block(stmt)
	case *syntax.While:
		s.block(stmt.Body)
	case *syntax.For:
		if s.inside(stmt.Body) || stmt.Var.Pos == s.at {
			s.open()
			s.declare(stmt, s.doc.part(stmt.Var, Variable, "loop variable", nil))
			s.block(stmt.Body)
		}
	case *syntax.If:
		for _, arm := range stmt.Arms {
			if !precedes(s.at, arm.Pos) {
				s.header(arm.Init)
				s.block(arm.Then)
			}
		}
		s.block(stmt.Else)
	case *syntax.Switch:
		s.header(stmt.Init)
		s.clause(stmt)
	case *syntax.Broken:
		if s.inside(stmt.Body) {
			var inner []symbol
			for _, name := range stmt.Inner {
				inner = append(inner, s.doc.part(name, Variable, "var", nil))
			}
			s.open()
			s.declare(&syntax.Broken{Names: stmt.Inner}, inner...)
			s.block(stmt.Body)
		}
	}
}

func (s *scope) clause(stmt *syntax.Switch) {
	var last *syntax.Case
	for _, clause := range append([]*syntax.Case{stmt.Default}, stmt.Cases...) {
		if clause != nil && !precedes(s.at, clause.Pos) && (last == nil || precedes(last.Pos, clause.Pos)) {
			last = clause
		}
	}
	if last != nil {
		s.open()
		s.list(last.Body.List...)
	}
}
