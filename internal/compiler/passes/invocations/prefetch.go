package invocations

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

const (
	lineBytes = 64
	// A processor's own prefetching keeps up with a few lines for each pass, and many would crowd its cache.
	fewestLines, mostLines = 8, 64
	passesAhead            = 4
)

// prefetch hints at what a later pass of the loop around some code will load, where the code takes a burst
// of lines and then computes for long. A processor would wait for each burst, and then leave the memory idle.
func (c *cutter) prefetch(code []*lir.Instr) {
	if c.loop == nil || !c.Native(form.Prefetch) || c.Size[0] != c.Invocations() || !c.fitsVectors(code) {
		return
	}
	var streams []*lir.Instr
	work, lines := 0, 0
	for _, in := range code {
		if in.Op == lir.Pure {
			work++
		} else if c.isStream(in) {
			streams = append(streams, in)
			lines += int(c.linesOf(in))
		}
	}
	if lines < fewestLines || lines > mostLines || work < heavyWork*len(streams) {
		return
	}
	copies := map[*lir.Instr]*lir.Instr{}
	for _, load := range streams {
		first := c.forFirstInvocation(load.Args[0], copies)
		if first == nil {
			continue
		} else if first.Class == lir.Wide {
			first = c.Low(first)
		}
		ahead := passesAhead * uint32(c.steps[load.Args[0].ID].pass)
		for line := range c.linesOf(load) {
			index := c.Apply(form.AddU32, first, c.Word(ahead+line*elementsInLine(load)))
			c.Emit(lir.Prefetch, lir.Void, index).Buffer = load.Buffer
		}
	}
}

// isStream reports whether an instruction loads neighbouring inputs for neighbouring invocations, and further ones in each pass.
func (c *cutter) isStream(in *lir.Instr) bool {
	if in.Op != lir.Load || !in.Buffer.Access.Host() || in.Buffer.Access.Writable() {
		return false
	}
	index := c.steps[in.Args[0].ID]
	return index.loop == c.loop && index.across == 1 && index.pass > 0
}

func elementsInLine(load *lir.Instr) uint32 {
	return lineBytes / load.Buffer.ElementBytes()
}

func (c *cutter) linesOf(load *lir.Instr) uint32 { return (c.Invocations()-1)/elementsInLine(load) + 1 }

// forFirstInvocation computes a value again as a scalar, or gives nil if that takes more than arithmetic.
func (c *cutter) forFirstInvocation(value *lir.Instr, copies map[*lir.Instr]*lir.Instr) *lir.Instr {
	switch copied, tried := copies[value]; {
	case !c.varying.has(value):
		return value
	case tried:
		return copied
	case value.Form == form.LocalId:
		return c.Word(0)
	case value.Op != lir.Pure || !value.IsHarmless():
		return nil
	}
	copies[value] = nil
	copied := c.Copy(value)
	for i, arg := range value.Args {
		if copied.Args[i] = c.forFirstInvocation(arg, copies); copied.Args[i] == nil {
			return nil
		}
	}
	copies[value] = c.Add(copied)
	return copied
}
