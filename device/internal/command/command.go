// Package command runs code through an outside program, by the protocol in docs/runners.md.
//
// Buffers belong to this process, so a runner that was killed or has crashed is simply started
// again. They travel with each dispatch in version 1 of the protocol, and are shared in version 2.
package command

import (
	"context"
	_ "embed"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/device/internal/build"
	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/device/internal/hostmem"
	"github.com/isobyte/isobyte/device/internal/icd"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/lower"
)

//go:embed c/isobyte_runner.c
var nativeMain string

// WithSupportFiles adds the files that every outside runner's Build may use.
func WithSupportFiles(files map[string]string) map[string]string {
	all := map[string]string{"isobyte_runner.c": nativeMain}
	maps.Copy(all, files)
	return all
}

type device struct {
	traits  driver.Traits
	builder *build.Builder
	words   []string
	environ []string
	abi     lower.ABI
	// common serves all kernels. It is nil when the command names a kernel's files.
	common *runner
	// sharing is set once a runner has asked for shared memory.
	sharing bool
}

// Open starts setup's Command, unless that needs a kernel first.
func Open(ctx context.Context, setup lower.Setup, builder *build.Builder) (driver.Device, error) {
	d := &device{builder: builder, words: setup.Command, abi: setup.NewestABI()}
	if !strings.Contains(d.words[0], "$") {
		program, err := build.Resolve(d.words[0])
		if err != nil {
			return nil, err
		}
		d.words = slices.Concat(program, d.words[1:])
	}
	if setup.Driver != "" {
		var err error
		if d.environ, err = icd.Environ(setup.Driver); err != nil {
			return nil, err
		}
	}
	hello := greeting{Driver: builder.Tool(), Limits: hostmem.Limits()}
	if !build.Mentions(d.words, "$source", "$output", "$manifest") {
		var err error
		if d.common, err = d.newRunner(ctx, driver.Program{}, &hello); err != nil {
			return nil, err
		}
	}
	if hello.Driver == "" {
		hello.Driver = setup.Command[0]
	}
	if slices.Contains(hello.Limits.Groups[:], 0) {
		d.Close()
		return nil, &driver.Error{Operation: "runner " + hello.Driver, Log: "its greeting allows no workgroups on an axis"}
	}
	d.traits = driver.Traits{
		Name: hello.Driver, GPU: hello.GPU, Limits: hello.Limits, Interruptible: true, ExactBuffers: true, Visible: true,
		LinearGroups: hello.Limits.Groups == hostmem.Limits().Groups,
	}
	return d, nil
}

func (d *device) Traits() driver.Traits { return d.traits }

func (d *device) Close() {
	if d.common != nil {
		d.common.close()
	}
}

// runner is a folder, and the process that runs in it at present.
type runner struct {
	dir     *build.Folder
	process *process
	// loaded is the kernel that the process holds.
	loaded *kernel
}

func (d *device) newRunner(ctx context.Context, files driver.Program, hello *greeting) (*runner, error) {
	dir, err := d.builder.NewFolder(files)
	if err != nil {
		return nil, err
	}
	r := &runner{dir: dir}
	if r.process, err = start(ctx, dir, d.words, d.environ, hello); err != nil {
		dir.Remove()
		return nil, err
	}
	d.sharing = d.sharing || r.process.shares
	return r, nil
}

func (r *runner) close() {
	r.process.stop()
	r.dir.Remove()
}

type kernel struct {
	device         *device
	runner         *runner
	buffers        []lower.Resource
	manifest, code []byte
}

func (d *device) Load(ctx context.Context, program driver.Program) (driver.Kernel, error) {
	if format := program.Manifest.Format; format > int(d.abi) {
		return nil, dispatch.Refuse("lower with ABI 1, or give the setup `abi: 2`", "the outside runner has not asked for manifests of format %d", format)
	}
	k := &kernel{device: d, runner: d.common, buffers: program.Manifest.Buffers(), code: program.Code}
	if build.Mentions(d.words, "$output") {
		k.code = program.Source
	}
	var err error
	if k.manifest, err = json.Marshal(program.Manifest); err != nil {
		return nil, err
	}
	if k.runner == nil {
		if k.runner, err = d.newRunner(ctx, program, &greeting{}); err != nil {
			return nil, err
		}
	}
	if err := k.load(ctx); err != nil {
		k.Free()
		return nil, err
	}
	return k, nil
}

// load sees to it that the runner is running and holds this kernel.
func (k *kernel) load(ctx context.Context) error {
	r := k.runner
	if !r.process.alive() {
		r.process.stop()
		restarted, err := start(ctx, r.dir, k.device.words, k.device.environ, &greeting{})
		if err != nil {
			return err
		}
		r.process, r.loaded = restarted, nil
	}
	if r.loaded == k {
		return nil
	}
	r.loaded = nil
	err := r.process.request(ctx, verbLoad, [][]byte{k.manifest, k.code}, nil)
	if err == nil {
		r.loaded = k
	}
	return err
}

func (k *kernel) Free() {
	if k.runner != k.device.common {
		k.runner.close()
	}
}
