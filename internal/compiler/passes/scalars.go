package passes

import (
	"github.com/isobyte/isobyte/internal/compiler/passes/scalar"
	"github.com/isobyte/isobyte/internal/lir"
)

// repeatBodies unrolls innermost loops in part.
func repeatBodies(k *lir.Kernel, options *Options) {
	if scalar.Repeat(k) {
		simplify(k, options)
		prune(k, options)
	}
}

// reduceStrength turns products and quotients by constants into cheaper operations. It needs U64 registers.
func reduceStrength(k *lir.Kernel, _ *Options) {
	if b := (&lir.Builder{Kernel: k}); !k.Split() {
		k.Body = replaceEach(b, k.Body, scalar.IsCostly, func(in *lir.Instr) { standIn(b, in, scalar.Cheapen(b, in)) })
	}
}

// hoistInvariants moves computations out of loops, and then shares those that have met.
func hoistInvariants(k *lir.Kernel, options *Options) {
	scalar.Hoist(k)
	simplify(k, options)
	prune(k, options)
}

func shareAddresses(k *lir.Kernel, _ *Options) { scalar.ShareAddresses(k) }
