package syntax

import (
	"strconv"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/exact"
)

func (p *parser) character() *Number {
	at, quoted := p.token.Pos, p.token.Text
	code, _, rest, err := strconv.UnquoteChar(quoted[1:len(quoted)-1], '\'')
	if err != nil || rest != "" {
		p.fail(at, source.Quote(quoted)+" is not one character", `write one such as 'a', '\n' or '\x7F', and a string in double quotes`)
	}
	p.next()
	return &Number{node: node{Pos: at}, Value: exact.Of(int64(code))}
}

func (p *parser) text() *Text {
	at := p.token.Pos
	value, err := strconv.Unquote(p.token.Text)
	if err != nil {
		p.fail(at, "the string has a bad escape", `use Go's escapes, such as \n, \x7F, \" and \\`)
	}
	p.next()
	return &Text{node: node{Pos: at}, Value: value}
}
