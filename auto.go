package isobyte

import (
	"context"
	"errors"
	"slices"

	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/launch/discover"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/reference"
)

// OpenAuto is [Open] with [Auto], for work that not every device can take. It calls prepare, if that
// is not nil, with each device from the fastest, and keeps the first for which there is no error.
// prepare should compile the kernels and make the buffers, since that is where a device meets its limits.
//
// The last device is the reference, and an error of prepare there is returned.
func OpenAuto(ctx context.Context, options Options, prepare func(*Device) error) (*Device, error) {
	if options.Setup != "" {
		return nil, dispatch.Refuse("use OpenTarget", "a setup belongs to one target")
	}
	var chosen *Device
	offer := func(d *Device) error {
		chosen = d
		if prepare == nil {
			return nil
		}
		err := prepare(d)
		if err != nil {
			d.Close()
		}
		return err
	}
	passedOver, err := discover.Fastest(ctx, targets.All(), options.forDevice(), func(choice discover.Choice) error {
		return offer(newLoweredDevice(choice.Target, choice.Device, options))
	})
	if errors.Is(err, discover.ErrNone) {
		err = offer(OpenReference(reference.Options{}))
	}
	if err != nil {
		return nil, err
	}
	chosen.passedOver = passedOver
	return chosen, nil
}

// PassedOver says why each faster target or better driver of this machine is not the one in use.
func (d *Device) PassedOver() []string {
	reasons := slices.Clone(d.passedOver)
	if d.info.PassedOver == "" {
		return reasons
	}
	if own := d.target + ": " + d.info.PassedOver; !slices.Contains(reasons, own) {
		reasons = append(reasons, own)
	}
	return reasons
}
