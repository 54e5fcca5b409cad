package lir

// ReturnsLast reports whether nothing within an instruction could run after one of its Returns.
func (in *Instr) ReturnsLast() bool {
	for _, block := range [...][]*Instr{in.Body, in.Else} {
		for i, inner := range block {
			if inner.Holds(Return) && (in.IsLoop() || i < len(block)-1 || !inner.ReturnsLast()) {
				return false
			}
		}
	}
	return true
}

// AddWithoutReturns appends a nest with what record appends in place of each Return. Unless each
// stands last, the nest goes into a loop of one pass; control then leaves one loop after another,
// for as long as returned holds.
func (b *Builder) AddWithoutReturns(nest *Instr, record func(), returned func() *Instr) {
	leaves := !nest.ReturnsLast()
	var rewrite func(block []*Instr)
	rewrite = func(block []*Instr) {
		for _, in := range block {
			switch {
			case in.Op == Return:
				record()
				if leaves {
					b.Exit()
				}
			case in.Holds(Return):
				b.Add(in)
				in.Body, in.Else = b.Nest(func() { rewrite(in.Body) }), b.Nest(func() { rewrite(in.Else) })
				if in.IsLoop() {
					b.If(returned(), b.Exit)
				}
			default:
				b.Add(in)
			}
		}
	}
	if !leaves {
		rewrite([]*Instr{nest})
		return
	}
	b.Forever(func() {
		rewrite([]*Instr{nest})
		b.Exit()
	})
}
