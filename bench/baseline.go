package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/host/toolchain"
)

// baseline times hand-written code, by workload.
type baseline struct {
	name string
	run  func(context.Context, *session, []*workload) (map[string]timing, error)
}

var (
	plainGo = baseline{"plain Go", timePlainGo}

	vectorC = map[family]baseline{integers: vectorized("cpu.c", ""), floats: vectorized("floats.c", floatFlags), narrow: vectorized("bytes.c", ""), untuned: untunedC}
	scalarC = map[family]baseline{integers: scalar("cpu.c", ""), floats: scalar("floats.c", floatFlags), narrow: scalar("bytes.c", "")}
	cuda    = map[family]baseline{integers: onGPU("gpu.cu", ""), floats: onGPU("floats.cu", "-lcublas"), narrow: onGPU("bytes.cu", "-lcublas")}
)

// A square root that may set errno does not vectorize.
const floatFlags = "-fno-math-errno -lm"

// vectorized gives each workload's best time under the advantages that our own kernels have: the
// widest vectors, which gcc uses only when told to, and huge pages, which glibc does likewise.
func vectorized(source, flags string) baseline {
	builds := []string{"cc -O3 -march=native -fopenmp " + source + " " + flags}
	if runtime.GOARCH == "amd64" {
		builds = append(builds, builds[0]+" -mprefer-vector-width=512")
	}
	return baseline{source, func(ctx context.Context, s *session, _ []*workload) (map[string]timing, error) {
		best := map[string]timing{}
		for i, build := range builds {
			for _, pages := range []string{"0", "1"} {
				timings, err := s.runProgram(ctx, fmt.Sprint(source, i), build, "GLIBC_TUNABLES=glibc.malloc.hugetlb="+pages)
				if err != nil {
					return nil, err
				}
				for name, t := range timings {
					if earlier, timed := best[name]; !timed || t.ms < earlier.ms {
						best[name] = t
					}
				}
			}
		}
		return best, nil
	}}
}

// scalar leaves out -fopenmp, so the pragmas, which ask for threads and vectors, count for nothing.
func scalar(source, flags string) baseline {
	return baseline{source + ", scalar, on one thread", func(ctx context.Context, s *session, _ []*workload) (map[string]timing, error) {
		return s.runProgram(ctx, source+"-scalar", "cc -O2 -march=native -fno-tree-vectorize "+source+" -lgomp "+flags)
	}}
}

// onGPU is timed once in a session: its build takes long, and a GPU's times hardly vary.
func onGPU(source, flags string) baseline {
	return baseline{source, func(ctx context.Context, s *session, _ []*workload) (_ map[string]timing, err error) {
		if s.gpuBaselines[source] == nil {
			s.gpuBaselines[source], err = s.runProgram(ctx, source, "nvcc -O3 -arch=native "+source+" "+flags)
		}
		return s.gpuBaselines[source], err
	}}
}

// runProgram builds a program of the baselines folder, unless this session has, and reads what it prints.
func (s *session) runProgram(ctx context.Context, name, build string, environment ...string) (map[string]timing, error) {
	program := filepath.Join(s.folder, name, "baseline.exe")
	if _, err := os.Stat(program); err != nil {
		if err := buildProgram(ctx, program, strings.Fields(build)); err != nil {
			return nil, err
		}
	}
	words := []string{program}
	if s.subnormals {
		words = append(words, "subnormals")
	}
	output, err := execute(ctx, s.folder, words, environment)
	if err != nil {
		return nil, err
	}
	return parseTimings(output)
}

func buildProgram(ctx context.Context, program string, build []string) error {
	compiler, err := toolchain.Resolve(build[0])
	if err != nil {
		return err
	}
	sources, err := fs.Sub(files, "baselines")
	if err != nil {
		return err
	}
	if err := os.CopyFS(filepath.Dir(program), sources); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	_, err = execute(ctx, filepath.Dir(program), slices.Concat(compiler, build[1:], []string{"-o", program}), nil)
	return err
}

func execute(ctx context.Context, folder string, words, environment []string) (string, error) {
	var log strings.Builder
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Dir, command.Env, command.Stderr = folder, append(toolchain.Environ(), environment...), &log
	command.Env = append(command.Env, fmt.Sprint("OMP_NUM_THREADS=", runtime.GOMAXPROCS(0)))
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", filepath.Base(words[0]), err, log.String())
	}
	return string(output), nil
}

func parseTimings(output string) (map[string]timing, error) {
	timings := map[string]timing{}
	for line := range strings.Lines(output) {
		var name string
		var t timing
		if _, err := fmt.Sscanf(line, "%s %f ms %x", &name, &t.ms, &t.digest); err != nil {
			return nil, fmt.Errorf("it printed %q: %w", line, err)
		}
		timings[name] = t
	}
	return timings, nil
}
