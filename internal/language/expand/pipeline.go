package expand

import (
	"slices"
	"strings"

	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/exact"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// A pipeline's body expands as a kernel's does, and becomes its schedule. Each dispatch or temporary
// leaves a step in a table, and code that appends a record to the plan:
//
//	count(keys, shift) groups(n)    =>    plan[end], plan[end+1], ... = STEP, n, 1, 1, shift
//	                                      end += 5
//	                                      plan[0] = end

// scheduler is the state of a pipeline that is being expanded.
type scheduler struct {
	ir.Pipeline
	lengths, plan *buffer
	// end counts the plan's words so far.
	end value
	// instances holds each kernel by all that it was expanded with.
	instances map[string]*instance
}

func (x *expander) pipeline(decl *syntax.Pipeline) {
	s := &scheduler{Pipeline: ir.Pipeline{At: x.pos(decl.Pos)}, instances: map[string]*instance{}}
	x.scheduler, x.program.At = s, s.At
	x.listBuffers(x.main)
	declared := slices.Clone(x.buffers)
	s.lengths = x.addBuffer(ir.Buffer{At: s.At, Name: x.freeBufferName("_lengths"), Access: ir.ReadOnly, Element: ir.U32})
	s.plan = x.addBuffer(ir.Buffer{At: s.At, Name: x.freeBufferName("_plan"), Access: ir.ReadWrite, Element: ir.U32})
	for _, b := range declared {
		if b.Access.Host() {
			x.global(b.global, b.global.decl.Place())
			x.giveToPipeline(b)
		}
	}
	x.declareParams(x.main)
	s.end = x.let(x.temporary("end"), word(1, decl.Pos), decl.Pos)
	x.writePlan(word(0, decl.Pos), s.end, decl.Pos)
	scope := x.enter()
	x.statements(decl.Body.List)
	x.leave(scope)
	x.refuseAccesses()
	for _, b := range x.buffers {
		if b.IsScalar() && b.length == nil {
			s.Buffers = append(s.Buffers, b.Buffer)
		}
		// The schedule sees only the lengths of the pipeline's buffers.
		b.idle = b.idle || b.length != nil
	}
	for i := range s.Buffers {
		s.Buffers[i].Binding = uint32(i)
	}
	x.finish()
}

func (x *expander) giveToPipeline(b *buffer) {
	s := x.scheduler
	if b.IsScalar() {
		x.failAt(b.At, rule.BufferName, "hosts take the buffer "+source.Quote(b.Name)+" for a single value", "rename it, or declare it with `param`")
	}
	position := uint32(len(s.Buffers))
	s.Buffers = append(s.Buffers, b.Buffer)
	b.length = func(at syntax.Pos) value { return x.loadFrom(s.lengths, word(position, at), at) }
}

// inPipeline reports whether a statement may stand here, and says why if not.
func (x *expander) inPipeline(at syntax.Pos, deed string) bool {
	if x.scheduler == nil || x.frame.pure {
		x.fail(at, rule.Mismatch, "only a pipeline can "+deed, "move this into `pipeline { ... }`")
		return false
	}
	return true
}

const kernelWorkFix = "move this into a kernel; a pipeline computes only with lengths, params and constants"

// needsWorkgroup refuses what only makes sense on a device, if this is a pipeline.
func (x *expander) needsWorkgroup(at syntax.Pos) {
	if x.scheduler != nil {
		x.fail(at, rule.Mismatch, "a pipeline has no invocations or workgroups of its own", kernelWorkFix)
	}
}

// refuseAccesses reports each load, store or atomic of a buffer that is on the device.
func (x *expander) refuseAccesses() {
	for _, s := range x.out {
		ir.Walk(s, func(n ir.Node) {
			if name, touches := variant.BufferOf(n); touches && x.bufferNames[name].length != nil {
				x.failAt(n.Pos(), rule.Mismatch, "a pipeline cannot touch the elements of "+source.Quote(name), kernelWorkFix)
			}
		})
	}
}

func (x *expander) writePlan(index, v value, at syntax.Pos) {
	x.emit(&ir.Store{At: x.pos(at), Buffer: x.scheduler.plan.Name, Index: x.node(index), Value: x.node(v)})
}

// record adds a step, and the code that puts it in the plan with its words.
func (x *expander) record(step ir.Step, words []value, at syntax.Pos) {
	s := x.scheduler
	words = slices.Insert(words, 0, word(uint32(len(s.Steps)), at))
	step.At = x.pos(at)
	s.Steps = append(s.Steps, step)
	for i, v := range words {
		x.writePlan(x.binary(ir.Add, s.end, word(uint32(i), at), at), v, at)
	}
	x.set(s.end.variable, x.binary(ir.Add, s.end, word(uint32(len(words)), at), at), at)
	x.writePlan(word(0, at), s.end, at)
	tooLong := x.binary(ir.Gt, s.end, word(ir.MaxPlanWords, at), at)
	x.emit(&ir.If{At: step.At, Cond: x.node(tooLong), Then: []ir.Stmt{&ir.Return{At: step.At}}})
}

func (x *expander) temporaryDecl(decl *syntax.Temporary) {
	x.bind(decl.Name, x.newTemporary(decl))
	if l := x.findLocal(decl.Name.Text); l != nil {
		l.isTemporary = true
	}
}

func (x *expander) newTemporary(decl *syntax.Temporary) value {
	at := decl.Pos
	if !x.inPipeline(at, "declare a temporary") {
		return value{at: at}
	}
	if decl.Type.Len == nil {
		return x.fail(decl.Type.Pos, rule.Mismatch, "a temporary needs a length", "write one such as `[len(data)]u32`")
	}
	items := x.save(x.fit(x.expr(decl.Type.Len), shape{element: ir.U32}, "the length"))
	b := x.addBuffer(ir.Buffer{At: x.pos(at), Name: x.freeBufferName(x.frame.file.prefix + decl.Name.Text), Access: ir.ReadWrite, Element: ir.U32})
	item := x.innerShape(decl.Type.Item)
	if b.idle = true; item.faulty() || items.class == faulty || !x.setElement(&b.Buffer, item, decl.Type.Pos) {
		return value{at: at}
	}
	elements := x.let(x.temporary("length"), x.binary(ir.Mul, items, word(b.units(item.bytes()), at), at), at)
	b.length, b.temporary = elements.placed, true
	x.work(len(x.locals) / 16)
	depth := uint32(0)
	for _, l := range x.locals {
		if l.isTemporary {
			depth++
		}
	}
	x.scheduler.Temporaries = append(x.scheduler.Temporaries, ir.Temporary{At: b.At, Name: b.Name, ItemBytes: uint32(item.bytes()), Depth: depth})
	x.record(ir.Step{Kind: ir.Declare, Buffers: []string{b.Name}}, []value{items}, at)
	return arrayValue(&array{name: b.Name, shape: arrayShape(item, anyLength), buffer: b}, at)
}

// The calls that only a pipeline has.
const (
	clearName = "clear"
	sameName  = "same_buffer"
)

// pipelineCall expands one of those.
func (x *expander) pipelineCall(name string, e *syntax.Call) results {
	wanted := map[string]int{clearName: 1, sameName: 2}[name]
	if !x.inPipeline(e.Pos, "call `"+name+"`") || !x.arity(e, wanted) {
		return results{single: value{at: e.Pos}}
	}
	var buffers []*buffer
	for _, arg := range x.arguments(e.Args) {
		buffers = append(buffers, x.pipelineBuffer(arg))
	}
	switch {
	case slices.Contains(buffers, nil):
		return results{single: value{at: e.Pos}}
	case name == sameName:
		return results{single: untypedValue(exact.OfTruth(buffers[0] == buffers[1]), e.Pos)}
	case !buffers[0].Access.Writable():
		return results{single: x.fail(e.Pos, rule.NotWritable, source.Quote(buffers[0].Name)+" cannot be written", "declare it `readwrite`")}
	}
	x.record(ir.Step{Kind: ir.Clear, Buffers: []string{buffers[0].Name}}, nil, e.Pos)
	return results{isList: true}
}

// pipelineBuffer gives the buffer on the device that a value is, or nil after a fault.
func (x *expander) pipelineBuffer(v value) *buffer {
	if v.class == aggregate && v.array.buffer != nil && v.array.buffer.length != nil {
		return v.array.buffer
	}
	x.wrongKind(v, "a temporary, or a buffer that the host gives")
	return nil
}

// refuseUnless follows an assert, so that a host whose schedule is lowered code stops too.
func (x *expander) refuseUnless(holds value, texts []string, at syntax.Pos) {
	failed := x.node(x.not(x.condition(holds), at))
	x.emit(&ir.If{At: x.pos(at), Cond: failed, Then: x.capture(func() {
		x.record(ir.Step{Kind: ir.Refuse, Message: strings.Join(texts, "?")}, nil, at)
		x.emit(&ir.Return{At: x.pos(at)})
	})})
}

// warnOfUnused names the pipeline's buffers and params that nothing takes.
func (x *expander) warnOfUnused() {
	used := map[string]bool{}
	for _, step := range x.scheduler.Steps {
		for _, name := range step.Buffers {
			used[name] = used[name] || step.Kind != ir.Declare
		}
	}
	for _, b := range x.bufferNames {
		name, isParam := b.Param()
		if !isParam {
			name = b.Name
		}
		unused := !used[b.Name] && !b.measured && (b.length != nil || isParam && b.idle)
		if unused && !strings.HasPrefix(name, "_") {
			x.warnings.Add(b.At, source.Quote(name)+" is unused", "remove it, or start its name with `_`")
		}
	}
}
