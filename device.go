package isobyte

import (
	"context"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/launch/discover"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/internal/launch/qualify"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/reference"
)

// Names that [Open] takes beside those of the lowered targets.
const (
	// Reference is the interpreter that defines the right bytes. It runs everywhere.
	Reference = "reference"
	// Auto is the fastest kind of target that runs and qualifies here: a GPU, else compiled code, else Reference.
	Auto = "auto"
)

// Device is an open target. It owns the kernels and buffers that are made on it.
type Device struct {
	target  string
	info    device.Info
	backend backend
	// prints takes those of a pipeline, on the reference.
	prints io.Writer
	// auto is nil unless the device was chosen by OpenAuto.
	auto *choice
	// chosen is true from when OpenAuto first offers the device.
	chosen bool
	// embedded maps each *Embedded that was used here to its *Kernel, and each *EmbeddedPipeline to its *Pipeline.
	embedded sync.Map
}

// A backend is the interpreter, or a lowerer with its runner.
type (
	backend interface {
		// compile takes the code from lowered, when that has some for this target.
		compile(ctx context.Context, p *ir.Program, lowered []Lowered) (executable, error)
		allocate(ctx context.Context, size uint64) (memory, error)
		// upload and download take one turn for all their transfers.
		upload(ctx context.Context, transfers []transfer) error
		download(ctx context.Context, transfers []transfer) error
		// submit runs steps in order, and gives their time.
		submit(ctx context.Context, steps []step) (time.Duration, error)
		close()
	}
	executable interface {
		lateCompile() (spent time.Duration, running bool)
		Close()
	}
	// step is a dispatch, or else sets some memory to zero.
	step struct {
		kernel     executable
		groups     [3]uint32
		operands   []operand
		ofPipeline bool
		clear      memory
	}
	// operand is memory, or else the value of a param.
	operand struct {
		memory memory
		value  []byte
	}
	// transfer pairs the first bytes of some memory with a slice.
	transfer struct {
		memory memory
		data   []byte
	}
	memory interface {
		io.ReaderAt
		io.WriterAt
		Close()
	}
)

// Targets lists the names that [Open] takes, apart from [Auto]. Not all of them run on every machine.
func Targets() []string {
	names := []string{Reference}
	for _, target := range targets.All() {
		names = append(names, target.Table().Name)
	}
	return names
}

// Open starts a built-in target. One that cannot run here, or whose driver fails its qualification,
// gives an [UnavailableError]. With "go" that is left to [Device.Compile], since kernels that
// `isobyte bind` wrote need no toolchain.
func Open(ctx context.Context, target string) (*Device, error) {
	switch target {
	case Reference:
		return openPlainReference(), nil
	case Auto:
		return OpenAuto(ctx, Options{}, nil)
	case linkedTarget:
		return openDeferred(ctx, targets.Find(target))
	}
	if found := targets.Find(target); found != nil {
		return OpenTarget(ctx, found, Options{})
	}
	return nil, dispatch.Refuse("use "+Auto+" or one of "+strings.Join(Targets(), ", "), "there is no target %s", source.Quote(target))
}

// Options adjusts [OpenTarget] and [OpenAuto]. The zero value is what [Open] uses, and none changes
// the bytes of a qualified driver.
type Options struct {
	// Setup names one of the target's second opinions, to run on in place of its usual driver.
	Setup string
	// NoOptimize keeps every guard and skips the passes that only add speed.
	NoOptimize bool
	// Guard surrounds each buffer with canary bytes, which show a stray store by a faulty target.
	Guard bool
	// Portable uses none of the device's features, only what its API guarantees.
	Portable bool
	// AllowRefused uses a driver that failed its qualification, and may give wrong bytes.
	AllowRefused bool
}

func (o Options) forDevice() device.Options {
	return device.Options{Guard: o.Guard, AllowRefused: o.AllowRefused}
}

// OpenTarget is [Open] for any lowerer, such as one that was generated in another module.
func OpenTarget(ctx context.Context, target lower.Target, options Options) (*Device, error) {
	setup, err := discover.FindSetup(target, options.Setup)
	if err != nil {
		return nil, err
	}
	examined := options.forDevice()
	examined.Exam = qualify.Exam(target)
	opened, err := device.Open(ctx, target.Table().Execution, setup, examined)
	if err != nil {
		return nil, err
	}
	return newLoweredDevice(target, opened, options), nil
}

// openPlainReference prints where Go's own print does.
func openPlainReference() *Device { return OpenReference(reference.Options{Print: os.Stderr}) }

// OpenReference is [Open] for the interpreter with its checks: bounds, races or a trace. A kernel's
// prints go to the options' writer, and not to standard error.
func OpenReference(options reference.Options) *Device {
	return &Device{target: Reference, info: discover.Reference().Info, backend: newInterpreter(options), prints: options.Print}
}

// Target gives the name of the target. It tells what [Auto] chose.
func (d *Device) Target() string { return d.target }

// Info describes the driver, its limits and verdict, and the features that kernels use.
func (d *Device) Info() device.Info { return d.info }

// Close frees the device with all its kernels and buffers. Closing twice is harmless.
func (d *Device) Close() {
	d.backend.close()
	if d.auto != nil {
		d.auto.close()
	}
}
