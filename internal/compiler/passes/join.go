package passes

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/lir"
)

const (
	// Narrower workgroups than this are taken to be meant so.
	narrowestJoined = 4
	// A short kernel without loops is bound by memory, and gets whole cache lines. Any other gets a gang.
	joinedWidth, shortJoinedWidth, shortKernel = 32, 64, 600
	mostJoinedInvocations                      = 1024
)

// joinWorkgroups makes one wide workgroup of several that are neighbours on x, if the kernel cannot tell.
// Where fewer are left to run, the invocations past them return at once.
func joinWorkgroups(k *lir.Kernel, _ *Options) {
	width := k.Size[0]
	wanted, size := uint32(shortJoinedWidth), 0
	lir.Walk(k.Body, func(in *lir.Instr) {
		if size++; size > shortKernel || in.IsLoop() {
			wanted = joinedWidth
		}
	})
	groups := min(wanted/width, mostJoinedInvocations/k.Invocations())
	if width < narrowestJoined || groups < 2 || knowsItsWorkgroup(k) {
		return
	}
	k.Size[0], k.Joined = groups*width, groups
	b := &lir.Builder{Kernel: k}
	present := b.Apply(form.MulU32, b.Input(form.Joined, 0), k.Word(width))
	b.If(b.Apply(form.GeU32, b.LocalID(0), present), func() { b.Emit(lir.Return, lir.Void) })
	k.Body = append(b.Block, k.Body...)
}

// knowsItsWorkgroup reports whether invocations work together, or use their ids on x for more than
// workgroup_id.x*workgroup_size.x + local_id.x.
func knowsItsWorkgroup(k *lir.Kernel) bool {
	isID := func(in *lir.Instr, id form.ID) bool { return in.Form == id && in.N == 0 }
	isFirst := func(in *lir.Instr) bool {
		return in.Form == form.MulU32 && isID(in.Args[0], form.WorkgroupId) && in.Args[1].IsConst(uint64(k.Size[0]))
	}
	isPart := func(in *lir.Instr) bool { return isID(in, form.WorkgroupId) || isID(in, form.LocalId) || isFirst(in) }
	knows := false
	lir.Walk(k.Body, func(in *lir.Instr) {
		isWhole := in.Form == form.AddU32 && isFirst(in.Args[0]) && isID(in.Args[1], form.LocalId)
		together := in.Does(lir.Waits) || in.Buffer != nil && in.Buffer.Access == variant.Workgroup
		knows = knows || together || !isWhole && !isFirst(in) && slices.ContainsFunc(in.Args, isPart)
	})
	return knows
}
