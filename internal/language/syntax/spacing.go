package syntax

// Spacing is what the grammar knows of the white space around a token.
type Spacing uint8

const (
	// Attached follows the token before it with no space, like the bracket of a call or an index.
	Attached Spacing = iota + 1
	// Tight is a binary operator with no space on either side.
	Tight
	// OpensList is the brace of a literal whose type is left out.
	OpensList
	// StartsClause is the `case` or `default` of a switch, or a comment that lines up with it.
	StartsClause
	// FieldType starts the type of a struct's field.
	FieldType
)

// Layout parses a file for the formatter, and gives the spacing of the tokens that have one.
func Layout(name, text string, budget *Budget) (map[Pos]Spacing, error) {
	p := newParser(name, text, budget)
	p.spacing = map[Pos]Spacing{}
	_, err := p.wholeFile()
	return p.spacing, err
}

func (p *parser) space(at Pos, spacing Spacing) {
	if p.spacing != nil {
		p.spacing[at] = spacing
	}
}

func (p *parser) attach() { p.space(p.token.Pos, Attached) }

// spaced decides the spacing of an outermost expression.
func (p *parser) spaced(e Expr, compact bool) Expr {
	if p.spacing != nil && p.operands == 0 {
		p.spaceOperators(e, UnaryLevel, compact)
	}
	return e
}

// spaceOperators shows precedence much as gofmt does. An arithmetic operator is tight where one that
// binds less stands around it with no parentheses between, and anywhere in an index or a range.
func (p *parser) spaceOperators(e Expr, around int, compact bool) {
	switch e := e.(type) {
	case *Binary:
		if e.Op.Level >= SumLevel && (compact || around < e.Op.Level) && !startsWithSign(e.Y) {
			p.space(e.Pos, Tight)
		}
		p.spaceOperators(e.X, min(around, e.Op.Level), compact)
		p.spaceOperators(e.Y, min(around, e.Op.Level), compact)
	case *Paren:
		p.spaceOperators(e.X, UnaryLevel, compact)
	case *Unary:
		p.spaceOperators(e.X, around, compact)
	case *Selector:
		p.spaceOperators(e.X, around, compact)
	case *Index:
		p.spaceOperators(e.X, around, compact)
		p.spaceOperators(e.Index, UnaryLevel, true)
	case *Call:
		for _, arg := range e.Args {
			p.spaceOperators(arg, UnaryLevel, compact)
		}
	case *Composite:
		for t := e.Type; t != nil; t = t.Item {
			p.spaceOperators(t.Len, UnaryLevel, true)
		}
		for _, element := range e.Elements {
			p.spaceOperators(element, UnaryLevel, compact)
		}
	}
}

func startsWithSign(e Expr) bool {
	if binary, ok := e.(*Binary); ok {
		return startsWithSign(binary.X)
	}
	_, isUnary := e.(*Unary)
	return isUnary
}
