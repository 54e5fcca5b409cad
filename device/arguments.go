package device

import (
	"context"
	"time"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/lower"
)

// Argument gives one of a manifest's Arguments: a Buffer, or else, for a param or another uniform
// buffer, a Value. Either way a param is the first element, and zero when there is none.
type Argument struct {
	Buffer *Buffer
	Value  []byte
}

func (a Argument) size() uint64 {
	if a.Buffer != nil {
		return a.Buffer.size
	}
	return uint64(len(a.Value))
}

// ABI gives the newest ABI whose code the device runs.
func (d *Device) ABI() lower.ABI { return d.abi }

// Packs reports whether the argument at a position lies in the parameter block. A Value for any other
// is given a buffer for the length of the call.
func (k *Kernel) Packs(position int) bool {
	return position >= 0 && position < len(k.packed) && k.packed[position]
}

// Call is [Kernel.Dispatch] that also takes params from host memory, which saves a buffer and two copies for each.
func (k *Kernel) Call(ctx context.Context, groups [3]uint32, arguments []Argument) (time.Duration, error) {
	return k.device.Submit(ctx, []Step{{Kernel: k, Groups: groups, Arguments: arguments}})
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
