package main

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"
	"unsafe"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/examples"
	"github.com/isobyte/isobyte/generated/targets"
)

// library is the pipelines of the examples with these names, run through the Go API.
const library family = "library"

var (
	libraryJobs = []string{"scan", "select", "sort"}

	libraryOnGPU = onGPU("library.cu", "")
	libraryOnCPU = baseline{"plain Go on one thread, with slices.Sort", timeLibraryInGo}
	// libraryInput has the size for a CPU.
	libraryInput = input{seed: inputSeeds["a"], words: 1 << 24}
)

// measureLibrary gives no report when none is wanted. With an error it still gives those that were right.
func (s *session) measureLibrary(ctx context.Context, of *subject) (_ []*report, err error) {
	names := slices.DeleteFunc(slices.Clone(libraryJobs), func(name string) bool { return !s.wants(&workload{Name: name}) })
	if len(names) == 0 || of.name == isobyte.Reference || s.workloads == nil && (s.suite != "" || s.from != "" || s.cpuTime) {
		return nil, nil
	}
	d, err := isobyte.OpenTarget(ctx, targets.Find(of.name), isobyte.Options{Setup: s.setup, NoOptimize: s.noOptimize, Portable: s.portable})
	if err != nil {
		return nil, err
	}
	defer d.Close()
	baseline, in := libraryOnCPU, libraryInput
	if d.Info().GPU {
		baseline, in.words = libraryOnGPU, 1<<28
	}
	data, err := isobyte.Upload(d, s.contents(in))
	if err != nil {
		return nil, err
	}
	results, err := s.takeTurns(ctx, of.name, baseline, names, func(name string, other timing) (float64, error) {
		return timePipeline(ctx, d, name, data, other)
	})
	if results == nil {
		return nil, err
	}
	return []*report{{target: of.name, family: library, driver: d.Info().Driver, baseline: baseline.name, results: results}}, err
}

// timePipeline gives the median time of the steps on the device, the clearing of temporaries included.
func timePipeline(ctx context.Context, d *isobyte.Device, name string, data *isobyte.Buffer, other timing) (float64, error) {
	program, err := isobyte.ParsePipelineFS(examples.Files, name+".iso")
	if err != nil {
		return 0, err
	}
	pipeline, err := d.CompilePipeline(ctx, program)
	if err != nil {
		return 0, err
	}
	defer pipeline.Close()
	output := unwritten(int(data.Size()))
	out, err := isobyte.Upload(d, output)
	if err != nil {
		return 0, err
	}
	defer out.Close()
	ms, err := timeWarm(ctx, d.Info().GPU, func() (time.Duration, error) { return pipeline.RunTimed(ctx, data.As("data"), out.As("out")) })
	if err != nil {
		return 0, err
	}
	if _, err := out.ReadAt(output, 0); err != nil {
		return 0, err
	}
	return ms, sameDigest(digestOf(output), other.digest, "the baseline's")
}

func unwritten(size int) []byte { return bytes.Repeat([]byte{0xA5}, size) }

func timeLibraryInGo(ctx context.Context, s *session, _ []*workload) (map[string]timing, error) {
	words := func(data []byte) []uint32 { return unsafe.Slice((*uint32)(unsafe.Pointer(&data[0])), len(data)/4) }
	data, timings := words(s.contents(libraryInput)), map[string]timing{}
	for name, job := range libraryInGo {
		if !s.wants(&workload{Name: name}) {
			continue
		}
		output := unwritten(4 * len(data))
		ms, err := timeWarm(ctx, false, wallClock(func() error {
			job(data, words(output))
			return nil
		}))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		timings[name] = timing{ms: ms, digest: digestOf(output)}
	}
	return timings, nil
}

var libraryInGo = map[string]func(data, out []uint32){
	"scan": func(data, out []uint32) {
		sum := uint32(0)
		for i, word := range data {
			sum += word
			out[i] = sum
		}
	},
	"select": func(data, out []uint32) {
		kept := out[:0]
		for _, word := range data {
			if word&1 != 0 {
				kept = append(kept, word)
			}
		}
	},
	"sort": func(data, out []uint32) {
		copy(out, data)
		slices.Sort(out)
	},
}
