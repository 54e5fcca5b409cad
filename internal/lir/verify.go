package lir

import (
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
)

// Fault is a broken rule of the lowered form.
type Fault struct {
	At      *Instr
	Problem string
}

// Verify gives the first instruction that breaks a rule of the lowered form, or nil.
func (c *Code) Verify() *Fault {
	v := &verifier{code: c, seen: make([]bool, c.Count()), visible: make([]*Instr, c.Count())}
	v.block(c.Body, false)
	return v.fault
}

type verifier struct {
	code *Code
	// The slices are indexed by ID.
	seen    []bool
	visible []*Instr
	fault   *Fault
}

func (v *verifier) fail(in *Instr, format string, args ...any) {
	if v.fault == nil {
		v.fault = &Fault{At: in, Problem: fmt.Sprintf(format, args...)}
	}
}

func (v *verifier) block(block []*Instr, inLoop bool) {
	for _, in := range block {
		if v.seen[in.ID] {
			v.fail(in, "it stands in two places, or shares its ID")
		}
		v.seen[in.ID] = true
		v.scopes(in)
		v.shape(in, inLoop)
		if v.fault != nil {
			return
		}
		v.visible[in.ID] = in
		v.block(in.Body, inLoop || in.IsLoop())
		v.block(in.Else, inLoop)
		if in.IsNest() {
			v.visible[in.ID] = nil
		}
	}
	for _, in := range block {
		v.visible[in.ID] = nil
	}
}

func (v *verifier) scopes(in *Instr) {
	for i, arg := range in.Args {
		wantsVariable := i == 0 && (in.Op == Var || in.Op == Assign)
		switch {
		case arg.Op != Const && v.visible[arg.ID] != arg:
			v.fail(in, "operand %d is not in scope", i+1)
		case arg.Class == Void:
			v.fail(in, "operand %d has no value", i+1)
		case arg.Op == Let && !wantsVariable:
			v.fail(in, "operand %d is a variable, which only a Var may read", i+1)
		case arg.Op != Let && wantsVariable:
			v.fail(in, "operand %d is no variable", i+1)
		}
	}
}

func (v *verifier) shape(in *Instr, inLoop bool) {
	if len(in.Body) > 0 && !in.IsNest() || len(in.Else) > 0 && in.Op != If {
		v.fail(in, "it holds a block that would never run")
	}
	switch in.Op {
	case Pure:
		v.pure(in)
	case Let, Var:
		v.expect(in, in.Class, in.Class)
	case Assign:
		v.expect(in, Void, operandClass(in, 0), operandClass(in, 0))
	case Load, Store, Atomic, UniformLoad:
		v.access(in)
	case Prefetch:
		v.expect(in, Void, Word)
	case If:
		v.expect(in, Void, Bool)
	case Loop:
		v.expect(in, Word, Word, Word)
	case Exit:
		if !inLoop {
			v.fail(in, "there is no loop to leave")
		}
		v.expect(in, Void)
	case Shuffle:
		v.expect(in, Word, Word, Word)
	case Ballot:
		v.expect(in, Word, Bool)
	case Forever, Return, Barrier, Tally:
		v.expect(in, Void)
	default:
		v.fail(in, "a %s stands in no block", in.Op)
	}
}

func operandClass(in *Instr, i int) Class {
	if i >= len(in.Args) {
		return Void
	}
	return in.Args[i].Class
}

// expect checks the classes of an instruction's result and operands.
func (v *verifier) expect(in *Instr, result Class, operands ...Class) {
	if in.Class != result {
		v.fail(in, "its result is %s, not %s", in.Class, result)
	}
	if len(in.Args) != len(operands) {
		v.fail(in, "it has %d operands, not %d", len(in.Args), len(operands))
		return
	}
	for i, class := range operands {
		if in.Args[i].Class != class {
			v.fail(in, "operand %d is %s, not %s", i+1, in.Args[i].Class, class)
		}
	}
}

func (v *verifier) pure(in *Instr) {
	info := form.Describe(in.Form)
	if in.Bare && info.Twin == nil {
		v.fail(in, "it is bare, but its form has no guard")
	}
	switch {
	case in.Form == form.None:
		v.fail(in, "it has no form")
	case info.Result != "":
		classOf := ClassOf
		if in.Class == Float || operandClass(in, 0) == Float {
			classOf = heldClassOf
		}
		operands := make([]Class, len(info.Operands))
		for i, operand := range info.Operands {
			operands[i] = classOf(operand)
		}
		if info.Predicate {
			v.expect(in, Bool, operands...)
		} else {
			v.expect(in, classOf(info.Result), operands...)
		}
	case info.Row == "Select":
		v.expect(in, ClassOf(variant.Type(info.Variant)), Bool, in.Class, in.Class)
	case in.Form == form.Pack2, in.Form == form.Pack4:
		v.expect(in, in.Class, slices.Repeat([]Class{Word}, in.Class.Words())...)
	case in.Form == form.Unpack:
		v.expect(in, Word, operandClass(in, 0))
		if in.N >= uint64(operandClass(in, 0).Words()) {
			v.fail(in, "its operand has no word %d", in.N)
		}
	case in.Form == in.Class.Shorten():
		v.expect(in, in.Class, Word)
	case in.Form == operandClass(in, 0).Widen():
		v.expect(in, Word, operandClass(in, 0))
	case info.Row == "Shorten", info.Row == "Widen":
		v.fail(in, "it converts another class")
	case in.Form == form.Pinned:
		v.expect(in, in.Class, in.Class)
	case in.Form == form.AsFloat:
		v.expect(in, Float, Word)
	case in.Form == form.AsBits:
		v.expect(in, Word, Float)
	}
}

// heldClassOf is ClassOf once floats have their own.
func heldClassOf(t variant.Type) Class {
	if t == variant.F32 {
		return Float
	}
	return ClassOf(t)
}

func (v *verifier) access(in *Instr) {
	if !slices.Contains(v.code.Buffers, in.Buffer) {
		v.fail(in, "its buffer is not declared")
		return
	}
	if in.Does(WritesMemory) && !in.Buffer.Access.Writable() {
		v.fail(in, "it writes a %s buffer", in.Buffer.Access)
	}
	result, operands := in.Buffer.Element, []Class{Word}
	if in.Bare && operandClass(in, 0) == Wide {
		operands[0] = Wide
	}
	switch in.Op {
	case Store:
		result = Void
		operands = append(operands, in.Buffer.Element)
	case Atomic:
		if !in.Buffer.Atomic {
			v.fail(in, "its buffer is not marked atomic")
		}
		// The form's first operand is the old value.
		for range len(form.Describe(in.Form).Operands) - 1 {
			operands = append(operands, in.Buffer.Element)
		}
	}
	if in.Does(Guarded) && !in.Bare && !in.IsAddressed() {
		operands = append(operands, Word)
	}
	v.expect(in, result, operands...)
}
