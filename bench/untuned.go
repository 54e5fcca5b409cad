package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/isobyte/isobyte/bench/internal/twins"
	"github.com/isobyte/isobyte/internal/host/ffi"
	"github.com/isobyte/isobyte/internal/host/toolchain"
)

// The twins of the untuned kernels run in this process, so that one way of sharing out rows and one
// clock serve all three languages. None may fuse float operations, since the bytes must be the same.
var (
	untunedGo = twinsIn("plain Go", func(_ context.Context, _ *session, name string) (twins.Twin, error) {
		return twins.Kernels[name].Run, nil
	})
	untunedC = twinsIn("untuned.c", func(ctx context.Context, s *session, name string) (twins.Twin, error) {
		return s.nativeTwin(ctx, name, "untuned.c", "cc -O3 -march=native -ffp-contract=off -fno-math-errno -shared -fPIC untuned.c -lm")
	})
	untunedISPC = twinsIn("untuned.ispc", func(ctx context.Context, s *session, name string) (twins.Twin, error) {
		return s.nativeTwin(ctx, name, "untuned.ispc", "ispc -O3 --target=host --opt=disable-fma --pic --woff untuned.ispc", "cc -shared 0.out")
	})
)

// timeISPC times the twins in ISPC wherever those in C are the baseline, if it is installed.
func (s *session) timeISPC(ctx context.Context, beside baseline, workloads []*workload) (map[string]timing, error) {
	if _, missing := toolchain.Program("ispc"); missing == nil && beside.name == untunedC.name {
		return untunedISPC.run(ctx, s, workloads)
	}
	return nil, nil
}

// nativeTwin finds a function in a library, which it first builds unless this session has. Step n writes n.out.
func (s *session) nativeTwin(ctx context.Context, name, source string, steps ...string) (twins.Twin, error) {
	var path string
	for i, step := range steps {
		path = filepath.Join(s.folder, source, fmt.Sprint(i, ".out"))
		if _, err := os.Stat(path); err == nil {
			continue
		}
		if err := buildProgram(ctx, path, strings.Fields(step)); err != nil {
			return nil, err
		}
	}
	library, err := ffi.Open(path)
	if err != nil {
		return nil, err
	}
	function, err := library.Symbol("twin_" + name)
	return func(m *twins.Buffers, from, to int) {
		purego.SyscallN(function, address(m[0]), address(m[1]), address(m[2]), address(m[3]), uintptr(from), uintptr(to))
		runtime.KeepAlive(m)
	}, err
}

func address(data []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(data))) }

func twinsIn(name string, find func(context.Context, *session, string) (twins.Twin, error)) baseline {
	return baseline{name, func(ctx context.Context, s *session, workloads []*workload) (map[string]timing, error) {
		timings := map[string]timing{}
		for _, w := range workloads {
			twin, err := find(ctx, s, jobOf(w.Name))
			if err != nil {
				return nil, err
			}
			if timings[jobOf(w.Name)], err = s.timeTwin(twin, w); err != nil {
				return nil, err
			}
		}
		return timings, ctx.Err()
	}}
}

func (s *session) timeTwin(twin twins.Twin, w *workload) (timing, error) {
	p, err := w.program()
	if err != nil {
		return timing{}, err
	}
	out := w.firstOutput()
	buffers := twins.Buffers{3: out}
	for _, buffer := range p.Buffers {
		if in, isInput := s.inputOf(w.suite, w, buffer.Name); isInput {
			buffers[in.seed-1] = s.contents(in)
		}
	}
	run := func() (time.Duration, error) {
		start := time.Now()
		shareRows(w.Out/twins.Kernels[jobOf(w.Name)].Row, func(from, to int) { twin(&buffers, from, to) })
		return time.Since(start), nil
	}
	_, _ = run()
	digest := digestOf(out)
	ms, err := s.medianTime(w.suite.Runs, run)
	return timing{ms, digest}, err
}

// sharesPerThread is enough for the threads to finish together when some rows take longer.
const sharesPerThread = 32

// shareRows lets each processor take one share of the rows after another.
func shareRows(rows int, work func(from, to int)) {
	threads := runtime.GOMAXPROCS(0)
	shares := threads * sharesPerThread
	var taken atomic.Int64
	inParallel(threads, func(int, int) {
		for share := int(taken.Add(1)); share <= shares; share = int(taken.Add(1)) {
			work(rows*(share-1)/shares, rows*share/shares)
		}
	})
}
