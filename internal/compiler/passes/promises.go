package passes

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// Verify checks the rules of the lowered form, and the promises of the passes that have run.
func Verify(k *lir.Kernel, options *Options, done []Pass) *lir.Fault {
	if fault := k.Verify(); fault != nil {
		return fault
	}
	for _, pass := range done {
		if pass.promise == nil {
			continue
		}
		if in := pass.promise.breach(k, options); in != nil {
			return &lir.Fault{At: in, Problem: string(pass.Name) + " promises that " + pass.promise.text}
		}
	}
	return nil
}

// promise is what holds after a pass, and after all later ones.
type promise struct {
	text string
	// breach gives an instruction that breaks it, or nil.
	breach func(*lir.Kernel, *Options) *lir.Instr
}

func first(block []*lir.Instr, matches func(*lir.Instr) bool) (found *lir.Instr) {
	lir.Walk(block, func(in *lir.Instr) {
		if found == nil && matches(in) {
			found = in
		}
	})
	return found
}

var allArrive = &promise{"nothing that varies decides whether a barrier is reached", func(k *lir.Kernel, _ *Options) *lir.Instr {
	decides := decidesArrival(k)
	return first(k.Body[:barriersEnd(k.Body)], func(in *lir.Instr) bool {
		return decides[in.ID] && !isExchange(in) && (in.Does(lir.Varies) || in.Op == lir.Load && in.Buffer.Access.Writable())
	})
}}

var noBarriers = &promise{"no barrier is left", func(k *lir.Kernel, _ *Options) *lir.Instr {
	return first(k.Body, func(in *lir.Instr) bool { return in.Does(lir.Waits) })
}}

var guardsHaveText = &promise{"each guarded access has a text", func(k *lir.Kernel, _ *Options) *lir.Instr {
	forms := spaceForms{}
	return first(k.Body, func(in *lir.Instr) bool { return forms.lacksGuardedText(k, in) })
}}

var nestsFit = &promise{"no nest is too deep", func(k *lir.Kernel, options *Options) *lir.Instr {
	for i, in := range k.Body {
		if height(k.Body[i:i+1]) > options.Nesting {
			return in
		}
	}
	return nil
}}

var formsAreNative = &promise{"each instruction has a row", func(k *lir.Kernel, _ *Options) *lir.Instr {
	return first(k.Body, func(in *lir.Instr) bool { return in.Form == form.None || !k.Native(in.Form) })
}}

var namesDiffer = &promise{"no two results share a name", func(k *lir.Kernel, _ *Options) *lir.Instr {
	taken := map[string]bool{}
	return first(k.Body, func(in *lir.Instr) bool {
		repeats := in.Class != lir.Void && in.Name != "" && taken[in.Name]
		taken[in.Name] = true
		return repeats
	})
}}
