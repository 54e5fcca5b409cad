package device

import (
	"context"
	"encoding/binary"
	"slices"
	"time"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/lower"
)

// Argument gives one of a manifest's Arguments: a Buffer, or else, for one of its Params, a Value.
// Either way a param is the first element, and zero when there is none.
type Argument struct {
	Buffer *Buffer
	Value  []byte
}

// ABI gives the newest ABI whose code the device runs.
func (d *Device) ABI() lower.ABI { return d.abi }

// Packs reports whether the argument at a position lies in the parameter block, and so needs no Buffer.
func (k *Kernel) Packs(position int) bool {
	return slices.ContainsFunc(k.params, func(param lower.Param) bool { return param.Position == position })
}

// Call is [Kernel.Dispatch] that also takes params from host memory, which saves a buffer and two copies for each.
func (k *Kernel) Call(ctx context.Context, groups [3]uint32, arguments []Argument) (time.Duration, error) {
	if err := k.checkOwnership(arguments); err != nil {
		return 0, err
	}
	// The driver may outlive a cancelled call, so it gets copies of its own.
	arguments = slices.Clone(arguments)
	sizes := make([]uint64, len(arguments))
	for i, argument := range arguments {
		if argument.Buffer != nil {
			sizes[i] = argument.Buffer.size
		} else {
			sizes[i] = uint64(len(argument.Value))
			arguments[i].Value = slices.Clone(argument.Value)
		}
	}
	whole, err := k.plan(groups, sizes)
	if err != nil {
		return 0, err
	}
	var elapsed time.Duration
	err = k.device.call(ctx, func() error {
		bound, err := k.pack(&whole, arguments)
		if err == nil {
			elapsed, err = k.launch(ctx, whole, bound)
		}
		return err
	})
	if err != nil {
		return 0, err
	}
	return elapsed, nil
}

// pack puts the params in a launch's block, and gives the buffers that are left to bind. The caller holds the turn.
func (k *Kernel) pack(whole *driver.Launch, arguments []Argument) (bound []*Buffer, err error) {
	for _, param := range k.params {
		words := make([]byte, (param.Bytes+3)&^3)
		argument := arguments[param.Position]
		if buffer := argument.Buffer; buffer == nil {
			copy(words[:param.Bytes], argument.Value)
		} else if err := buffer.copy(driver.Memory.Read, words[:min(uint64(param.Bytes), buffer.size)], 0); err != nil {
			return nil, err
		}
		for i := range len(words) / 4 {
			whole.Parameters[int(param.Offset/4)+i] = binary.LittleEndian.Uint32(words[4*i:])
		}
	}
	for i, argument := range arguments {
		if !k.Packs(i) {
			bound = append(bound, argument.Buffer)
		}
	}
	return bound, nil
}

// checkParams refuses a block that lowering cannot have laid out.
func checkParams(m *lower.Manifest) error {
	size, free := m.ParameterBytes(), uint64(4*(lower.ParameterLengths+len(m.Resources)-1))
	if size%16 != 0 || size < 4*lower.ParameterWords || size > driver.MaxParameterBytes {
		return refuse(lowerAgain, "the manifest's parameter block cannot have %d bytes", size)
	}
	if m.Format == int(lower.ABI1) && len(m.Params) > 0 {
		return refuse(lowerAgain, "a manifest of format 1 cannot have params")
	}
	previous := -1
	for i, param := range m.Params {
		end := uint64(param.Offset) + uint64(param.Bytes)
		if param.Bytes == 0 || param.Offset%4 != 0 || uint64(param.Offset) < free || end > uint64(size) {
			return refuse(lowerAgain, "param %q of the manifest needs words of its own in the parameter block", param.Name)
		}
		if param.Position <= previous || param.Position >= len(m.Resources)+i {
			return refuse(lowerAgain, "param %q of the manifest is out of order", param.Name)
		}
		free, previous = end, param.Position
	}
	return nil
}
