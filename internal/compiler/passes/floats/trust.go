package floats

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// trust spares running totals their tests. The fast version of a stretch gives no subnormal, so one
// that stems only from steps can be subnormal only after an exact version has run. That version
// watches for it and sets a flag, and until then the value is trusted.
type trust struct {
	isStep map[*lir.Instr]bool
	// values holds all that each variable is given.
	values map[*lir.Instr][]*lir.Instr
	// foreign variables may be given a value that nobody watches.
	foreign map[*lir.Instr]bool
	// watched holds steps, and the variables that lead to them.
	watched map[*lir.Instr]bool
	flag    lir.Variable
}

func newTrust(k *lir.Kernel, stretches []*stretch) *trust {
	t := &trust{isStep: map[*lir.Instr]bool{}, values: map[*lir.Instr][]*lir.Instr{}, foreign: map[*lir.Instr]bool{}, watched: map[*lir.Instr]bool{}}
	for _, s := range stretches {
		for _, step := range s.steps {
			t.isStep[step] = true
		}
	}
	fedBy := map[*lir.Instr][]*lir.Instr{}
	var suspects []*lir.Instr
	give := func(variable, value *lir.Instr) {
		value = unsigned(value)
		t.values[variable] = append(t.values[variable], value)
		if value.Op == lir.Var {
			fedBy[value.Args[0]] = append(fedBy[value.Args[0]], variable)
		} else if !t.vouchesFor(value) {
			suspects = append(suspects, variable)
		}
	}
	lir.Walk(k.Body, func(in *lir.Instr) {
		switch in.Op {
		case lir.Let:
			give(in, in.Args[0])
		case lir.Assign:
			give(in.Args[0], in.Args[1])
		}
	})
	for i := 0; i < len(suspects); i++ {
		if variable := suspects[i]; !t.foreign[variable] {
			t.foreign[variable] = true
			suspects = append(suspects, fedBy[variable]...)
		}
	}
	return t
}

// vouchesFor reports whether the flag can tell that a value is not subnormal.
func (t *trust) vouchesFor(value *lir.Instr) bool {
	switch value.Op {
	case lir.Const:
		return floorOfConstant(value.N) >= normal
	case lir.Var:
		return !t.foreign[value.Args[0]]
	}
	return t.isStep[value]
}

// relyOn has each step watched that a value may stem from.
func (t *trust) relyOn(value *lir.Instr) {
	if value.Op == lir.Var {
		value = value.Args[0]
	}
	if t.watched[value] {
		return
	}
	t.watched[value] = true
	for _, given := range t.values[value] {
		t.relyOn(given)
	}
}

func (t *trust) declareFlag(b *lir.Builder) { t.flag = b.Declare("subnormal_seen", b.Truth(false)) }

// broken reads the flag.
func (t *trust) broken(b *lir.Builder) *lir.Instr { return b.Get(t.flag) }

// watch sets the flag if a watched step's exact result is subnormal.
func (t *trust) watch(b *lir.Builder, step, result *lir.Instr) {
	if t.watched[step] {
		b.Set(t.flag, b.Apply(form.Either, t.broken(b), isSubnormal(b, result)))
	}
}
