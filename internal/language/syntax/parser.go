package syntax

import (
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
)

// The limits of the text form. Each leaves room for the printed form of every valid program.
const (
	MaxTokens = 2_000_000
	// MaxErrors is the number of faults after which reading stops.
	MaxErrors = 1000
	maxBlocks = 2 * limit.Nesting
	// An expression may have parentheses at each of its levels.
	maxHeight = 2*limit.ExprDepth + 64
)

// Budget counts what a program's files have used of the limits. Its zero value has used nothing.
type Budget struct{ bytes, tokens int }

// Spent reports whether a limit has been passed.
func (b *Budget) Spent() bool { return b.bytes > limit.FileBytes || b.tokens > MaxTokens }

// Normalize charges a file to the budget, and gives its text as UTF-8 with LF line ends.
func (b *Budget) Normalize(name string, data []byte) (string, error) {
	if b.bytes += len(data); b.bytes > limit.FileBytes {
		return "", source.ErrorList{{Pos: source.Pos{File: name}, Code: rule.Limit,
			Message: "the program's text is larger than 64 MiB", Fix: "pass large data in a buffer"}}
	}
	text, err := source.Normalize(name, data)
	if fault, ok := err.(*source.Error); ok {
		return "", source.ErrorList{fault}
	}
	return string(text), err
}

// Parse reads one file's normalized text. An error is a source.ErrorList.
func Parse(name, text string, budget *Budget) (*File, error) {
	return newParser(name, text, budget).wholeFile()
}

func (p *parser) wholeFile() (*File, error) {
	file := &File{Name: p.file}
	p.run(func() {
		p.items(false, func() {
			decl := p.declaration()
			p.endedItem(decl)
			file.Decls = append(file.Decls, decl)
		}, func(broken *Broken) { file.Decls = append(file.Decls, broken) })
	})
	return file, p.errors.Err()
}

// ParseExpr reads a text that is one expression.
func ParseExpr(name, text string) (expr Expr, err error) {
	p := newParser(name, text, &Budget{})
	p.run(func() {
		if expr = p.expr(); p.token.Kind != EOF {
			p.unexpected("the end of the value")
		}
	})
	return expr, p.errors.Err()
}

type parser struct {
	lexer
	file   string
	token  Token
	budget *Budget
	errors source.ErrorList
	// braces counts those open before the token; blocks and operands count the recursion.
	braces, blocks, operands int
	function                 *Func
	parameters               parameters
	// clause is the case that a `break` here would leave, or nil.
	clause *Case
	// inHeader says that a brace after a name opens a block, not a literal. inEntry holds in a kernel or a test.
	inHeader, inEntry bool
	// spacing is nil unless the text is being formatted.
	spacing map[Pos]Spacing
	// comments are those just before the token, when the text is being formatted.
	comments []Pos
	// outline is nil unless the text is being read for an editor.
	outline *Outline
}

// The parser unwinds by panicking with one of these, which never leave the package.
type (
	// abandonItem gives up the current statement or declaration.
	abandonItem struct{}
	// abandonFile gives up the file.
	abandonFile struct{}
)

func newParser(name, text string, budget *Budget) *parser {
	p := &parser{lexer: lexer{rest: text, at: Pos{1, 1}}, file: name, budget: budget}
	p.report = func(at Pos, message, fix string) {
		if p.errors.Add(p.place(at), message, fix); len(p.errors) >= MaxErrors {
			panic(abandonFile{})
		}
	}
	return p
}

func (p *parser) place(at Pos) source.Pos {
	return source.Pos{File: p.file, Line: at.Line, Col: at.Col}
}

func (p *parser) run(parse func()) {
	defer func() {
		switch cause := recover(); cause.(type) {
		case nil, abandonItem, abandonFile:
		default:
			panic(cause)
		}
	}()
	p.next()
	parse()
}

// items reads statements or declarations up to a closing brace or the end of the file. Only an outline
// has those that fail, which it hands to keep.
func (p *parser) items(inBlock bool, item func(), keep func(*Broken)) {
	if p.outline != nil {
		p.mendedItems(inBlock, item, keep)
		return
	}
	for braces := p.braces; p.token.Kind != EOF && (!inBlock || !p.is("}")); {
		if p.atSeparator() {
			p.next()
			continue
		}
		if p.attempt(item) {
			continue
		}
		for p.token.Kind != EOF && (p.braces > braces || !p.atSeparator() && (!inBlock || !p.is("}"))) {
			p.next()
		}
		p.braces = braces
	}
}

func (p *parser) attempt(item func()) (ok bool) {
	blocks := p.blocks
	defer func() {
		if ok {
			return
		}
		if cause := recover(); cause != (abandonItem{}) {
			panic(cause)
		}
		p.blocks, p.operands, p.inHeader = blocks, 0, false
	}()
	if item(); !p.atEnd() {
		p.unexpected("the end of the line")
	}
	return true
}

func (p *parser) next() {
	if p.is("{") {
		p.braces++
	} else if p.is("}") {
		p.braces--
	}
	p.comments = p.comments[:0]
	for {
		p.scan(&p.token)
		if p.budget.tokens++; p.budget.tokens > MaxTokens {
			p.overLimit(p.token.Pos, rule.Nodes, fmt.Sprintf("the program has more than %d tokens", MaxTokens),
				"use loops in place of repeated code, and pass large data in a buffer")
		}
		if p.token.Kind != Comment {
			return
		}
		if p.spacing != nil {
			p.comments = append(p.comments, p.token.Pos)
		}
	}
}

// is tests for a sign or a word. The text of a string or quoted name keeps its quotes, so it never matches.
func (p *parser) is(text string) bool { return p.token.Text == text }

func (p *parser) atSeparator() bool { return p.token.Kind == Newline || p.is(";") }

func (p *parser) atEnd() bool { return p.token.ends() }

func (p *parser) accept(text string) bool {
	found := p.is(text)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected("`" + text + "`")
	}
}

func (p *parser) fail(at Pos, message, fix string) {
	p.report(at, message, fix)
	panic(abandonItem{})
}

func (p *parser) overLimit(at Pos, code source.Code, message, fix string) {
	p.errors = append(p.errors, &source.Error{Pos: p.place(at), Code: code, Message: message, Fix: fix})
	panic(abandonFile{})
}

func (p *parser) unexpected(wanted string) {
	p.unexpectedWithFix(wanted, "write "+wanted+" here")
}

func (p *parser) unexpectedWithFix(wanted, fix string) {
	found := source.Quote(p.token.Text)
	switch p.token.Kind {
	case Illegal:
		panic(abandonItem{})
	case EOF:
		found = "the end of the file"
	case Newline:
		found = "the end of the line"
	}
	if p.is(":") {
		fix = "declare a variable with `:=`, and write a type after its name with no colon"
	}
	p.fail(p.token.Pos, "expected "+wanted+", found "+found, fix)
}

func (p *parser) atName() bool { return p.token.isName() }

func (p *parser) name() *Name {
	name := &Name{node: node{Pos: p.token.Pos}, Text: p.token.Text}
	switch p.token.Kind {
	case Word:
	case QuotedName:
		name.Text, name.Quoted = p.unquote(p.token.Text[1:]), true
	case Keyword:
		p.fail(name.Pos, source.Quote(name.Text)+" is a reserved word", "choose another name, or write "+Quote(name.Text))
	default:
		p.unexpected("a name")
	}
	p.next()
	return name
}

func (p *parser) unquote(quoted string) string {
	text, err := strconv.Unquote(quoted)
	if err != nil || text == "" || !utf8.ValidString(text) {
		p.fail(p.token.Pos, source.Quote(quoted)+" is empty, has a bad escape, or is not UTF-8", "write a non-empty string with Go's escapes")
	}
	return text
}

// list reads items with commas between, and the closing sign.
func (p *parser) list(closer string, item func()) {
	inHeader := p.inHeader
	p.inHeader = false
	for !p.accept(closer) {
		if item(); p.accept(",") {
			continue
		}
		if p.token.Kind == Newline && closer == "}" {
			p.next()
		}
		if !p.is(closer) {
			p.unexpected("`,` or `" + closer + "`")
		}
	}
	p.inHeader = inHeader
}
