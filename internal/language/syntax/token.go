package syntax

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/isobyte/isobyte/generated/variant"
)

// Kind is the class of a token.
type Kind uint8

// The kinds of token.
const (
	EOF Kind = iota
	// Newline is a line end that ends a statement, by Go's rule.
	Newline
	Comment
	Word
	Keyword
	QuotedName
	Digits
	String
	Character
	// Sign is an operator or punctuation.
	Sign
	// Illegal is a token whose fault has been reported.
	Illegal
)

// Token is one token, with its text as written.
type Token struct {
	Pos
	Kind Kind
	Text string
	// Op is set for a Sign.
	Op *Operator
}

// IsIdentifier reports whether a name can be written without quotes.
func IsIdentifier(name string) bool {
	return name != "" && name != "_" && !isKeyword(name) && !isDigit(name[0]) && wordLength(name) == len(name)
}

// Quote writes any name as $"name".
func Quote(name string) string { return "$" + strconv.Quote(name) }

// Go's levels of precedence.
const (
	OrLevel = iota + 1
	AndLevel
	CompareLevel
	SumLevel
	ProductLevel
	UnaryLevel
)

// Operator is a sign and what it may mean.
type Operator struct {
	Text string
	// Level is the precedence as a binary operator, or 0.
	Level int
	// Prefix says that the sign is a unary operator.
	Prefix bool
	// Binary and Unary are the spec's operators with this symbol, if any.
	Binary variant.BinaryOp
	Unary  variant.UnaryOp
	// Updates is the operator that a sign such as += or ++ applies.
	Updates *Operator
}

// signs holds the operators by their first byte, the longest first.
var signs = buildSigns()

// LevelOf gives a binary symbol's precedence. One that Go lacks binds like those that start as it does.
func LevelOf(symbol string) int {
	switch {
	case symbol == "||":
		return OrLevel
	case symbol == "&&":
		return AndLevel
	case strings.HasPrefix(symbol, "<<"), strings.HasPrefix(symbol, ">>"):
		return ProductLevel
	case strings.ContainsAny(symbol[:1], "=!<>"):
		return CompareLevel
	case strings.ContainsAny(symbol[:1], "+-|^"):
		return SumLevel
	}
	return ProductLevel
}

func buildSigns() (byFirst [256][]*Operator) {
	byText := map[string]*Operator{}
	sign := func(text string) *Operator {
		if byText[text] == nil {
			byText[text] = &Operator{Text: text}
			byFirst[text[0]] = append(byFirst[text[0]], byText[text])
		}
		return byText[text]
	}
	binary := func(text string) *Operator {
		op := sign(text)
		if op.Level = LevelOf(text); op.Level > CompareLevel {
			sign(text + "=").Updates = op
		}
		return op
	}
	for _, text := range strings.Fields("( ) [ ] { } , ; . .. = := :") {
		sign(text)
	}
	for _, op := range variant.BinaryOps() {
		if op.Symbol() != "" {
			binary(op.Symbol()).Binary = op
		}
	}
	for _, op := range variant.UnaryOps() {
		if op.Symbol() != "" {
			sign(op.Symbol()).Prefix, sign(op.Symbol()).Unary = true, op
		}
	}
	for _, sugar := range []string{"&&", "||", "&^"} {
		binary(sugar)
	}
	sign("!").Prefix = true
	sign("++").Updates, sign("--").Updates = sign("+"), sign("-")
	for _, list := range byFirst {
		slices.SortFunc(list, func(a, b *Operator) int { return cmp.Compare(len(b.Text), len(a.Text)) })
	}
	return byFirst
}

// SignAt gives the longest operator that starts a non-empty text, or nil.
func SignAt(text string) *Operator {
	for _, op := range signs[text[0]] {
		if strings.HasPrefix(text, op.Text) {
			return op
		}
	}
	return nil
}
