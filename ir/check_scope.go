package ir

import (
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
)

// variable is one declaration.
type variable struct {
	name string
	of   Type
	cell cell
	// counter marks a loop's variable.
	counter bool
	// hidden is the entry of scope.latest that this declaration replaced.
	hidden int
}

// scope is the stack of live variables.
type scope struct {
	live []variable
	// latest maps a name to its place in live, counted from 1.
	latest map[string]int
	// floor hides the caller's variables from an op.
	floor int
}

func (s *scope) find(name string) *variable {
	if place := s.latest[name]; place > s.floor {
		return &s.live[place-1]
	}
	return nil
}

// leave ends the variables declared since the stack had this height.
func (s *scope) leave(height int) {
	for i := len(s.live) - 1; i >= height; i-- {
		s.latest[s.live[i].name] = s.live[i].hidden
	}
	s.live = s.live[:height]
}

func (s *scope) names() []string {
	names := make([]string, 0, len(s.live)-s.floor)
	for _, v := range s.live[s.floor:] {
		names = append(names, v.name)
	}
	return names
}

func (c *checker) declare(v variable, at Pos) {
	c.checkName(v.name, "a variable", at)
	if v.hidden = c.scope.latest[v.name]; v.hidden > c.scope.floor {
		c.fault(at, rule.Shadowing, "variable "+source.Quote(v.name)+" is already declared", "choose another name, or assign to it")
		// Later uses may mean either declaration.
		if c.scope.live[v.hidden-1].of != v.of {
			v.of = faulty
		}
	}
	c.scope.live = append(c.scope.live, v)
	c.scope.latest[v.name] = len(c.scope.live)
}

// variable resolves a name. An undeclared one is faulty, and uniform.
func (c *checker) variable(name string, at Pos) variable {
	if v := c.scope.find(name); v != nil {
		return *v
	}
	c.fault(at, rule.NoVariable, "variable "+source.Quote(name)+" is not in scope", c.suggest(name, c.scope.names, "declare it before this use"))
	return variable{of: faulty}
}
