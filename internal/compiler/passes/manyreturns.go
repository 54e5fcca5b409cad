package passes

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// fewReturns is how many Returns a stretch of code may keep.
const fewReturns = 8

// mergeReturns leaves one Return in each stretch off the spine that has many.
//
// A driver may nest all that follows a Return, so a flat list of them passes its depth limit
// unseen: lavapipe gives wrong bytes after about 80. On a CPU, each starts another loop over
// the invocations.
//
//	if a { Return }        running = true
//	X                 =>   if a { running = false }
//	if b { Return }        if running { X; if b { running = false } }
//	Y                      if running { Y }
//	                       if !running { Return }
func mergeReturns(k *lir.Kernel, _ *Options) {
	if countReturns(k.Body) <= fewReturns {
		return
	}
	m := &returnMerger{Builder: lir.Builder{Kernel: k}, spine: spineOf(k, k.Body)}
	k.Body = m.stretches(k.Body)
	repairScopes(k)
}

func countReturns(block []*lir.Instr) (count int) {
	for _, in := range block {
		if in.Op == lir.Return {
			count++
		}
		count += countReturns(in.Body) + countReturns(in.Else)
	}
	return count
}

type returnMerger struct {
	lir.Builder
	spine   []bool
	running lir.Variable
}

func (m *returnMerger) stopped() *lir.Instr { return m.Apply(form.Not, m.Get(m.running)) }

func (m *returnMerger) stop() { m.Set(m.running, m.Truth(false)) }

// stretches cuts a block at its spine, which would no longer be uniform under the flag.
func (m *returnMerger) stretches(block []*lir.Instr) []*lir.Instr {
	divides := func(in *lir.Instr) bool { return m.spine[in.ID] }
	return m.Nest(func() {
		for end := slices.IndexFunc(block, divides); end >= 0; end = slices.IndexFunc(block, divides) {
			m.stretch(block[:end])
			in := m.Add(block[end])
			in.Body, in.Else = m.stretches(in.Body), m.stretches(in.Else)
			block = block[end+1:]
		}
		m.stretch(block)
	})
}

func (m *returnMerger) stretch(code []*lir.Instr) {
	if countReturns(code) <= fewReturns {
		m.Block = append(m.Block, code...)
		return
	}
	m.running = m.Declare("running", m.Truth(true))
	m.Block = append(m.Block, m.flagged(code)...)
	m.If(m.stopped(), func() { m.Emit(lir.Return, lir.Void) })
}

// flagged gives a block in which what follows each Return stands under a test of its own.
func (m *returnMerger) flagged(block []*lir.Instr) []*lir.Instr {
	returns := func(in *lir.Instr) bool { return in.Holds(lir.Return) }
	return m.Nest(func() {
		for first := true; len(block) > 0; first = false {
			end := slices.IndexFunc(block, returns) + 1
			if end == 0 {
				end = len(block)
			}
			part := block[:end]
			block = block[end:]
			if first {
				m.addPart(part)
			} else {
				m.If(m.Get(m.running), func() { m.addPart(part) })
			}
		}
	})
}

// addPart appends instructions of which only the last may return.
func (m *returnMerger) addPart(part []*lir.Instr) {
	m.Block = append(m.Block, part[:len(part)-1]...)
	switch last := part[len(part)-1]; {
	case last.Op == lir.Return:
		m.stop()
	case !last.Holds(lir.Return):
		m.Add(last)
	case last.IsLoop():
		m.AddWithoutReturns(last, m.stop, m.stopped)
	default:
		m.Add(last)
		last.Body, last.Else = m.flagged(last.Body), m.flagged(last.Else)
	}
}
