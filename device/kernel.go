package device

import (
	"context"
	"slices"
	"time"

	"github.com/isobyte/isobyte/device/internal/build"
	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/lower"
)

// Kernel is code that is ready to run on a device.
type Kernel struct {
	device        *Device
	loaded        driver.Kernel
	serial        uint64
	workgroupSize [3]uint32
	// buffers has all the arguments, and bound those that are no params.
	buffers, bound []lower.Resource
	params         []lower.Param
	parameterBytes uint32
	// packed says which arguments are params.
	packed []bool
}

// Compile builds code, if the setup has a Build, and loads it. It returns a
// *LimitError when the device offers less than the manifest needs, and a
// *DriverError with the log when the code is rejected.
func (d *Device) Compile(ctx context.Context, code []byte, manifest *lower.Manifest) (*Kernel, error) {
	builder, err := d.findBuilder(ctx)
	if err != nil {
		return nil, err
	}
	return d.compile(ctx, code, manifest, builder)
}

func (d *Device) compile(ctx context.Context, code []byte, manifest *lower.Manifest, builder *build.Builder) (*Kernel, error) {
	if err := checkManifest(manifest); err != nil {
		return nil, err
	}
	if err := checkLimits(manifest, d.traits.Limits); err != nil {
		return nil, err
	}
	if err := d.checkFeatures(manifest); err != nil {
		return nil, err
	}
	// The driver may outlive a cancelled call, so it gets copies of its own.
	own := cloneManifest(manifest)
	program := driver.Program{Manifest: own, Source: slices.Clone(code)}
	var err error
	if program.Code, err = builder.Build(ctx, program.Source, own); err != nil {
		return nil, err
	}
	k := d.newKernel(own)
	load := func() (err error) {
		if k.loaded, err = d.driver.Load(ctx, program); err == nil {
			k.serial = d.turns.add(k.loaded, 0)
		}
		return err
	}
	err = d.turns.do(ctx, func() error { return d.await(ctx, load) })
	if err != nil {
		return nil, err
	}
	return k, nil
}

func cloneManifest(manifest *lower.Manifest) *lower.Manifest {
	own := *manifest
	own.Resources = slices.Clone(manifest.Resources)
	own.Params, own.Settings = slices.Clone(manifest.Params), slices.Clone(manifest.Settings)
	return &own
}

func (d *Device) newKernel(m *lower.Manifest) *Kernel {
	k := &Kernel{device: d, workgroupSize: m.WorkgroupSize, buffers: m.Arguments(), bound: m.Buffers(), params: m.Params, parameterBytes: m.ParameterBytes()}
	k.packed = make([]bool, len(k.buffers))
	for _, param := range k.params {
		k.packed[param.Position] = true
	}
	return k
}

// Dispatch runs groups workgroups on each axis and waits for them. The buffers
// stand in the order of the manifest's Arguments. It returns the kernel's time, by
// the device's own clock where it has one.
func (k *Kernel) Dispatch(ctx context.Context, groups [3]uint32, buffers []*Buffer) (time.Duration, error) {
	arguments := make([]Argument, len(buffers))
	for i, buffer := range buffers {
		if buffer == nil {
			buffer = &Buffer{}
		}
		arguments[i].Buffer = buffer
	}
	return k.Call(ctx, groups, arguments)
}

// Run is Dispatch over host memory: it copies each slice to the device, dispatches,
// and copies the writable ones back in place. A dispatch that fails changes no slice.
func (k *Kernel) Run(ctx context.Context, groups [3]uint32, data [][]byte) (time.Duration, error) {
	if err := k.checkCount(len(data)); err != nil {
		return 0, err
	}
	if err := k.checkDispatch(groups, func(i int) uint64 { return uint64(len(data[i])) }); err != nil {
		return 0, err
	}
	if err := k.checkOverlap(data); err != nil {
		return 0, err
	}
	buffers := make([]*Buffer, len(data))
	arguments := make([]Argument, len(data))
	for i := range data {
		if k.Packs(i) {
			arguments[i].Value = data[i]
			continue
		}
		buffers[i] = &Buffer{device: k.device, size: uint64(len(data[i]))}
		arguments[i].Buffer = buffers[i]
		defer buffers[i].Close()
	}
	if err := k.device.turns.do(ctx, func() error { return upload(buffers, data) }); err != nil {
		return 0, err
	}
	elapsed, err := k.Call(ctx, groups, arguments)
	if err != nil {
		return 0, err
	}
	return elapsed, k.device.turns.do(ctx, func() error { return k.download(buffers, data) })
}

func upload(buffers []*Buffer, data [][]byte) error {
	for i, buffer := range buffers {
		if buffer == nil {
			continue
		}
		if err := buffer.allocate(); err != nil {
			return err
		}
		if err := buffer.copy(driver.ToDevice, data[i], 0); err != nil {
			return err
		}
	}
	return nil
}

func (k *Kernel) download(buffers []*Buffer, data [][]byte) error {
	for i, buffer := range buffers {
		if !k.buffers[i].Writable {
			continue
		}
		if err := buffer.copy(driver.ToHost, data[i], 0); err != nil {
			return err
		}
	}
	return nil
}

// LateCompile gives the time that the driver has spent compiling during dispatches, which their
// times leave out, and whether it is doing so now. It does not wait for a turn.
func (k *Kernel) LateCompile() (spent time.Duration, running bool) {
	if late, ok := k.loaded.(driver.LateCompiler); ok {
		return late.LateCompile()
	}
	return 0, false
}

// Close frees the kernel. Closing twice is harmless.
func (k *Kernel) Close() { k.device.turns.discard(k.loaded) }
