package syntax

// lookahead reads the tokens after the parser's, without moving it.
type lookahead struct {
	lexer
	Token
}

// ahead starts at the token after the parser's own.
func (p *parser) ahead() *lookahead {
	l := &lookahead{lexer: p.lexer}
	l.report = func(Pos, string, string) {}
	l.next()
	return l
}

func (l *lookahead) next() {
	for l.scan(&l.Token); l.Kind == Comment; {
		l.scan(&l.Token)
	}
}

// atWord reports whether a statement starts with a word in its special sense. The word is not
// reserved, so it is a name wherever it starts an assignment or a call that stands alone.
func (p *parser) atWord(word string) bool {
	if !p.is(word) {
		return false
	}
	l, called := p.ahead(), false
	for l.Text == "(" || l.Text == "[" || l.Text == "." {
		called = l.Text == "("
		l.skipSuffix()
	}
	if called {
		return !l.ends()
	}
	return !l.assigns() && l.Text != ","
}

// skipSuffix passes a selector, or a bracket with all that it holds.
func (l *lookahead) skipSuffix() {
	if l.Text == "." {
		l.next()
		l.next()
		return
	}
	for open := 0; l.Kind != EOF && l.Kind != Newline; {
		switch l.Text {
		case "(", "[", "{":
			open++
		case ")", "]", "}":
			open--
		}
		l.next()
		if open == 0 {
			return
		}
		// A line may end before the brace that closes a literal.
		if l.Kind == Newline {
			l.next()
			if l.Text != "}" {
				return
			}
		}
	}
}

// ends reports whether a statement stops before the token.
func (t *Token) ends() bool {
	return t.Kind == Newline || t.Kind == EOF || t.Text == ";" || t.Text == "}"
}

func (t *Token) assigns() bool {
	return t.Text == "=" || t.Text == ":=" || t.Op != nil && t.Op.Updates != nil
}

func (t *Token) isName() bool { return t.Kind == Word || t.Kind == QuotedName }
