package printer

import (
	"strconv"

	"github.com/isobyte/isobyte/internal/language/expand"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// debug writes an assert or a print. Its line is one sum of texts and values, which adds no spaces.
func (p *printer) debug(b *ir.Block) {
	values, texts := b.Body, b.Debug.Text
	if b.Debug.Assert {
		p.write(expand.Assert, "(")
		p.expr(values[0].(*ir.Let).Value)
		values = values[1:]
		if len(values) == 0 && texts[0] == "" {
			p.write(")")
			return
		}
		p.write(", ")
	} else {
		p.write(expand.Print, "(")
	}
	p.write(strconv.Quote(texts[0]))
	for i, value := range values {
		p.write(" + ")
		p.operand(value.(*ir.Let).Value, syntax.ProductLevel, true)
		if texts[i+1] != "" {
			p.write(" + ", strconv.Quote(texts[i+1]))
		}
	}
	p.write(")")
}
