package gangs

import (
	"github.com/isobyte/isobyte/internal/lir"
)

// copier copies an invocation's code into a serial segment.
type copier struct {
	*emitter
	copies map[*lir.Instr]*lir.Instr
	// borrowed lists the gang's variables that the code touches, and lets their local copies.
	borrowed, lets []*lir.Instr
	assigned       map[*lir.Instr]bool
	accesses       []*lir.Instr
}

// oneByOne has each running lane go through some code alone, as it was written. No Exit may leave it.
func (e *emitter) oneByOne(code ...*lir.Instr) {
	c := e.newCopier()
	c.place(c.copy(code))
}

// finishOneByOne does the same for a loop, whose counter starts at from if it has one.
func (e *emitter) finishOneByOne(loop, from *lir.Instr) {
	c := e.newCopier()
	code := c.copy([]*lir.Instr{loop})
	if from != nil {
		code[0].Args[0] = from
	}
	c.place(code)
}

func (e *emitter) newCopier() *copier {
	return &copier{emitter: e, copies: map[*lir.Instr]*lir.Instr{}, assigned: map[*lir.Instr]bool{}}
}

func (c *copier) copy(block []*lir.Instr) (copies []*lir.Instr) {
	for _, in := range block {
		copied := c.Copy(in)
		for i, arg := range in.Args {
			copied.Args[i] = c.argument(arg)
		}
		if in.Op == lir.Assign {
			c.assigned[in.Args[0]] = true
		} else if in.IsMemory() && in.Buffer.Access.Writable() {
			c.accesses = append(c.accesses, in)
		}
		c.copies[in] = copied
		copied.Body, copied.Else = c.copy(in.Body), c.copy(in.Else)
		copies = append(copies, copied)
	}
	return copies
}

func (c *copier) argument(arg *lir.Instr) *lir.Instr {
	if c.copies[arg] != nil {
		return c.copies[arg]
	} else if arg.Op != lir.Let || !c.isInside(arg) {
		return c.operand(arg)
	}
	local := c.Copy(arg)
	if local.Args[0] = c.get(c.variables[arg]); arg.Class == lir.Bool {
		local.Args[0] = c.asTruth(local.Args[0])
	}
	c.copies[arg], c.borrowed, c.lets = local, append(c.borrowed, arg), append(c.lets, local)
	return local
}

// place appends the copy, between what borrows the variables and what hands them back.
func (c *copier) place(code []*lir.Instr) {
	code = append(c.lets, c.masked(c.mask, code)...)
	for _, let := range c.borrowed {
		if !c.assigned[let] {
			continue
		}
		code = append(code, c.Nest(func() {
			value := c.Emit(lir.Var, let.Class, c.copies[let])
			if let.Class == lir.Bool {
				value = c.Select(value, c.spelled(nil), c.Word(0))
			}
			c.set(c.variables[let], value)
		})...)
	}
	c.placeAccesses(serial, c.accesses, code...)
}

// masked gives code that runs only in the lanes of a mask.
func (e *emitter) masked(mask *lir.Instr, code []*lir.Instr) []*lir.Instr {
	if mask == nil {
		return code
	}
	nest := e.New(lir.If, lir.Void, e.asTruth(mask))
	nest.Body = code
	return []*lir.Instr{nest}
}
