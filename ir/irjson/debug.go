package irjson

import "github.com/isobyte/isobyte/ir"

// An assert or a print is a Block with an object in place of its list.

func (d *decoder) debugBlock(at ir.Pos) *ir.Block {
	b := &ir.Block{At: at, Debug: &ir.Debug{}}
	for key := range d.fields("an assert or a print", "assert?", "text", "body") {
		switch key {
		case "assert":
			b.Debug.Assert = d.bool()
		case "text":
			b.Debug.Text = countedList(d, d.name)
		case "body":
			b.Body = d.stmts()
		}
	}
	return b
}

func (e *encoder) debugBlock(b *ir.Block) {
	e.count(len(b.Debug.Text))
	e.text(`{"Block": {`)
	if b.Debug.Assert {
		e.key("assert")
		e.bool(true)
	}
	e.key("text")
	inline(e, b.Debug.Text, e.name)
	e.key("body")
	e.stmts(b.Body)
	e.text("}}")
}
