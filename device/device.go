// Package device runs lowered code, without cgo.
//
// A target's [lower.Execution] lists setups: ways to build its code and run it.
// [Open] starts the runner of one setup, [Device.Compile] loads code into it, and
// [Kernel.Dispatch] runs that code over [Buffer]s, which stay on the device.
// [Kernel.Run] does the same over byte slices, and [Device.Submit] runs many steps with one
// wait. [Check] only builds, and [Probe] says what a setup can do on this machine.
//
// A driver is qualified before its first use: see [Exam].
//
// Runners know a kernel by its manifest alone. What they share is done once, here:
// the spec's refusals, device limits, the parameter block, splitting a large
// dispatch, locking, cancelling and the build cache.
//
// Everything is safe for concurrent use; calls on one device take turns. When a
// context ends, the call returns the context's cause. CPU kernels are stopped. Other
// drivers cannot be stopped, so unless they finish within moments the device is
// retired: every later call gives [ErrClosed]. After a failed or cancelled dispatch,
// the contents of its writable buffers are unspecified.
package device

import (
	"context"

	"github.com/isobyte/isobyte/device/internal/build"
	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/device/internal/transfer"
	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/lower"
)

// Options adjusts a device. The zero value suits most uses.
type Options struct {
	// Guard surrounds each buffer with non-zero canary bytes. A stray load then gives
	// a wrong result, and a stray store a GuardError. A native kernel that faults gives
	// a DriverError in place of a crash, through a signal handler in front of Go's.
	// Outside runners get buffers of the exact size instead, for their own sanitizers.
	Guard bool
	// NoCache neither reads nor fills the build cache. It suits code that runs once.
	NoCache bool
	// GPUOnly passes over every device that is not a GPU.
	GPUOnly bool
	// Exam is what a driver must pass to be used. Without one, Vulkan and WebGPU drivers must only
	// run a long loop, and features are not probed. Package isobyte always gives its whole exam.
	Exam Exam
	// AllowRefused takes the first driver that starts, even one that fails its exam.
	AllowRefused bool
	// Requalify sets aside the verdicts that are remembered.
	Requalify bool
}

// Level is the kind of evidence that a setup gives on this machine.
type Level string

// The levels, from the strongest.
const (
	Executed     Level = "executed"
	Emulated     Level = "emulated"
	CompiledOnly Level = "compiled only"
	NotRun       Level = "not run"
)

// Limits is the most that a device offers: WorkgroupSize, Invocations,
// WorkgroupBytes, Buffers, BufferBytes, MemoryBytes, and Groups per launch.
type Limits = driver.Limits

// Info describes what runs a setup.
type Info struct {
	// Driver names the device and its driver, or the compiler.
	Driver string `json:"driver"`
	GPU    bool   `json:"gpu"`
	Level  Level  `json:"level"`
	Limits Limits `json:"limits,omitzero"`
	// Features are those of the target that the driver offers, less any that failed a probe of the exam.
	// A compiler that only checks code has them all.
	Features feature.Set `json:"features,omitzero"`
	// Verdict is empty when no exam was given.
	Verdict Verdict `json:"verdict,omitempty"`
	// Faults says what the driver got wrong in the exam: a case if it is refused, and else probes.
	Faults string `json:"faults,omitempty"`
	// PassedOver says why each better driver is not the one in use.
	PassedOver string `json:"passed_over,omitempty"`
}

// Device is an open runner.
type Device struct {
	driver   driver.Device
	traits   driver.Traits
	builder  *build.Builder
	level    Level
	features feature.Set
	guard    bool
	abi      lower.ABI
	turns    *turns
	encoder  *encoder
	mover    *transfer.Mover
	// deferred is nil unless the device comes from OpenDeferred.
	deferred *deferredTool

	verdict            Verdict
	faults, passedOver string
}

// Open starts the runner of setup, which is execution's Run or one of its Opinions.
// It takes the best driver that starts and passes its exam, and returns an *UnavailableError
// when there is none.
func Open(ctx context.Context, execution lower.Execution, setup lower.Setup, options Options) (*Device, error) {
	s := &search{execution: execution, setup: setup, options: options}
	return s.run(ctx)
}

// openAt opens the device at one place, and asks no questions of it.
func openAt(ctx context.Context, execution lower.Execution, setup lower.Setup, place driver.Place, options Options) (*Device, error) {
	builder, err := newBuilder(execution, setup, options)
	if err != nil {
		return nil, err
	}
	opened, err := driver.Await(ctx, func() (driver.Device, error) { return openRunner(ctx, setup, place, builder, options) }, driver.Device.Close)
	if err != nil {
		return nil, err
	}
	d := newDevice(opened, builder, options)
	d.features = granted(execution.Features, setup.Runner, d.traits.Granted)
	d.abi = setup.NewestABI()
	if setup.Emulated != "" {
		d.level = Emulated
	}
	return d, nil
}

func newDevice(opened driver.Device, builder *build.Builder, options Options) *Device {
	d := &Device{driver: opened, traits: opened.Traits(), builder: builder, level: Executed, turns: newTurns(opened.Close)}
	d.encoder = &encoder{device: d, batcher: driver.BatcherOf(opened), calls: map[string]int{}}
	d.mover = transfer.NewMover(opened)
	d.turns.add(d.mover, 0)
	d.guard = options.Guard && !d.traits.ExactBuffers
	d.traits.Limits.BufferBytes = d.usableBytes(d.traits.Limits.BufferBytes)
	return d
}

// Info describes the device.
func (d *Device) Info() Info {
	return Info{
		Driver: d.traits.Name, GPU: d.traits.GPU, Level: d.level, Limits: d.traits.Limits, Features: d.features,
		Verdict: d.verdict, Faults: d.faults, PassedOver: d.passedOver,
	}
}

// Close frees the device with all its kernels and buffers. It waits for a call in
// progress, unless the device is retired.
func (d *Device) Close() {
	d.turns.close(ErrClosed)
	if context.Cause(d.turns.closed) != errRetired {
		d.turns.shutDown()
	}
}

// await runs work that may take any time, such as a compiler's or a kernel's. The caller holds the turn.
func (d *Device) await(ctx context.Context, work func() error) error {
	if d.traits.Interruptible || ctx.Done() == nil {
		return work()
	}
	return d.turns.awaitOrRetire(ctx, work)
}
