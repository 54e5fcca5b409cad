package expand

import (
	"maps"
	"slices"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// leastDefaultSpec is the version that the first release gave every file that states none.
const leastDefaultSpec ir.Version = "1.1"

// mainFile expands what the file runs.
func (x *expander) mainFile(main *file) {
	x.header(main)
	found := x.findEntry(main)
	x.checkDefines(main)
	switch {
	case found.pipeline != nil:
		x.pipeline(found.pipeline)
	case found.named != nil:
		x.loneKernel(found.named)
	default:
		x.wholeFile(found.kernel)
	}
}

// wholeFile expands every declaration, then the kernel if there is one, then the funcs that either uses.
func (x *expander) wholeFile(kernel *syntax.Kernel) {
	main := x.main
	x.kernelDecl, x.kernelFile, x.whole = kernel, main, true
	for _, decl := range main.Decls {
		if decl, isFunc := decl.(*syntax.Func); isFunc && !decl.Proc && main.functions[decl.Name.Text].Func == decl {
			x.register(main.functions[decl.Name.Text], main.pos(decl.Pos))
		}
	}
	x.declareBuffers(main)
	x.checkTypes(main)
	for _, decl := range main.Decls {
		if decl, isConst := decl.(*syntax.Const); isConst {
			x.global(main.globals[decl.Name.Text], decl.Pos)
		}
	}
	if kernel != nil {
		x.kernel(kernel)
	}
	for _, b := range x.buffers {
		// Without a kernel that has them all, the limit on their sum does not hold.
		b.idle = kernel == nil && !b.Access.Host() && b.Access != ir.Constant
	}
	x.finish()
}

// finish completes the program once its entry has been emitted.
func (x *expander) finish() {
	x.program.Entry = x.take(0)
	x.release(0)
	for i := 0; i < len(x.ops); i++ {
		x.program.Ops = append(x.program.Ops, x.op(x.ops[i]))
	}
	x.finishBuffers()
	x.fitNesting()
}

func emptyProgram(main *file) ir.Program {
	return ir.Program{At: main.pos(syntax.Pos{Line: 1, Col: 1}), Spec: ir.Latest, WorkgroupSize: [3]uint32{1, 1, 1}}
}

// header starts a program, with the spec version that the main file states.
func (x *expander) header(main *file) {
	x.frame, x.main = &frame{file: main}, main
	x.program = emptyProgram(main)
	for i, decl := range main.Decls {
		decl, isSpec := decl.(*syntax.Spec)
		if !isSpec {
			continue
		}
		switch version := ir.Version(decl.Version); {
		case i > 0:
			x.fail(decl.Pos, rule.None, "`spec` is not the first declaration", "state it once, at the top")
		case !version.Valid() || !version.Includes(oldestSpec):
			x.fail(decl.Pos, rule.Mismatch, source.Quote(decl.Version)+" is not a spec version", "write one such as "+string(ir.Latest))
		default:
			x.program.Spec = version
			x.statesSpec = true
		}
	}
}

// settleSpec gives a file that states no version the least that it needs, so that a later spec
// changes neither its manifest nor its JSON.
func (x *expander) settleSpec() {
	if x.statesSpec {
		return
	}
	needed := leastDefaultSpec
	for _, feature := range ir.Analyze(&x.program).Features {
		if !needed.Includes(feature.Since) {
			needed = feature.Since
		}
	}
	x.program.Spec = needed
}

func (x *expander) kernel(decl *syntax.Kernel) {
	x.program.At = x.pos(decl.Pos)
	for axis := range decl.Size {
		x.program.WorkgroupSize[axis] = x.workgroupSize(uint32(axis), decl.Pos)
	}
	scope := x.enter()
	x.statements(decl.Body.List)
	x.leave(scope)
}

// workgroupSize evaluates an axis on first use, since constants and buffer lengths may mention it.
func (x *expander) workgroupSize(axis uint32, at syntax.Pos) uint32 {
	if x.kernelDecl == nil || int(axis) >= len(x.kernelDecl.Size) {
		return 1
	}
	size := x.once(&x.sizes[axis], x.kernelFile, syntax.WorkgroupSize, at, func() value {
		x.frame.unseen = x.kernelParams
		return x.constantAs(x.kernelDecl.Size[axis], ir.U32, "the workgroup size")
	})
	if !size.known {
		return 1
	}
	return uint32(size.num.Bits())
}

func (x *expander) checkDefines(main *file) {
	if len(x.Defines) == 0 {
		return
	}
	var declared []string
	for _, decl := range main.Decls {
		if decl, isConst := decl.(*syntax.Const); isConst && decl.Define {
			declared = append(declared, decl.Name.Text)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(x.Defines)) {
		if !slices.Contains(declared, name) {
			x.failAt(ir.Pos{File: main.Name}, rule.None, "the program has no `define` named "+source.Quote(name),
				x.suggest(name, func() []string { return declared }, "drop the value, or declare it with `define`"))
		}
	}
}
