package device

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/isobyte/isobyte/device/internal/build"
	"github.com/isobyte/isobyte/device/internal/command"
	"github.com/isobyte/isobyte/device/internal/cuda"
	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/device/internal/native"
	"github.com/isobyte/isobyte/device/internal/opencl"
	"github.com/isobyte/isobyte/device/internal/vulkan"
	"github.com/isobyte/isobyte/device/internal/wasm"
	"github.com/isobyte/isobyte/device/internal/webgpu"
	"github.com/isobyte/isobyte/lower"
)

func newBuilder(execution lower.Execution, setup lower.Setup, options Options) (*build.Builder, error) {
	if setup.Platform != "" && setup.Platform != runtime.GOOS {
		return nil, &UnavailableError{
			Cause:   OtherPlatform,
			Problem: fmt.Sprintf("setup %q exists only on %s", setup.Name, setup.Platform),
			Fix:     "use a machine with that system, or another setup",
		}
	}
	if setup.Runner == lower.CommandRunner {
		if len(setup.Command) == 0 {
			return nil, refuse("add one", "setup %q has an outside runner but no command", setup.Name)
		}
		execution.Files = command.WithSupportFiles(execution.Files)
	}
	return build.New(execution, setup.Build, !options.NoCache)
}

func openRunner(ctx context.Context, setup lower.Setup, place driver.Place, builder *build.Builder, options Options) (driver.Device, error) {
	switch setup.Runner {
	case lower.NativeRunner:
		return native.Open(ctx, builder, options.Guard)
	case lower.WebGPURunner:
		return webgpu.Open(place)
	case lower.VulkanRunner:
		return vulkan.Open(place, setup.Validate)
	case lower.OpenCLRunner:
		return opencl.Open(setup.Driver, place)
	case lower.CUDARunner:
		return cuda.Open(nil, place)
	case lower.NVRTCRunner:
		compiler, err := cuda.NewCompiler(!options.NoCache)
		if err != nil {
			return nil, err
		}
		return cuda.Open(compiler, place)
	case lower.WazeroRunner:
		return wasm.Open(!options.NoCache)
	case lower.CommandRunner:
		return command.Open(ctx, setup, builder)
	case lower.NoRunner:
		return nil, &UnavailableError{
			Cause:   OtherPlatform,
			Problem: fmt.Sprintf("setup %q only compiles code", setup.Name),
			Fix:     "choose a target that has a runner",
		}
	default:
		return nil, refuse("name one of the runners in docs/runners.md", "there is no runner %q", setup.Runner)
	}
}

// Check builds code without running it, and returns a *DriverError with the log
// when the tool rejects it. It serves the setups that Probe calls CompiledOnly, and
// needs no GPU for them. For a setup that has only a driver to ask, it asks that.
func Check(ctx context.Context, execution lower.Execution, setup lower.Setup, code []byte, manifest *lower.Manifest, options Options) error {
	if err := checkManifest(manifest); err != nil {
		return err
	}
	builder, err := newBuilder(execution, setup, options)
	if err != nil {
		return err
	}
	built, err := builder.Build(ctx, code, manifest)
	switch {
	case err != nil:
		return err
	case setup.Runner == lower.NVRTCRunner:
		return checkWithNVRTC(ctx, built, options)
	case len(setup.Build) > 0:
		return nil
	}
	d, err := Open(ctx, execution, setup, options)
	if err != nil {
		return err
	}
	defer d.Close()
	_, err = d.Compile(ctx, code, manifest)
	return err
}

func checkWithNVRTC(ctx context.Context, code []byte, options Options) error {
	compiler, err := cuda.NewCompiler(!options.NoCache)
	if err != nil {
		return err
	}
	code = slices.Clone(code)
	_, err = driver.Await(ctx, func() ([]byte, error) { return compiler.Compile(code, cuda.OldestArchitecture) }, func([]byte) {})
	return err
}

// Probe says what a setup can do on this machine. When the setup has a runner that
// cannot start, the error says why, and Info still holds the level that is left:
// CompiledOnly or NotRun.
func Probe(ctx context.Context, execution lower.Execution, setup lower.Setup) (Info, error) {
	return ProbeWith(ctx, execution, setup, Options{})
}

// ProbeWith is Probe for a device that is opened with these options.
func ProbeWith(ctx context.Context, execution lower.Execution, setup lower.Setup, options Options) (Info, error) {
	builder, err := newBuilder(execution, setup, options)
	if err != nil {
		return Info{Level: NotRun}, err
	}
	if setup.Runner == lower.NoRunner && len(setup.Build) > 0 {
		return Info{Driver: builder.Tool(), Level: CompiledOnly, Features: execution.Features}, nil
	}
	d, err := Open(ctx, execution, setup, options)
	if err == nil {
		defer d.Close()
		return d.Info(), nil
	}
	if refused, ok := errors.AsType[*refusal](err); ok {
		return Info{Driver: refused.driver, Level: NotRun, Verdict: Refused, Faults: refused.faults}, err
	}
	if setup.Runner == lower.NVRTCRunner {
		if compiler, missing := cuda.NewCompiler(false); missing == nil {
			return Info{Driver: compiler.Name(), Level: CompiledOnly, Features: execution.Features}, err
		}
	} else if len(setup.Build) > 0 {
		return Info{Driver: builder.Tool(), Level: CompiledOnly, Features: execution.Features}, err
	}
	return Info{Level: NotRun}, err
}
