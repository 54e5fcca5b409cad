package reference

import (
	"errors"

	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/internal/launch/signature"
	"github.com/isobyte/isobyte/ir"
)

const wordBytes = 4

func elementBytes(b *ir.Buffer) int { return int(b.Element.Bytes()) }

func (k *Kernel) hostBuffers() (hosted []*ir.Buffer) {
	for i := range k.buffers {
		if k.buffers[i].Access.Host() {
			hosted = append(hosted, &k.buffers[i])
		}
	}
	return hosted
}

// refuse lists all that is wrong with a dispatch.
func (k *Kernel) refuse(groups [3]uint32, buffers [][]byte, options Options) error {
	faults := []error{k.refuseGroups(groups, options)}
	if options.Schedule > Seeded {
		faults = append(faults, dispatch.Refuse("use Lockstep, Forward, Reverse or Seeded", "there is no schedule %d", options.Schedule))
	}
	return errors.Join(append(faults, refuseBuffers(k.hostBuffers(), buffers))...)
}

func refuseBuffers(hosted []*ir.Buffer, buffers [][]byte) error {
	if len(buffers) != len(hosted) {
		return dispatch.Refuse("pass one for each buffer that takes a binding, in the program's order", "the kernel takes %d buffers, not %d", len(hosted), len(buffers))
	}
	var faults []error
	for i, b := range hosted {
		faults = append(faults, signature.CheckSize(b, uint64(len(buffers[i]))))
		for j, other := range hosted[:i] {
			if (b.Access.Writable() || other.Access.Writable()) && dispatch.Overlap(buffers[i], buffers[j]) {
				faults = append(faults, dispatch.Aliased(other.Name, b.Name))
			}
		}
	}
	return errors.Join(faults...)
}

func (k *Kernel) refuseGroups(groups [3]uint32, options Options) error {
	if err := dispatch.CheckGroups(groups, k.size); err != nil {
		return err
	}
	for axis, count := range groups {
		ids := uint64(count) * uint64(k.size[axis])
		if traced := options.TraceInvocation[axis]; options.Trace != nil && uint64(traced) >= ids {
			return dispatch.Refuse("trace an invocation of the dispatch", "the invocation to trace has id %d on axis %c, which has %d invocations", traced, "xyz"[axis], ids)
		}
	}
	return nil
}
