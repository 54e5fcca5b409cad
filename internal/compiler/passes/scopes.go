package passes

import "github.com/isobyte/isobyte/internal/lir"

// repairScopes lets a pass move instructions into new blocks without thought for their users.
// A result that is used outside its block goes through a variable declared at the top, and a
// variable that is used outside its block moves there itself.
func repairScopes(k *lir.Kernel) {
	r := &scopeRepair{Builder: lir.Builder{Kernel: k}, visible: make([]bool, k.Count()), homes: map[*lir.Instr]lir.Variable{}, moved: map[*lir.Instr]bool{}}
	r.findEscapes(k.Body)
	if len(r.Block) > 0 {
		r.reroute(k.Body)
		k.Body = r.Block
	}
}

type scopeRepair struct {
	lir.Builder
	visible []bool
	homes   map[*lir.Instr]lir.Variable
	moved   map[*lir.Instr]bool
}

func (r *scopeRepair) hidden(arg *lir.Instr) bool { return arg.Op != lir.Const && !r.visible[arg.ID] }

func (r *scopeRepair) leave(block []*lir.Instr) {
	for _, in := range block {
		r.visible[in.ID] = false
	}
}

// findEscapes appends the declarations that go at the top.
func (r *scopeRepair) findEscapes(block []*lir.Instr) {
	for _, in := range block {
		for _, arg := range in.Args {
			if _, homed := r.homes[arg]; !r.hidden(arg) || homed || r.moved[arg] {
				continue
			}
			if arg.Op == lir.Let {
				r.Add(arg)
				r.moved[arg] = true
			} else {
				r.homes[arg] = r.Declare(arg.Name, r.Zero(arg.Class))
			}
		}
		r.visible[in.ID] = true
		r.findEscapes(in.Body)
		r.findEscapes(in.Else)
	}
	r.leave(block)
}

func (r *scopeRepair) reroute(block []*lir.Instr) {
	for _, in := range block {
		for i, arg := range in.Args {
			if arg.Op != lir.Let && r.hidden(arg) {
				in.Args[i] = r.Get(r.homes[arg])
			}
		}
		r.visible[in.ID] = true
		if r.moved[in] {
			r.Emit(lir.Assign, lir.Void, in, in.Args[0])
			in.Args[0] = r.Const(in.Class, 0)
			continue
		}
		r.Add(in)
		if in.IsNest() {
			in.Body, in.Else = r.Nest(func() { r.reroute(in.Body) }), r.Nest(func() { r.reroute(in.Else) })
		} else if home, escapes := r.homes[in]; escapes {
			r.Set(home, in)
		}
	}
	r.leave(block)
}
