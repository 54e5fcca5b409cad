package syntax

// parameters follows the scopes of a body, to find which of its parameters it assigns to. A proc
// copies just those, so that the others can stay constants.
type parameters struct {
	// assigned has an entry for each parameter.
	assigned map[string]bool
	// hiders is a stack of the variables that hide a parameter, and hidden counts them by name.
	hiders []string
	hidden map[string]int
	// depth is 1 in the body's own scope, which the parameters share.
	depth int
}

// parameterScope is what the end of a scope restores.
type parameterScope struct{ hiders, depth int }

func parametersOf(f *Func) parameters {
	assigned := make(map[string]bool, len(f.Params))
	for _, param := range f.Params {
		assigned[param.Name.Text] = false
	}
	return parameters{assigned: assigned, hidden: map[string]int{}}
}

func (p *parameters) enter() parameterScope {
	outer := parameterScope{hiders: len(p.hiders), depth: p.depth}
	p.depth++
	return outer
}

func (p *parameters) leave(outer parameterScope) {
	for _, name := range p.hiders[outer.hiders:] {
		p.hidden[name]--
	}
	p.hiders, p.depth = p.hiders[:outer.hiders], outer.depth
}

func (p *parameters) has(name *Name) bool {
	_, found := p.assigned[name.Text]
	return found
}

// declare hides a parameter in an inner scope. In the body's own, `:=` assigns to it.
func (p *parameters) declare(names ...*Name) {
	for _, name := range names {
		if p.depth == 1 {
			p.assign(name)
		} else if p.has(name) {
			p.hiders = append(p.hiders, name.Text)
			p.hidden[name.Text]++
		}
	}
}

func (p *parameters) assign(name *Name) {
	if p.has(name) && p.hidden[name.Text] == 0 {
		p.assigned[name.Text] = true
	}
}
