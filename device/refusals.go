package device

import (
	"errors"
	"math"
	"slices"

	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

const (
	axisNames  = "xyz"
	lowerAgain = "lower the program again"
	maxBuffers = lower.ParameterWords - lower.ParameterLengths
)

// checkManifest refuses a manifest that lowering cannot have made, so that no runner has to.
func checkManifest(m *lower.Manifest) error {
	switch {
	case m == nil:
		return refuse(lowerAgain, "the manifest is missing")
	case m.Format != int(lower.ABI1) && m.Format != int(lower.ABI2):
		return refuse(lowerAgain, "the manifest has format %d, not 1 or 2", m.Format)
	case m.EntryPoint == "" || slices.Contains(m.WorkgroupSize[:], 0):
		return refuse(lowerAgain, "the manifest lacks an entry point or a workgroup size")
	}
	last := len(m.Resources) - 1
	if last < 0 || last > maxBuffers || m.Resources[last].Kind != lower.ParameterResource {
		return refuse(lowerAgain, "the manifest must list at most %d buffers and then the parameter block", maxBuffers)
	}
	slots := map[uint32]bool{m.Resources[last].Slot: true}
	for _, resource := range m.Resources[:last] {
		if resource.Kind != lower.BufferResource || resource.ElementBytes == 0 || slots[resource.Slot] {
			return refuse(lowerAgain, "resource %q of the manifest needs a buffer's kind, an element size and a slot of its own",
				resource.Name)
		}
		slots[resource.Slot] = true
	}
	return checkParams(m)
}

// checkLimits reports each limit of the device that the manifest passes.
func checkLimits(m *lower.Manifest, limits Limits) error {
	var errs []error
	check := func(name string, need uint64, maximum uint32) {
		if need > uint64(maximum) {
			errs = append(errs, &LimitError{Name: name, Need: need, Maximum: uint64(maximum)})
		}
	}
	check("invocations per workgroup", dispatch.Product(m.WorkgroupSize), limits.Invocations)
	for axis, size := range m.WorkgroupSize {
		check("workgroup size on "+axisNames[axis:axis+1], uint64(size), limits.WorkgroupSize[axis])
	}
	check("bytes of workgroup memory", uint64(m.WorkgroupBytes), limits.WorkgroupBytes)
	check("buffers per kernel", uint64(len(m.Resources)-1), limits.Buffers)
	return errors.Join(errs...)
}

func (k *Kernel) checkCount(count int) error {
	if count != len(k.buffers) {
		return refuse("pass one for each buffer of the manifest, in its order",
			"the kernel takes %d buffers, not %d", len(k.buffers), count)
	}
	return nil
}

func (k *Kernel) checkOwnership(arguments []Argument) error {
	if err := k.checkCount(len(arguments)); err != nil {
		return err
	}
	for i, argument := range arguments {
		name, buffer := k.buffers[i].Name, argument.Buffer
		if buffer == nil && isUniform(&k.buffers[i]) {
			continue
		}
		if buffer == nil || buffer.device != k.device {
			return refuse("make it with the NewBuffer of the kernel's device", "buffer %q is not on the kernel's device", name)
		}
		if first := slices.IndexFunc(arguments, func(other Argument) bool { return other.Buffer == buffer }); first != i {
			return k.aliasing(first, i)
		}
	}
	return nil
}

// isUniform reports whether a buffer is small and only read, as a param's is.
func isUniform(resource *lower.Resource) bool {
	return !resource.Writable && resource.MaxBytes != 0 && resource.MaxBytes <= uint64(ir.Uniform.MaxBytes())
}

// checkOverlap refuses slices that share bytes, unless both are only read: each gets a copy.
func (k *Kernel) checkOverlap(data [][]byte) error {
	for j := range data {
		for i := range j {
			if (k.buffers[i].Writable || k.buffers[j].Writable) && dispatch.Overlap(data[i], data[j]) {
				return k.aliasing(i, j)
			}
		}
	}
	return nil
}

func (k *Kernel) aliasing(i, j int) error {
	return dispatch.Aliased(k.buffers[i].Name, k.buffers[j].Name)
}

// checkDispatch applies the spec's refusals to a dispatch with the right number of arguments.
func (k *Kernel) checkDispatch(groups [3]uint32, size func(argument int) uint64) error {
	err := checkGroups(groups, k.workgroupSize)
	for i := range k.buffers {
		err = errors.Join(err, checkSize(&k.buffers[i], size(i)))
	}
	return err
}

func checkSize(resource *lower.Resource, size uint64) error {
	if resource.MaxBytes == limit.SignedIndexes && size > resource.MaxBytes {
		return &LimitError{
			Name: "bytes in a buffer of single bytes", Need: size, Maximum: resource.MaxBytes,
			Fix: "split the buffer, or use none of the device's features, as --portable does",
		}
	}
	return dispatch.CheckSize(resource.Name, size, uint64(resource.ElementBytes), resource.MaxBytes)
}

func checkGroups(groups, workgroupSize [3]uint32) error {
	if err := dispatch.CheckGroups(groups, workgroupSize); err != nil {
		return err
	}
	if total := dispatch.Product(groups); total > math.MaxInt64 {
		return &LimitError{Name: "workgroups per dispatch", Need: total, Maximum: math.MaxInt64}
	}
	return nil
}
