package invocations

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/lir"
)

// recomputeLimit is the most instructions that a segment repeats to get a value of an earlier one.
// Indexes stay below it, so that a compiler still sees how they step from invocation to invocation.
const recomputeLimit = 16

type connector struct {
	lir.Builder
	varying marks
	wide    bool
	// The slices are indexed by ID. cost is above recomputeLimit for what cannot be computed again.
	home   []*segment
	cost   []uint8
	arrays []*lir.Buffer
	// imported holds the current segment's copies of values from other segments.
	imported map[*lir.Instr]*lir.Instr
	segment  *segment
	// rare is set while surveying a segment that is one branch around loops or atomics.
	rare bool
	// written holds the variables whose values the current segment must leave in their arrays.
	written []*lir.Instr
	// interleave is positive for a private array in which the invocations' elements take turns.
	interleave map[*lir.Buffer]int
}

// connect gives each segment its local ids, its part of the private arrays, and the values and
// variables that it shares with other segments.
func connect(k *lir.Kernel, segments []*segment, varying marks, wide bool) {
	c := &connector{
		Builder: lir.Builder{Kernel: k}, varying: varying, wide: wide, interleave: map[*lir.Buffer]int{},
		home: make([]*segment, len(varying)), cost: make([]uint8, len(varying)), arrays: make([]*lir.Buffer, len(varying)),
	}
	for _, s := range segments {
		c.segment = s
		c.rare = isBranch(s.holder.Body) && isSerial(s.holder.Body[0])
		lir.Walk(c.segment.holder.Body, c.survey)
	}
	// Backwards, so that a value is computed again from operands that are still the original's.
	for _, s := range slices.Backward(segments) {
		c.segment = s
		c.imported = map[*lir.Instr]*lir.Instr{}
		c.segment.holder.Body = c.join(c.segment.holder.Body)
	}
	for buffer := range c.interleave {
		buffer.Count *= k.Invocations()
	}
}

// join gives a segment's code, with what fetches its values and keeps its variables. When all of it
// is under one condition, so are they.
func (c *connector) join(code []*lir.Instr) []*lir.Instr {
	return c.Nest(func() {
		if isBranch(code) {
			branch := code[0]
			branch.Args[0] = c.fetch(branch.Args[0])
			c.Add(branch)
			branch.Body = c.join(branch.Body)
			return
		}
		for i := range code {
			lir.Walk(code[i:i+1], c.fetchOperands)
			c.rewrite(code[i])
		}
		c.keepVariables()
	})
}

func newKeptArray(k *lir.Kernel, name string, class lir.Class) *lir.Buffer {
	// An array of narrower elements would make a compiler unroll the loops that touch it.
	if class == lir.Bool {
		class = lir.Word
	}
	if name == "" {
		name = "kept"
	}
	return k.AddBuffer(&lir.Buffer{Name: name, Access: variant.Private, Element: class, Count: k.Invocations()})
}

// survey notes where an instruction lives, and gives an array to each operand that needs one.
func (c *connector) survey(in *lir.Instr) {
	if !c.varying.has(in) {
		return
	}
	cost := 1
	for _, arg := range in.Args {
		if !c.varying.has(arg) {
			continue
		}
		cost += int(c.cost[arg.ID])
		if c.home[arg.ID] != c.segment && c.cost[arg.ID] > recomputeLimit && c.arrays[arg.ID] == nil && !c.loadsAgain(arg) {
			c.arrays[arg.ID] = newKeptArray(c.Kernel, arg.Name, arg.Class)
		}
	}
	// A later segment may run for invocations that returned before a proof held, such as that a divisor is not 0.
	if in.Op != lir.Pure || !in.IsHarmless() || cost > recomputeLimit {
		cost = recomputeLimit + 1
	}
	c.home[in.ID], c.cost[in.ID] = c.segment, uint8(cost)
	if isPrivate(in) {
		c.vote(in)
	}
}

// loadsAgain reports whether the current segment repeats a load, so that nothing need keep its value for
// a branch that may be rare. Only living invocations run a branch, and they have all made that load.
func (c *connector) loadsAgain(value *lir.Instr) bool {
	isDear := func(arg *lir.Instr) bool { return c.varying.has(arg) && c.cost[arg.ID] > recomputeLimit }
	return c.rare && value.Op == lir.Load && !value.Buffer.Access.Writable() && !slices.ContainsFunc(value.Args, isDear)
}

func isBranch(code []*lir.Instr) bool {
	return len(code) == 1 && code[0].Op == lir.If && len(code[0].Else) == 0
}

// isForeign reports whether the current segment must fetch an operand.
func (c *connector) isForeign(arg *lir.Instr) bool {
	return c.varying.has(arg) && (c.home[arg.ID] != c.segment || arg.Form == form.LocalId)
}

// fetchOperands appends the values that an instruction takes from other segments.
func (c *connector) fetchOperands(in *lir.Instr) {
	for _, arg := range in.Args {
		if c.isForeign(arg) {
			c.fetch(arg)
		}
	}
}

func (c *connector) fetch(value *lir.Instr) *lir.Instr {
	if !c.varying.has(value) {
		return value
	}
	copied := c.imported[value]
	switch array := c.arrays[value.ID]; {
	case copied != nil:
	case value.Form == form.LocalId:
		copied = c.segment.ids[value.N]
	case array != nil:
		copied = c.load(array, value.Class)
		if value.Op == lir.Let {
			copied = c.Emit(lir.Let, value.Class, copied)
		}
		copied.Name = value.Name
	default:
		copied = c.Copy(value)
		for i, arg := range value.Args {
			copied.Args[i] = c.fetch(arg)
		}
		c.Add(copied)
	}
	c.imported[value] = copied
	return copied
}

// rewrite appends an instruction of the current segment, and keeps its value if a later one needs it.
func (c *connector) rewrite(in *lir.Instr) {
	if in.Op == lir.Assign && c.arrayOf(in.Args[0]) != nil {
		c.written = append(c.written, in.Args[0])
	}
	for i, arg := range in.Args {
		if c.isForeign(arg) {
			in.Args[i] = c.imported[arg]
		}
	}
	if isPrivate(in) && c.varying.has(in) {
		c.place(in)
	}
	c.Add(in)
	switch array := c.arrayOf(in); {
	case in.IsNest():
		in.Body, in.Else = c.rewriteBlock(in.Body), c.rewriteBlock(in.Else)
	case array != nil && in.Op == lir.Let:
		c.written = append(c.written, in)
		c.imported[in] = in
	case array != nil:
		c.store(array, in)
	}
}

// keepVariables ends a segment, within which each variable was a local one, as compilers like best.
func (c *connector) keepVariables() {
	for _, variable := range c.written {
		if local := c.imported[variable]; local != nil {
			c.store(c.arrayOf(variable), c.Emit(lir.Var, local.Class, local))
			delete(c.imported, variable)
		}
	}
	c.written = c.written[:0]
}

func (c *connector) rewriteBlock(block []*lir.Instr) []*lir.Instr {
	return c.Nest(func() {
		for _, in := range block {
			c.rewrite(in)
		}
	})
}

func (c *connector) arrayOf(in *lir.Instr) *lir.Buffer {
	if !c.varying.has(in) {
		return nil
	}
	return c.arrays[in.ID]
}

func (c *connector) load(array *lir.Buffer, class lir.Class) *lir.Instr {
	value := c.Access(lir.Load, array, nil, c.segment.number)
	if class == lir.Bool {
		return c.Apply(form.CastU32Bool, value)
	}
	return value
}

func (c *connector) store(array *lir.Buffer, value *lir.Instr) {
	if value.Class == lir.Bool {
		value = c.Bit(value)
	}
	c.Access(lir.Store, array, nil, c.segment.number, value)
}
