package passes

import (
	"slices"

	"github.com/isobyte/isobyte/internal/lir"
)

// convertNarrowAccesses gives each buffer of bytes or halves its real element, which the other passes
// need not know:
//
//	%x = Load @in %i      %0:Byte = Load @in %i; %x = Widen.U8 %0
//	Store @out %i %x      %1:Byte = Shorten.U8 %x; Store @out %i %1
func convertNarrowAccesses(k *lir.Kernel, _ *Options) {
	if !slices.ContainsFunc(k.Buffers, isNarrow) {
		return
	}
	b := &lir.Builder{Kernel: k}
	touchesNarrow := func(in *lir.Instr) bool { return (in.IsMemory() || in.Op == lir.UniformLoad) && isNarrow(in.Buffer) }
	k.Body = replaceEach(b, k.Body, touchesNarrow, func(in *lir.Instr) {
		class := in.Buffer.Narrow
		if in.Op == lir.Store {
			in.Args[1] = b.Add(b.NewPure(class.Shorten(), class, in.Args[1]))
		} else {
			element := b.Add(k.Copy(in))
			element.Class, element.Name = class, ""
			in.Become(b.NewPure(class.Widen(), lir.Word, element))
		}
		b.Add(in)
	})
	for _, buffer := range k.Buffers {
		if isNarrow(buffer) {
			buffer.Element, buffer.Narrow = buffer.Narrow, lir.Void
		}
	}
}

func isNarrow(buffer *lir.Buffer) bool { return buffer.Narrow != lir.Void }
