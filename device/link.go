package device

import (
	"context"
	"path/filepath"
	"sync/atomic"

	"github.com/isobyte/isobyte/device/internal/build"
	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/device/internal/linked"
	"github.com/isobyte/isobyte/lower"
)

// Function is lowered Go code that is part of this program: the RunBytes of the go target.
type Function = linked.Function

// CanLink reports whether Go code can run over the device's buffers as they lie.
func (d *Device) CanLink() bool { return d.traits.Visible && d.traits.LinearGroups }

// Link is [Device.Compile] for code that the Go compiler has built into this program. The kernel
// runs in this process, and shares buffers with the device's other kernels.
func (d *Device) Link(ctx context.Context, function Function, manifest *lower.Manifest) (*Kernel, error) {
	if function == nil || !d.CanLink() {
		return nil, refuse("pass a function, to a device for which CanLink is true", "Go code cannot be linked to %s", d.traits.Name)
	}
	if err := checkManifest(manifest); err != nil {
		return nil, err
	}
	k := d.newKernel(cloneManifest(manifest))
	k.loaded = &linked.Kernel{Function: function}
	err := d.turns.do(ctx, func() error {
		k.serial = d.turns.add(k.loaded, 0)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return k, nil
}

// OpenDeferred is [Open] for a setup that builds an outside runner for each kernel. The device has
// buffers and takes [Device.Link] at once. Its first [Device.Compile] looks for the setup's tool and
// gives it the exam, and returns what Open would have if that fails.
func OpenDeferred(ctx context.Context, execution lower.Execution, setup lower.Setup, options Options) (*Device, error) {
	if setup.Runner != lower.CommandRunner || len(setup.Build) == 0 || !build.Mentions(setup.Command, "$output") {
		return nil, refuse("use Open", "setup %q builds no outside runner for each kernel", setup.Name)
	}
	toolless := setup
	toolless.Build = nil
	d, err := openAt(ctx, execution, toolless, driver.Place{}, options)
	if err != nil {
		return nil, err
	}
	d.traits.Name = filepath.Base(setup.Build[0])
	d.deferred = &deferredTool{search: search{execution: execution, setup: setup, options: options}}
	return d, nil
}

// deferredTool is a tool that has been put off.
type deferredTool struct {
	search search
	found  atomic.Pointer[build.Builder]
}

// findBuilder gives what builds the device's code.
func (d *Device) findBuilder(ctx context.Context) (*build.Builder, error) {
	if d.deferred == nil {
		return d.builder, nil
	}
	if found := d.deferred.found.Load(); found != nil {
		return found, nil
	}
	fresh := d.deferred.search
	examined, err := fresh.run(ctx)
	if err != nil {
		return nil, err
	}
	examined.Close()
	d.deferred.found.Store(examined.builder)
	return examined.builder, nil
}
