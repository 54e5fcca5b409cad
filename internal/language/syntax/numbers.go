package syntax

import (
	"fmt"
	"go/constant"
	"go/token"
	"regexp"
	"strings"
	"sync"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/exact"
	"github.com/isobyte/isobyte/internal/language/spelling"
	"github.com/isobyte/isobyte/ir"
)

var floatLiteral = sync.OnceValue(func() *regexp.Regexp {
	const digits, exponent = `[0-9][0-9_]*`, `[+-]?[0-9][0-9_]*`
	return regexp.MustCompile(`^(?:0[xX][0-9a-fA-F_]*\.?[0-9a-fA-F_]*[pP]` + exponent +
		`|(?:` + digits + `\.[0-9_]*|\.` + digits + `)(?:[eE]` + exponent + `)?|` + digits + `[eE]` + exponent + `)`)
})

// floatLength counts the bytes of the float, as Go writes one, that starts a text. The dots of
// `0..n` and of `7.x` belong to none.
func floatLength(text string) int {
	word := wordLength(text)
	if !strings.HasPrefix(text[word:], ".") && !strings.ContainsAny(text[:word], "eEpP") {
		return 0
	}
	size := len(floatLiteral().FindString(text))
	if size > 0 && text[size-1] == '.' && (strings.HasPrefix(text[size:], ".") || wordLength(text[size:]) > 0) {
		return 0
	}
	return size
}

// numberLength counts the bytes of the number, with its suffix, that starts a text.
func numberLength(text string) int {
	if !isDigit(text[0]) && (text[0] != '.' || len(text) == 1 || !isDigit(text[1])) {
		return 0
	}
	size := floatLength(text)
	return size + wordLength(text[size:])
}

func (p *parser) number() *Number {
	number, text := &Number{node: node{Pos: p.token.Pos}}, p.token.Text
	var ok bool
	if size := floatLength(text); size > 0 {
		number.Real, number.Type = constant.MakeFromLiteral(text[:size], token.FLOAT, 0), spelling.Types[text[size:]]
		ok = len(text) <= exact.MaxBits && number.Real.Kind() != constant.Unknown && (size == len(text) || number.Type == ir.F32)
	} else {
		var digits string
		digits, number.Type = spelling.CutSuffix(text)
		number.Value, ok = exact.Parse(digits)
	}
	if !ok {
		p.fail(number.Pos, source.Quote(text)+" is not a number",
			fmt.Sprintf("write an integer of at most %d bits with no leading zero, such as 42, 0x2A, 0b101010 or 42u64, or a float such as 1.5, 1e-3 or 0x1p-8", exact.MaxBits))
	}
	p.next()
	return number
}
