package isobyte

import (
	"errors"
	"slices"
	"sync"

	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/internal/launch/signature"
	"github.com/isobyte/isobyte/ir"
)

// callee is what a kernel and a pipeline share: a device, and the arguments that they take.
type callee struct {
	device    *Device
	signature signature.Signature
	// displaced is set for one that has a device to itself. It holds the limit of the one that was asked.
	displaced error
	// agreements is the set of each agreement that has been found.
	agreements *sync.Map
}

func newCallee(d *Device, job ir.Job) callee {
	return callee{device: d, signature: signature.Of(job), agreements: &sync.Map{}}
}

// order checks the arguments and gives one for each slot of the signature, with every scalar
// turned into data.
func (k *callee) order(args []Arg) ([]Arg, error) {
	var faults []error
	ordered := make([]Arg, len(k.signature))
	for _, arg := range args {
		switch i := k.signature.Index(arg.name); {
		case i < 0:
			faults = append(faults, k.signature.Unknown(arg.name))
		case ordered[i].name != "":
			faults = append(faults, k.signature[i].Repeated())
		default:
			ordered[i] = arg
		}
	}
	for i, slot := range k.signature {
		if ordered[i].name == "" && slot.Measures >= 0 {
			ordered[i] = ByteLength(k.signature[slot.Measures].Name, ordered[slot.Measures].size())
		}
		faults = append(faults, k.check(slot, &ordered[i]))
		for j, other := range k.signature[:i] {
			if ordered[i].aliases(ordered[j], slot.Access.Writable() || other.Access.Writable()) {
				faults = append(faults, dispatch.Aliased(other.Name, slot.Name))
			}
		}
	}
	return ordered, errors.Join(faults...)
}

func (k *callee) check(slot signature.Slot, arg *Arg) (err error) {
	switch {
	case arg.name == "":
		return dispatch.Refuse("pass an argument with that name", "%s is not given", slot)
	case arg.scalar != "":
		arg.data, err = slot.ParseOne(arg.scalar)
		return err
	case arg.buffer != nil && k.displaced != nil:
		return errors.Join(k.displaced, dispatch.Refuse("pass a slice, or let OpenAuto choose a device for this kernel",
			"%s is on a device that is too small for the kernel, which runs on %s", slot, k.device.target))
	case arg.buffer != nil && arg.buffer.device != k.device:
		return dispatch.Refuse("make it on that device", "%s is not on the kernel's device", slot)
	}
	if err := k.checkGoType(slot, arg); err != nil {
		return err
	}
	if arg.padded {
		return slot.CheckSize(slot.Padded(uint64(arg.size())))
	}
	return slot.CheckSize(uint64(arg.size()))
}

func (a Arg) size() int64 {
	if a.buffer != nil {
		return a.buffer.size
	}
	return int64(len(a.data))
}

// filled gives the argument's data in whole elements.
func (a Arg) filled(slot *signature.Slot) []byte {
	size := uint64(len(a.data))
	return append(slices.Clip(a.data), make([]byte, slot.Padded(size)-size)...)
}

// aliases lets slices that are only read overlap, since each gets a copy.
func (a Arg) aliases(other Arg, written bool) bool {
	return a.buffer != nil && a.buffer == other.buffer || written && dispatch.Overlap(a.data, other.data)
}
