package passes

import (
	"cmp"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/internal/lir"
)

// spaceForms remembers the Load and Store form of each buffer.
type spaceForms map[*lir.Buffer]struct{ load, store form.ID }

func (known spaceForms) of(in *lir.Instr) form.ID {
	switch {
	case in.Op == lir.Atomic, in.IsAddressed():
		return in.Form
	case in.Buffer.Spilled:
		return form.LoadSpilled
	case in.Buffer.Outlined && in.Op == lir.Load && !in.Bare:
		return form.LoadOutlined
	}
	forms, ok := known[in.Buffer]
	if !ok {
		forms.load = form.Named("Load." + in.Buffer.Space())
		forms.store = form.Named("Store." + in.Buffer.Space())
		known[in.Buffer] = forms
	}
	if in.Op == lir.Store {
		return forms.store
	}
	return forms.load
}

// lacksGuardedText reports whether an instruction is an access with a guard that its row cannot spell.
func (known spaceForms) lacksGuardedText(k *lir.Kernel, in *lir.Instr) bool {
	return in.IsMemory() && !in.Bare && k.Rows[known.of(in)].Text == ""
}

// selectForms gives each instruction its row, and notes which rows and results are used.
func selectForms(k *lir.Kernel, _ *Options) {
	spaces := spaceForms{}
	use := func(in *lir.Instr) {
		if k.Native(in.Form) {
			k.Cover(catalog.Use{Form: in.Form, Bare: in.Bare})
		} else {
			k.Reject(in.Form)
		}
	}
	lir.Walk(k.Body, func(in *lir.Instr) {
		in.Form = formOf(k, in, spaces)
		in.Unused = in.Class != lir.Void && in.Op != lir.Loop
		in.Bare = (in.Bare || in.Op == lir.UniformLoad) && k.Rows[in.Form].Bare != ""
		use(in)
		for _, arg := range in.Args {
			arg.Unused = false
			if arg.Op == lir.Const {
				use(arg)
			}
		}
	})
}

func formOf(k *lir.Kernel, in *lir.Instr, spaces spaceForms) form.ID {
	switch in.Op {
	case lir.Let:
		return [...]form.ID{lir.Word: form.LetU32, lir.Bool: form.LetBool, lir.Wide: form.LetU64, lir.Float: form.LetU32}[in.Class]
	case lir.Assign:
		return [...]form.ID{lir.Word: form.AssignU32, lir.Bool: form.AssignBool, lir.Wide: form.AssignU64, lir.Float: form.AssignU32}[in.Args[0].Class]
	case lir.Var:
		return [...]form.ID{lir.Word: form.VarU32, lir.Bool: form.VarBool, lir.Wide: form.VarU64, lir.Float: form.VarU32}[in.Class]
	case lir.Load, lir.Store:
		return spaces.of(in)
	case lir.UniformLoad:
		return uniformLoadForm(k, in, spaces)
	case lir.Shuffle:
		return form.SubgroupShuffle
	case lir.Ballot:
		return form.SubgroupBallot
	case lir.Prefetch:
		return form.Prefetch
	case lir.If:
		if len(in.Else) == 0 {
			return form.IfThen
		}
		return form.IfThenElse
	case lir.Loop:
		return form.Loop
	case lir.Forever:
		return form.Forever
	case lir.Return:
		return form.Return
	case lir.Barrier:
		return cmp.Or(in.Form, form.Barrier)
	}
	return in.Form
}

func uniformLoadForm(k *lir.Kernel, in *lir.Instr, spaces spaceForms) form.ID {
	id := form.UniformElement
	if in.Class == lir.Word {
		id = form.UniformLoad
	}
	if k.Native(id) && !in.Buffer.Atomic {
		return id
	}
	return spaces.of(in)
}
