package syntax

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/isobyte/isobyte/internal/base/source"
)

// lexer cuts normalized text into tokens whose text shares the source's memory.
type lexer struct {
	rest string
	at   Pos
	// endsLine says that a line end here would end a statement.
	endsLine bool
	report   func(at Pos, message, fix string)
}

// Tokens gives the tokens of a text that parses, comments included.
func Tokens(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		l := lexer{rest: text, at: Pos{1, 1}, report: func(Pos, string, string) {}}
		var token Token
		for l.scan(&token); token.Kind != EOF && yield(token); {
			l.scan(&token)
		}
	}
}

func (l *lexer) scan(token *Token) {
	l.skipSpace()
	token.Pos, token.Op = l.at, nil
	if l.rest == "" {
		token.Kind, token.Text = EOF, ""
		return
	}
	size := l.measure(token)
	token.Text, l.rest = l.rest[:size], l.rest[size:]
	l.advance(token)
}

func (l *lexer) skipSpace() {
	i := 0
	for ; i < len(l.rest); i++ {
		if c := l.rest[i]; c == ' ' || c == '\t' {
			l.at.Col++
		} else if c == '\n' && !l.endsLine {
			l.at = Pos{l.at.Line + 1, 1}
		} else {
			break
		}
	}
	l.rest = l.rest[i:]
}

// measure sets the kind of the next token and gives its length.
func (l *lexer) measure(token *Token) int {
	text := l.rest
	if size := numberLength(text); size > 0 {
		token.Kind = Digits
		return size
	}
	if size := wordLength(text); size > 0 {
		token.Kind = Word
		if isKeyword(text[:size]) {
			token.Kind = Keyword
		}
		return size
	}
	switch {
	case text[0] == '\n':
		token.Kind = Newline
		return 1
	case strings.HasPrefix(text, "//"), strings.HasPrefix(text, "/*"):
		return l.comment(token)
	case text[0] == '"':
		token.Kind = String
		return l.quoted(token, 1)
	case text[0] == '`':
		token.Kind = String
		return l.raw(token)
	case text[0] == '\'':
		token.Kind = Character
		return l.quoted(token, 1)
	case strings.HasPrefix(text, `$"`):
		token.Kind = QuotedName
		return l.quoted(token, 2)
	}
	if token.Op = SignAt(text); token.Op != nil {
		token.Kind = Sign
		return len(token.Op.Text)
	}
	_, size := utf8.DecodeRuneInString(text)
	token.Kind = Illegal
	l.report(l.at, "the character "+source.Quote(text[:size])+" has no meaning here", characterFix(text[0]))
	return size
}

func characterFix(c byte) string {
	switch c {
	case '~':
		return "write `^x` to flip every bit"
	case '?':
		return "write `select(cond, a, b)`"
	case '#':
		return "start a comment with `//`"
	}
	return `remove it, or quote a name that holds it as $"name"`
}

func (l *lexer) comment(token *Token) int {
	token.Kind = Comment
	if l.rest[1] == '/' {
		if end := strings.IndexByte(l.rest, '\n'); end >= 0 {
			return end
		}
		return len(l.rest)
	}
	end := strings.Index(l.rest[2:], "*/")
	if end < 0 {
		l.report(l.at, "the comment never ends", "close it with `*/`")
		return len(l.rest)
	}
	if l.endsLine && strings.Contains(l.rest[:end+2], "\n") {
		token.Kind = Newline
		return 0
	}
	return end + 4
}

// quoted measures a token whose opening quote stands just before i.
func (l *lexer) quoted(token *Token, i int) int {
	quote := l.rest[i-1]
	for ; i < len(l.rest) && l.rest[i] != '\n'; i++ {
		if l.rest[i] == quote {
			return i + 1
		}
		if l.rest[i] == '\\' && i+1 < len(l.rest) && l.rest[i+1] != '\n' {
			i++
		}
	}
	token.Kind = Illegal
	l.report(l.at, "the quotes are not closed on this line", "add the closing `"+string(quote)+"`")
	return i
}

func (l *lexer) raw(token *Token) int {
	if end := strings.IndexByte(l.rest[1:], '`'); end >= 0 {
		return end + 2
	}
	token.Kind = Illegal
	l.report(l.at, "the raw string never ends", "add the closing backquote")
	return len(l.rest)
}

// advance moves the position past a token, and notes whether a statement may end after it.
func (l *lexer) advance(token *Token) {
	text := token.Text
	switch token.Kind {
	case Comment, Newline:
		text = l.passLines(text)
		l.endsLine = l.endsLine && token.Kind == Comment
	case String:
		text = l.passLines(text)
		l.endsLine = true
	case Sign:
		l.endsLine = text == ")" || text == "]" || text == "}" || text == "++" || text == "--"
	default:
		l.endsLine = text != "else"
	}
	l.at.Col += int32(utf8.RuneCountInString(text))
}

// passLines moves the position to the last line of a text, and gives that line.
func (l *lexer) passLines(text string) string {
	last := strings.LastIndexByte(text, '\n')
	if last >= 0 {
		l.at = Pos{l.at.Line + int32(strings.Count(text, "\n")), 1}
	}
	return text[last+1:]
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// wordLength counts the bytes of the letters, digits and underscores that start a text.
func wordLength(text string) int {
	for i, r := range text {
		switch {
		case 'a' <= r|0x20 && r|0x20 <= 'z', '0' <= r && r <= '9', r == '_':
		case r >= utf8.RuneSelf && unicode.IsLetter(r):
		default:
			return i
		}
	}
	return len(text)
}
