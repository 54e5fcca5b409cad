package ir

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/spelling"
)

// Warnings lists what is valid but likely a mistake: an unused variable or buffer, and a Return
// that makes some invocations skip shared work after a barrier. A name that starts with `_` may
// go unused. An invalid program has no warnings.
func Warnings(p *Program) ErrorList {
	c := check(p)
	if (&Analysis{Features: c.features, Errors: c.faults}).Accept(p, "", Latest) != nil {
		return nil
	}
	u := &usage{checked: c, variables: map[string]*declaration{}, touched: map[string]bool{}}
	for i := range p.Ops {
		u.op(&p.Ops[i])
	}
	u.body(&p.Entry)
	u.warnOfBuffers()
	u.warnOfVariables()
	u.warnOfReturns()
	warnings, _ := u.warnings.Err().(ErrorList)
	return warnings
}

// usage walks a valid program, in which a name always means its latest declaration.
type usage struct {
	checked  *checker
	warnings ErrorList

	declarations []*declaration
	variables    map[string]*declaration
	touched      map[string]bool
	atomics      int

	// barriers counts those passed so far. What a loop holds may run before or after any barrier
	// of that loop, so the counts below are taken at the outermost loop's start or end.
	barriers, loops int
	// beforeReturn has, for each Return, the barriers that cannot come after it.
	beforeReturn []int
	loopStart    int
	// shared is the last access to what invocations share, and beforeShared the barriers that can
	// come before it.
	shared       Node
	beforeShared int
	sharedInLoop bool
}

type declaration struct {
	let *Let
	// needed marks a variable that is read, or that stands for the effect of an atomic.
	needed bool
}

func (u *usage) op(op *Op) {
	for _, param := range op.Params {
		delete(u.variables, param.Name)
	}
	u.body(&op.Body)
	u.operand(&op.Result)
}

func (u *usage) operand(e *Expr) { u.node(*e) }

func (u *usage) body(list *[]Stmt) {
	for _, s := range *list {
		u.node(s)
	}
}

func (u *usage) node(n Node) {
	if loop, ok := n.(*Loop); ok {
		u.loop(loop)
		return
	}
	if block, ok := n.(*Block); ok && block.Debug != nil {
		for _, operand := range block.Body {
			u.node(operand.(*Let).Value)
		}
		return
	}
	atomics := u.atomics
	variant.Children(n, u.operand, u.body)
	if is[*UniformLoad](n) {
		u.barriers++
	}
	if name, ok := variant.BufferOf(n); ok {
		u.touch(u.checked.buffers[name], n)
	}
	if let, ok := n.(*Let); ok {
		declared := &declaration{let: let, needed: u.atomics > atomics}
		u.variables[let.Name], u.declarations = declared, append(u.declarations, declared)
	} else if read, ok := n.(*Var); ok && u.variables[read.Name] != nil {
		u.variables[read.Name].needed = true
	} else if is[*Barrier](n) {
		u.barriers++
	} else if is[*Return](n) && u.loops > 0 {
		u.beforeReturn = append(u.beforeReturn, u.loopStart)
	} else if is[*Return](n) {
		u.beforeReturn = append(u.beforeReturn, u.barriers)
	}
}

func is[N Node](n Node) bool {
	_, ok := n.(N)
	return ok
}

func (u *usage) loop(loop *Loop) {
	u.node(loop.From)
	u.node(loop.To)
	delete(u.variables, loop.Var)
	if u.loops++; u.loops == 1 {
		u.loopStart, u.sharedInLoop = u.barriers, false
	}
	u.body(&loop.Body)
	if u.loops--; u.loops == 0 && u.sharedInLoop {
		u.beforeShared = u.barriers
	}
}

// touch counts as shared work an atomic, any access to workgroup memory, and a load of what other
// invocations may have stored.
func (u *usage) touch(b *Buffer, n Node) {
	u.touched[b.Name] = true
	if is[*Atomic](n) {
		u.atomics++
	}
	if is[*Atomic](n) || b.Access == Workgroup && !is[*BufLen](n) || b.Access == ReadWrite && is[*Load](n) {
		u.shared, u.beforeShared, u.sharedInLoop = n, u.barriers, true
	}
}

func (u *usage) warnOfBuffers() {
	for _, b := range u.checked.program.Buffers {
		if !u.touched[b.Name] && !strings.HasPrefix(b.Name, "_") {
			u.warnings.Add(b.At, "buffer "+source.Quote(b.Name)+" is unused", "remove it, or start its name with `_`")
		}
	}
}

// writtenName leaves out the names that a front end makes up for its temporaries.
var writtenName = regexp.MustCompile(`^\pL[\pL\pN_]*$`)

func (u *usage) warnOfVariables() {
	// Unrolling gives one line many declarations. It is unused only if all are, and is named once.
	settled := map[Pos]bool{}
	for _, d := range u.declarations {
		settled[d.let.At] = settled[d.let.At] || d.needed
	}
	for _, d := range u.declarations {
		if at := d.let.At; !d.needed && (at.Line == 0 || !settled[at]) && writtenName.MatchString(d.let.Name) {
			settled[at] = true
			u.warnings.Add(at, "variable "+source.Quote(d.let.Name)+" is unused", "remove it, or start its name with `_`")
		}
	}
}

func (u *usage) warnOfReturns() {
	flow := &u.checked.flow
	for i, early := range flow.returns {
		if flow.cells[early.control].cause != nil && u.beforeReturn[i] < u.beforeShared {
			message := fmt.Sprintf("invocations that return here skip shared work after a barrier, such as %s", describe(u.shared))
			warning := &Error{Pos: early.node.Pos(), Message: early.prefix(message), Fix: "in place of the return, put their own work under an if"}
			u.warnings = append(u.warnings, spelling.ForItsFile(warning))
		}
	}
}
