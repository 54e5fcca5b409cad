package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"

	"github.com/isobyte/isobyte/bench/internal/clock"
	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text"
	"github.com/isobyte/isobyte/lower"
)

// stalls are programs whose plain lowering stalls some driver.
var stalls = []string{
	"cmd/isobyte/testdata/faults/table_reads.iso",
	"cmd/isobyte/testdata/faults/unroll_break.iso",
	"cmd/isobyte/testdata/faults/long_unroll.iso",
}

// cachesOff holds the settings that make drivers compile afresh.
var cachesOff = map[string]string{"ISOBYTE_CACHE": "off", "MESA_SHADER_CACHE_DISABLE": "true", "POCL_KERNEL_CACHE": "0", "CUDA_CACHE_DISABLE": "1"}

// driverTime is what one target's tools take for one kernel, or why the target was skipped.
type driverTime struct {
	Target  string  `json:"target"`
	Kernel  string  `json:"kernel,omitempty"`
	Seconds float64 `json:"seconds,omitempty"`
	Skipped string  `json:"skipped,omitempty"`
}

func timeDrivers(ctx context.Context, paths []string) (all []driverTime, err error) {
	if len(paths) == 0 {
		paths = stalls
	}
	for _, target := range targets.All() {
		times, err := timeDriver(ctx, target, paths)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", target.Table().Name, err)
		}
		all = append(all, times...)
	}
	return all, nil
}

func timeDriver(ctx context.Context, target lower.Target, paths []string) (times []driverTime, err error) {
	table := target.Table()
	opened, err := device.Open(ctx, table.Execution, table.Execution.Run, device.Options{})
	if missing, ok := errors.AsType[*device.UnavailableError](err); ok {
		return []driverTime{{Target: table.Name, Skipped: missing.Error()}}, nil
	}
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	for _, path := range paths {
		program, err := parseWithDefines(path)
		if err != nil {
			return nil, err
		}
		lowered, err := lower.Lower(program, target, lower.Options{})
		if err != nil {
			return nil, err
		}
		start := clock.Processor() + clock.Children()
		if err := compileAndStart(ctx, opened, lowered); err != nil {
			return nil, err
		}
		spent := clock.Processor() + clock.Children() - start
		times = append(times, driverTime{Target: table.Name, Kernel: path, Seconds: spent.Seconds()})
	}
	return times, nil
}

// compileAndStart also runs one workgroup on empty buffers, since some drivers compile only then.
func compileAndStart(ctx context.Context, d *device.Device, lowered *lower.Result) error {
	kernel, err := d.Compile(ctx, lowered.Code, lowered.Manifest)
	if err != nil {
		return err
	}
	defer kernel.Close()
	_, err = kernel.Run(ctx, [3]uint32{1, 1, 1}, make([][]byte, len(lowered.Manifest.Buffers())))
	return err
}

// runDefine finds a -D in the comment that says how to run a program.
var runDefine = regexp.MustCompile(`(?m)^// run:.* -D (\w+)=(\S+)`)

func parseWithDefines(path string) (*ir.Program, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	defines := map[string]string{}
	if found := runDefine.FindSubmatch(source); found != nil {
		defines[string(found[1])] = string(found[2])
	}
	return text.Options{Defines: defines}.Parse(path, source)
}
