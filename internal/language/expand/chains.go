package expand

import (
	"slices"

	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// An `else if`, or a jump that may be taken, nests all that follows it, so flat text gives a chain:
// Ifs and Blocks of which each ends the one before. A chain is folded by moving its second half out:
//
//	if a { A } else {              reached := 0; kept := 0
//	    v := V                     if a { A } else {
//	    if b { B } else {    =>        v := V
//	        REST                       if b { B } else { kept = v; reached = 1 }
//	    }                          }
//	}                              if reached { v := kept; REST }
//
// Both halves are folded again, so a chain of n is about log n deep, and leaving it early costs as
// many tests. The flag is set under exactly the conditions that REST had, so it is uniform if they
// are, and a barrier is as valid as it was.

// fitNesting folds chains if the program is too deep. One that fits keeps its shape, which also
// lets a printed program read back the same.
func (x *expander) fitNesting() {
	for _, longest := range []int{8, 2} {
		if !x.tooDeep() {
			return
		}
		f := folder{expander: x, longest: longest, types: make(map[*ir.Let]ir.Type, len(x.declared))}
		for _, d := range x.declared {
			f.types[d.let] = d.typ
		}
		f.body(&x.program.Entry)
		for i := range x.program.Ops {
			f.body(&x.program.Ops[i].Body)
		}
	}
}

func (x *expander) tooDeep() bool {
	// No chain of calls is deeper than all the bodies together, which spares most programs the analysis.
	most := nesting(x.program.Entry)
	for _, op := range x.program.Ops {
		most += nesting(op.Body)
	}
	isNesting := func(fault *ir.Error) bool { return fault.Code == rule.Nesting }
	return most > limit.Nesting && slices.ContainsFunc(ir.Analyze(&x.program).Errors, isNesting)
}

func nesting(list []ir.Stmt) (deepest int) {
	for _, s := range list {
		bodies(s, func(body *[]ir.Stmt) { deepest = max(deepest, 1+nesting(*body)) })
	}
	return deepest
}

func bodies(s ir.Stmt, visit func(*[]ir.Stmt)) { variant.Children(s, func(*ir.Expr) {}, visit) }

type folder struct {
	*expander
	// longest is the length of a chain that stays whole.
	longest int
	types   map[*ir.Let]ir.Type
}

func (f *folder) body(list *[]ir.Stmt) {
	start := len(f.out)
	for _, s := range *list {
		f.fold(s)
	}
	*list = f.take(start)
}

// fold emits a statement with no long chain in it.
func (f *folder) fold(s ir.Stmt) {
	links := chain(s)
	if len(links) <= f.longest {
		bodies(s, f.body)
		f.out = append(f.out, s)
		return
	}
	middle := len(links) / 2
	rest := f.detach(links[middle], links[middle+1:], s.Pos())
	f.fold(s)
	f.body(&rest.Then)
	f.emit(rest)
}

// chain gives the bodies along the longest chain that a statement starts, the innermost first.
func chain(s ir.Stmt) (longest []*[]ir.Stmt) {
	if _, isLoop := s.(*ir.Loop); isLoop {
		return nil
	}
	bodies(s, func(body *[]ir.Stmt) {
		if len(*body) == 0 {
			return
		}
		if inner := chain((*body)[len(*body)-1]); len(inner) >= len(longest) {
			longest = append(inner, body)
		}
	})
	return longest
}

// detach replaces a body with the setting of a flag, and gives the If that runs it later. It emits
// the variables that carry the flag, and what the body needs from the scopes around it.
func (f *folder) detach(body *[]ir.Stmt, around []*[]ir.Stmt, at ir.Pos) *ir.If {
	// The statements that this makes have no place of their own, like those of a built-in file.
	f.frame = &frame{file: &file{builtIn: true}, site: at}
	var here syntax.Pos
	moved := *body
	used := variablesIn(moved)
	var saves, restores []ir.Stmt
	for _, scope := range around {
		for _, s := range *scope {
			let, isLet := s.(*ir.Let)
			if !isLet || !used[let.Name] {
				continue
			}
			kept := f.declareTyped(f.temporary("kept"), f.zeroOf(shape{element: f.types[let]}, here))
			saves = append(saves, &ir.Assign{At: at, Name: kept.variable.name, Value: &ir.Var{At: at, Name: let.Name}})
			f.declareTyped(let.Name, kept)
			restores = append(restores, f.take(len(f.out)-1)...)
		}
	}
	reached := f.declareTyped(f.temporary("reached"), untypedValue(zero, here))
	*body = append(saves, &ir.Assign{At: at, Name: reached.variable.name, Value: f.node(untypedValue(one, here))})
	return &ir.If{At: at, Cond: f.node(reached), Then: append(restores, moved...)}
}

// declareTyped is let, for a variable that a later fold may have to carry.
func (f *folder) declareTyped(name string, v value) value {
	declared := f.let(name, v, v.at)
	latest := f.declared[len(f.declared)-1]
	f.types[latest.let] = latest.typ
	return declared
}

func variablesIn(list []ir.Stmt) map[string]bool {
	used := map[string]bool{}
	for _, s := range list {
		ir.Walk(s, func(n ir.Node) {
			if read, isRead := n.(*ir.Var); isRead {
				used[read.Name] = true
			} else if write, isWrite := n.(*ir.Assign); isWrite {
				used[write.Name] = true
			}
		})
	}
	return used
}
