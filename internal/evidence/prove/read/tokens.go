package read

import (
	"regexp"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/evidence/prove/model"
)

var (
	// A directive is one token, and so is a name with :: or . in it.
	tokenPattern = regexp.MustCompile(`//.*|(?s:/\*.*?\*/)|#(?:\\\n|.)*|"(?:\\.|[^"\\\n])*"|\n` +
		`|[\d` + marks + `][\w.` + marks + `]*|[A-Za-z_][\w` + marks + `]*(?:(?:::|\.)[A-Za-z_]\w*)*` +
		`|<<=|>>=|&\^|&&|\|\||<<|>>|\+\+|--|->|[-+*/%&|^<>=!:]=|\S`)
	namePattern   = regexp.MustCompile(`^[A-Za-z_]`)
	numberPattern = regexp.MustCompile(`^(0[xX][\da-fA-F]+|\d+|[` + marks + `])(\w*)$`)
)

func isName(token string) bool { return namePattern.MatchString(token) }

// tokenize drops comments. In Go it ends lines with semicolons, as the compiler does.
func tokenize(text string, syntax model.Syntax) (tokens []string) {
	last := ";"
	for _, token := range tokenPattern.FindAllString(text+"\n", -1) {
		switch {
		case strings.HasPrefix(token, "//") && strings.HasSuffix(token, `\`):
			refuse("a comment ends in a backslash")
		case strings.HasPrefix(token, "//"), strings.HasPrefix(token, "/*"):
		case token == "&^" && syntax != model.Go:
			tokens = append(tokens, "&", "^")
		case token != "\n":
			tokens, last = append(tokens, token), token
		case syntax == model.Go && (isName(last) || numberPattern.MatchString(last) || last[0] == '"' || slices.Contains([]string{")", "]", "}", "++", "--"}, last)):
			tokens, last = append(tokens, ";"), ";"
		}
	}
	return tokens
}

// cursor walks a list of tokens. Past their end it sees "".
type cursor struct {
	tokens []string
	at     int
}

func (c *cursor) ahead(distance int) string {
	if c.at+distance >= len(c.tokens) {
		return ""
	}
	return c.tokens[c.at+distance]
}

func (c *cursor) peek() string { return c.ahead(0) }

func (c *cursor) next() string {
	token := c.peek()
	c.at++
	return token
}

func (c *cursor) accept(choices ...string) bool {
	if !slices.Contains(choices, c.peek()) {
		return false
	}
	c.at++
	return true
}

func (c *cursor) unexpected() {
	if c.peek() == "" {
		refuse("the text ends too soon")
	}
	refuse("no model of `%s` in this place", c.peek())
}

func (c *cursor) expect(token string) {
	if !c.accept(token) {
		c.unexpected()
	}
}

func (c *cursor) name() string {
	if !isName(c.peek()) {
		c.unexpected()
	}
	return c.next()
}

var nesting = map[string]int{"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}

// group takes one token, or a bracket with all that it holds.
func (c *cursor) group() []string {
	start := min(c.at, len(c.tokens))
	for depth := nesting[c.next()]; depth > 0 && c.peek() != ""; {
		depth += nesting[c.next()]
	}
	return c.tokens[start:min(c.at, len(c.tokens))]
}
