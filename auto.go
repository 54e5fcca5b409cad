package isobyte

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/launch/discover"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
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
		chosen, d.chosen = d, true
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
		err = offer(openPlainReference())
	}
	if err != nil {
		return nil, err
	}
	chosen.auto = &choice{options: options, passedOver: passedOver}
	return chosen, nil
}

// PassedOver says why each faster target or better driver of this machine is not the one in use,
// for the device or for one of its kernels.
func (d *Device) PassedOver() []string {
	var reasons []string
	if d.auto != nil {
		d.auto.mutex.Lock()
		reasons = slices.Clone(d.auto.passedOver)
		d.auto.mutex.Unlock()
	}
	if d.info.PassedOver == "" {
		return reasons
	}
	if own := d.target + ": " + d.info.PassedOver; !slices.Contains(reasons, own) {
		reasons = append(reasons, own)
	}
	return reasons
}

// choice is what a device keeps of having been chosen.
type choice struct {
	options Options

	mutex      sync.Mutex
	passedOver []string
	// spares are the devices of kernels that the chosen one is too small for.
	spares []*Device
	closed bool
}

// elsewhere gives a kernel or a pipeline a device of its own: the fastest on which it compiles.
func (c *choice) elsewhere(ctx context.Context, compile func(*Device) error) error {
	spare, err := OpenAuto(ctx, c.options, compile)
	if err != nil {
		return err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.closed {
		spare.Close()
		return ErrClosed
	}
	c.spares = append(c.spares, spare)
	for _, reason := range spare.PassedOver() {
		if !slices.Contains(c.passedOver, reason) {
			c.passedOver = append(c.passedOver, reason)
		}
	}
	return nil
}

func (c *choice) close() {
	c.mutex.Lock()
	spares := c.spares
	c.spares, c.closed = nil, true
	c.mutex.Unlock()
	for _, spare := range spares {
		spare.Close()
	}
}
