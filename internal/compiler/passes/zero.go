package passes

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/lir"
)

// zeroWorkgroup has the invocations zero workgroup memory together, then meet at a barrier.
func zeroWorkgroup(k *lir.Kernel, _ *Options) {
	b := &lir.Builder{Kernel: k}
	var first *lir.Instr
	for _, buffer := range k.Buffers {
		if buffer.Access == variant.Workgroup && buffer.NeedsZero {
			if first == nil {
				first = b.LocalIndex()
			}
			zeroBuffer(b, buffer, first, k.Invocations())
		}
	}
	if first != nil {
		b.Emit(lir.Barrier, lir.Void)
		k.Body = append(b.Block, k.Body...)
	}
}

// zeroPrivate has each invocation zero its own arrays.
func zeroPrivate(k *lir.Kernel, _ *Options) {
	b := &lir.Builder{Kernel: k}
	for _, buffer := range k.Buffers {
		if buffer.Access == variant.Private && buffer.NeedsZero {
			zeroBuffer(b, buffer, k.Word(0), 1)
		}
	}
	k.Body = append(b.Block, k.Body...)
}

// zeroBuffer zeroes every stride-th element from first, which is below stride.
func zeroBuffer(b *lir.Builder, buffer *lir.Buffer, first *lir.Instr, stride uint32) {
	var length *lir.Instr
	if buffer.Count%stride != 0 {
		length = b.Word(buffer.Count)
	}
	if buffer.Count <= stride {
		b.Access(lir.Store, buffer, length, first, b.Zero(buffer.Element))
		return
	}
	b.Loop(b.Word(0), b.Word((buffer.Count+stride-1)/stride), func(index *lir.Instr) {
		if stride > 1 {
			index = b.Apply(form.AddU32, b.Apply(form.MulU32, index, b.Word(stride)), first)
		}
		b.Access(lir.Store, buffer, length, index, b.Zero(buffer.Element))
	})
}
