package ir

import (
	"fmt"
	"unicode/utf8"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
)

// debugBlock checks an assert or a print.
func (c *checker) debugBlock(b *Block) {
	for _, s := range b.Body {
		if let, _ := s.(*Let); let == nil {
			c.fault(b.At, rule.Mismatch, "an assert or a print holds something other than a Let", "give each operand a Let, and move the rest before it")
			return
		}
	}
	height := len(c.scope.live)
	defer c.scope.leave(height)
	c.stmts("body", b.Body)
	if c.exhausted() {
		return
	}
	values := c.scope.live[height:]
	if b.Debug.Assert {
		if len(values) == 0 {
			c.fault(b.At, rule.Mismatch, "an assert has no condition", "make it the first Let of the body")
			return
		}
		c.condition(values[0].of, b.At)
		values = values[1:]
	}
	c.debugOperandsStandAlone(b)
	if len(b.Debug.Text) != len(values)+1 {
		c.fault(b.At, rule.Mismatch, fmt.Sprintf("an assert or a print has %d texts around %d values", len(b.Debug.Text), len(values)), fmt.Sprintf("give it %d, empty ones if need be", len(values)+1))
	}
	for _, text := range b.Debug.Text {
		if !utf8.ValidString(text) {
			c.fault(b.At, rule.Mismatch, "the text "+source.Quote(text)+" is not UTF-8", "print such bytes as numbers")
		}
	}
}

// debugOperandsStandAlone refuses an operand that reads another, since targets drop them one by one.
func (c *checker) debugOperandsStandAlone(b *Block) {
	if len(c.faults) > 0 {
		return // Only a valid tree is safe to walk.
	}
	operands := map[string]bool{}
	for _, s := range b.Body {
		Walk(s, func(n Node) {
			if read, ok := n.(*Var); ok && operands[read.Name] {
				c.fault(read.At, rule.Mismatch, "an operand of an assert or a print reads "+source.Quote(read.Name)+", which is another", "declare that variable before the assert or print")
			}
		})
		operands[s.(*Let).Name] = true
	}
}
