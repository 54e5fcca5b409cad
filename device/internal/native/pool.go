package native

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"runtime"
	"slices"
	"structs"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/isobyte/isobyte/device/internal/build"
	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/lower"
)

// The pool is C so that its threads get large stacks, and start on a dispatch all at
// once, not one by one as Go's scheduler would wake them.
//
//go:embed c/pool.c
var poolSource []byte

var poolBuild = lower.Command{"cc", "-std=c11", "-O2", "-shared", "-fPIC", "-pthread", "-o", "$output", "$source"}

// pool is shared by every device in the process, as the cores are.
var pool = threadPool{turn: make(chan struct{}, 1)}

type threadPool struct {
	// turn is held while the pool starts or runs jobs.
	turn    chan struct{}
	threads atomic.Uint32
	runJobs uintptr
	// clear is the kernel that zeroes memory.
	clear uintptr
	// catchFaults installs the pool's signal handler, once.
	catchFaults func()
}

// job has the same fields as the C struct.
type job struct {
	_            structs.HostLayout
	entry        uintptr
	buffers      **byte
	parameters   *uint32
	groups       uint64
	scratchBytes uint64
}

func (p *threadPool) acquire(ctx context.Context) error {
	select {
	case p.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (p *threadPool) release() { <-p.turn }

// start builds and starts the pool, unless it is running.
func (p *threadPool) start(ctx context.Context) error {
	if p.threads.Load() > 0 {
		return nil
	}
	if err := p.acquire(ctx); err != nil {
		return err
	}
	defer p.release()
	if p.threads.Load() > 0 {
		return nil
	}
	builder, err := build.New(lower.Execution{Extension: ".c"}, poolBuild, true)
	if err != nil {
		return err
	}
	code, err := builder.Build(ctx, poolSource, &lower.Manifest{})
	if err != nil {
		return err
	}
	_, functions, err := load(builder, code, "isobyte_pool_start", "isobyte_pool_run", "isobyte_pool_catch_faults", "isobyte_pool_clear")
	if err != nil {
		return err
	}
	p.runJobs, p.clear = functions[1], functions[3]
	p.catchFaults = sync.OnceFunc(func() { purego.SyscallN(functions[2]) })
	started, _, _ := purego.SyscallN(functions[0], uintptr(runtime.GOMAXPROCS(0)))
	if uint32(started) == 0 {
		return &driver.Error{Operation: "starting threads", Log: "the system gave none"}
	}
	p.threads.Store(uint32(started))
	return nil
}

// run runs jobs in order on all threads, and stops them when ctx ends.
func (p *threadPool) run(ctx context.Context, jobs []job) (time.Duration, error) {
	if err := p.acquire(ctx); err != nil {
		return 0, err
	}
	defer p.release()
	stop := new(atomic.Uint32)
	defer context.AfterFunc(ctx, func() { stop.Store(1) })()
	start := time.Now()
	outcome, _, _ := purego.SyscallN(p.runJobs, uintptr(unsafe.Pointer(&jobs[0])), uintptr(len(jobs)), uintptr(unsafe.Pointer(stop)))
	elapsed := time.Since(start)
	switch failure := int32(outcome); {
	case stop.Load() != 0:
		return 0, context.Cause(ctx)
	case failure > 0:
		return 0, &driver.Error{Operation: "running the kernel", Log: syscall.Signal(failure).String()}
	case failure < 0:
		largest := slices.MaxFunc(jobs, func(a, b job) int { return cmp.Compare(a.scratchBytes, b.scratchBytes) })
		return 0, &driver.Error{Operation: "allocating scratch memory", Log: fmt.Sprintf("no room for %d bytes per thread", largest.scratchBytes)}
	}
	return elapsed, nil
}
