// Package command runs code through an outside program, by the protocol in docs/runners.md.
//
// Buffers live in this process and travel with each dispatch, so a runner that was
// killed or has crashed is simply started again.
package command

import (
	"context"
	_ "embed"
	"encoding/binary"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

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
	// shared serves all kernels. It is nil when the command names a kernel's files.
	shared *runner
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
		if d.shared, err = d.newRunner(ctx, driver.Program{}, &hello); err != nil {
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
		Name: hello.Driver, GPU: hello.GPU, Limits: hello.Limits, Interruptible: true, ExactBuffers: true,
		LinearGroups: hello.Limits.Groups == hostmem.Limits().Groups,
	}
	return d, nil
}

func (d *device) Traits() driver.Traits { return d.traits }

func (*device) Allocate(size uint64) (driver.Memory, error) { return hostmem.Allocate(size) }

func (d *device) Close() {
	if d.shared != nil {
		d.shared.close()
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
	k := &kernel{device: d, runner: d.shared, buffers: program.Manifest.Buffers(), code: program.Code}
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
	if k.runner != k.device.shared {
		k.runner.close()
	}
}

func (k *kernel) Run(ctx context.Context, bindings []driver.Binding, launches []driver.Launch) (time.Duration, error) {
	if err := k.load(ctx); err != nil {
		return 0, err
	}
	var buffers [][]byte
	var writable uint32
	nanoseconds := make([]byte, 8)
	reply := [][]byte{nanoseconds}
	for i, binding := range bindings {
		buffers = append(buffers, hostmem.Bytes(binding))
		if k.buffers[i].Writable {
			writable |= 1 << i
			reply = append(reply, buffers[i])
		}
	}
	var total time.Duration
	for _, launch := range launches {
		var shape []byte
		for _, word := range append(launch.Groups[:], writable) {
			shape = binary.LittleEndian.AppendUint32(shape, word)
		}
		parts := append([][]byte{shape, launch.AppendParameters(nil)}, buffers...)
		if err := k.runner.process.request(ctx, verbRun, parts, reply); err != nil {
			return 0, err
		}
		total += time.Duration(binary.LittleEndian.Uint64(nanoseconds))
	}
	return total, nil
}
