package irjson

import (
	"fmt"

	"github.com/isobyte/isobyte/ir"
)

// pipelineKey tells a pipeline from a program, and holds the version of its format.
const (
	pipelineKey    = "pipeline"
	pipelineFormat = 1
)

// holdsPipeline looks through the keys of the outermost object, on a copy of the decoder.
func (d decoder) holdsPipeline() bool {
	if d.peek() != '{' {
		return false
	}
	for _, key := range d.keys() {
		if key == pipelineKey || key == "spec" {
			return key == pipelineKey
		}
		d.skip()
	}
	return false
}

func (d *decoder) pipeline() *ir.Pipeline {
	p := &ir.Pipeline{At: d.pos()}
	for key := range d.fields("the pipeline", pipelineKey, "buffers", "temporaries?", "kernels", "steps", "schedule") {
		switch key {
		case pipelineKey:
			if at, format := d.pos(), d.u32(); format != pipelineFormat {
				d.stop(&ir.Error{Pos: at, Message: fmt.Sprintf("the pipeline has format %d, and this build reads %d", format, pipelineFormat), Fix: "upgrade isobyte"})
			}
		case "buffers":
			p.Buffers = countedList(d, d.buffer)
		case "temporaries":
			p.Temporaries = countedList(d, d.temporary)
		case "kernels":
			p.Kernels = countedList(d, d.kernel)
		case "steps":
			p.Steps = countedList(d, d.step)
		case "schedule":
			p.Schedule = d.innerProgram()
		}
	}
	return p
}

// innerProgram gives each program the whole limit on nodes. The file's size bounds them all.
func (d *decoder) innerProgram() *ir.Program {
	d.nodes = 0
	return d.program()
}

func (d *decoder) temporary() ir.Temporary {
	t := ir.Temporary{At: d.pos()}
	for key := range d.fields("a temporary", "name", "item_bytes", "depth") {
		switch key {
		case "name":
			t.Name = d.name()
		case "item_bytes":
			t.ItemBytes = d.u32()
		case "depth":
			t.Depth = d.u32()
		}
	}
	return t
}

func (d *decoder) kernel() (k ir.Kernel) {
	for key := range d.fields("a kernel", "name", "program") {
		if key == "name" {
			k.Name = d.name()
		} else {
			k.Program = d.innerProgram()
		}
	}
	return k
}

func (d *decoder) step() ir.Step {
	s := ir.Step{At: d.pos()}
	for key := range d.fields("a step", "kind", "kernel?", "buffers?", "message?") {
		switch key {
		case "kind":
			s.Kind = ir.StepKind(d.name())
		case "kernel":
			s.Kernel = d.name()
		case "buffers":
			s.Buffers = countedList(d, d.name)
		case "message":
			s.Message = d.name()
		}
	}
	return s
}

func (e *encoder) pipeline(p *ir.Pipeline) {
	e.at = p.At
	e.count(len(p.Buffers) + len(p.Temporaries) + len(p.Kernels) + len(p.Steps))
	e.indent++
	e.member("{", pipelineKey)
	e.u32(pipelineFormat)
	e.member(",", "buffers")
	lines(e, p.Buffers, e.buffer)
	e.member(",", "temporaries")
	lines(e, p.Temporaries, e.temporary)
	e.member(",", "steps")
	lines(e, p.Steps, e.step)
	e.member(",", "kernels")
	lines(e, p.Kernels, e.kernel)
	e.member(",", "schedule")
	e.program(p.Schedule)
	e.endMembers()
}

func (e *encoder) temporary(t ir.Temporary) {
	e.text("{")
	e.key("name")
	e.name(t.Name)
	e.key("item_bytes")
	e.u32(t.ItemBytes)
	e.key("depth")
	e.u32(t.Depth)
	e.text("}")
}

func (e *encoder) kernel(k ir.Kernel) {
	e.text("{")
	e.key("name")
	e.name(k.Name)
	e.key("program")
	e.program(k.Program)
	e.text("}")
}

func (e *encoder) step(s ir.Step) {
	e.count(len(s.Buffers))
	e.text("{")
	e.key("kind")
	e.name(string(s.Kind))
	if s.Kernel != "" {
		e.key("kernel")
		e.name(s.Kernel)
	}
	if len(s.Buffers) > 0 {
		e.key("buffers")
		inline(e, s.Buffers, e.name)
	}
	if s.Message != "" {
		e.key("message")
		e.name(s.Message)
	}
	e.text("}")
}
