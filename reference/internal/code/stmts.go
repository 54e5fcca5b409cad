package code

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/ir"
)

type compiler struct {
	registers
	program *ir.Program
	buffers map[string]int
	ops     map[string]*ir.Op

	// blocks ends with the block being filled.
	blocks    []Block
	variables map[string]variable
	live      []value
	// breaks lists the blocks that leave the loops being compiled.
	breaks []int
	sites  []ir.Node
	// unread holds the sites of atomics whose result no expression has read so far.
	unread   map[int]bool
	operands [][]Operand
	rejected ir.Node
}

// Compile takes a valid program. If that holds a variant with no code here, it gives that instead.
func Compile(p *ir.Program) (compiled *Program, rejected ir.Node) {
	c := &compiler{program: p, buffers: map[string]int{}, ops: map[string]*ir.Op{}, variables: map[string]variable{}, blocks: []Block{{}}}
	c.bySource, c.unread = map[Source]Register{}, map[int]bool{}
	for i, buffer := range p.Buffers {
		c.buffers[buffer.Name] = i
	}
	for i, op := range p.Ops {
		c.ops[op.ID] = &p.Ops[i]
	}
	c.scope(p.Entry)
	if c.rejected != nil {
		return nil, c.rejected
	}
	return &Program{Blocks: c.blocks, Registers: len(c.temporary), Inputs: c.inputs, Sites: c.sites, Tallies: c.tallies(), Operands: c.operands}, nil
}

func (c *compiler) reject(n ir.Node) { c.rejected = n }

func (c *compiler) current() int { return len(c.blocks) - 1 }

// emit adds a step on the words of some values.
func (c *compiler) emit(step Step, values ...value) {
	registers := step.Registers[:0]
	for _, v := range values {
		registers = append(registers, v.registers()...)
	}
	block := &c.blocks[c.current()]
	block.Steps = append(block.Steps, step)
}

// access adds a step that touches an element.
func (c *compiler) access(step Step, values ...value) {
	step.Site, c.sites = len(c.sites), append(c.sites, step.Node)
	c.emit(step, values...)
}

// finish ends the current block, which goes on to a new one, and gives the ended block's number.
func (c *compiler) finish(exit Exit) int {
	ended := c.current()
	c.blocks[ended].Exit, c.blocks[ended].Next = exit, ended+1
	c.blocks = append(c.blocks, Block{})
	return ended
}

func (c *compiler) branch(cond value) int {
	c.blocks[c.current()].Cond = cond.words[0]
	c.release(cond)
	return c.finish(Branch)
}

func (c *compiler) note(s ir.Stmt, v value) { c.emit(Step{Action: Note, Node: s, Type: v.of}, v) }

// own gives a value in temporaries, which no assignment can change.
func (c *compiler) own(v value) value {
	for i, register := range v.registers() {
		if !c.temporary[register] {
			to := c.allocate(ir.U32)
			c.emit(Step{Action: Copy}, word(ir.U32, register), to)
			v.words[i] = to.words[0]
		}
	}
	return v
}

// hold keeps a value until its scope ends.
func (c *compiler) hold(v value) value {
	v = c.own(v)
	c.setTemporary(v, false)
	c.live = append(c.live, v)
	return v
}

func (c *compiler) leave(height int) {
	for _, v := range c.live[height:] {
		c.setTemporary(v, true)
		c.release(v)
	}
	c.live = c.live[:height]
}

func (c *compiler) scope(body []ir.Stmt) {
	defer c.leave(len(c.live))
	for _, s := range body {
		c.stmt(s)
	}
}

func (c *compiler) stmt(s ir.Stmt) {
	switch s := s.(type) {
	case *ir.Let:
		c.let(s)
	case *ir.Assign:
		c.assign(c.variables[s.Name].value, c.expr(s.Value))
		c.note(s, c.variables[s.Name].value)
	case *ir.Store:
		index, v := c.expr(s.Index), c.expr(s.Value)
		c.emit(Step{Action: Note, Node: s, Type: v.of, Buffer: c.buffers[s.Buffer]}, index, v)
		v = c.convert(form.EncodeOf(c.program.Buffers[c.buffers[s.Buffer]].Element), v)
		c.access(Step{Action: Store, Node: s, Buffer: c.buffers[s.Buffer]}, index, v)
		c.release(index, v)
	case *ir.If:
		c.ifStmt(s)
	case *ir.Loop:
		c.loop(s)
	case *ir.Block:
		if s.Debug != nil {
			c.debug(s)
		} else {
			c.scope(s.Body)
		}
	case *ir.Return:
		c.note(s, value{})
		c.finish(End)
	case *ir.Barrier:
		c.note(s, value{})
		c.finish(Wait)
	case *ir.Break:
		c.note(s, value{})
		c.breaks = append(c.breaks, c.finish(Jump))
	default:
		c.reject(s)
	}
}

func (c *compiler) assign(to, from value) {
	from = c.own(from) // A vector may be built from the lanes that it replaces.
	for i, register := range to.registers() {
		c.emit(Step{Action: Copy}, word(ir.U32, from.words[i]), word(ir.U32, register))
	}
	c.release(from)
}

func (c *compiler) ifStmt(s *ir.If) {
	cond := c.expr(s.Cond)
	c.note(s, cond)
	test := c.branch(cond)
	c.scope(s.Then)
	then := c.finish(Jump)
	c.blocks[test].Otherwise = c.current()
	if len(s.Otherwise) > 0 {
		c.scope(s.Otherwise)
		c.finish(Jump)
		c.blocks[then].Next = c.current()
	}
}

func (c *compiler) loop(s *ir.Loop) {
	defer c.leave(len(c.live))
	counter, end := c.hold(c.expr(s.From)), c.hold(c.expr(s.To))
	c.variables[s.Var] = variable{value: counter}
	first, outerBreaks := c.branch(c.compute(form.LtU32, counter, end)), len(c.breaks)
	c.note(s, counter)
	c.scope(s.Body)
	c.assign(counter, c.compute(form.AddU32, counter, word(ir.U32, c.input(Literal, 1))))
	again := c.branch(c.compute(form.LtU32, counter, end))
	c.blocks[again].Next = first + 1
	c.blocks[first].Otherwise, c.blocks[again].Otherwise = c.current(), c.current()
	for _, block := range c.breaks[outerBreaks:] {
		c.blocks[block].Next = c.current()
	}
	c.breaks = c.breaks[:outerBreaks]
}
