// Package pinned keeps a run on the driver that its report names.
package pinned

import (
	"cmp"
	"context"
	"fmt"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/lower"
)

// Open opens one more device of a driver. When that driver fails to start, device.Open goes on to
// the next, whose results would then count as evidence for the first.
func Open(ctx context.Context, driver string, execution lower.Execution, setup lower.Setup, options device.Options) (*device.Device, error) {
	opened, err := device.Open(ctx, execution, setup, options)
	if err != nil {
		return nil, err
	}
	if info := opened.Info(); info.Driver != driver {
		opened.Close()
		return nil, fmt.Errorf("the run began on %s, but its next device opened on %s: %s. Fix: run it again with fewer jobs, or fewer other programs on that device",
			driver, info.Driver, cmp.Or(info.PassedOver, "the first is no longer offered"))
	}
	return opened, nil
}
