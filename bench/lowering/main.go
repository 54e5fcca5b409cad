// Command lowering times the way from source text to SPIR-V against glslang and naga, and checks
// that its time and memory grow in step with the program. It also times the drivers' compilers.
// docs/performance.md has the method.
//
//	go run ./bench/lowering [--json] [--only kernels|growth|drivers] [--profile FILE] [FILE.iso]...
//
// Run it from the repository's root. Without files it takes the GPU workloads and the examples.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"slices"
	"time"

	"github.com/isobyte/isobyte"
)

type options struct {
	json          bool
	only, profile string
	batch         time.Duration
}

func main() {
	var o options
	flag.BoolVar(&o.json, "json", false, "print JSON in place of tables")
	flag.StringVar(&o.only, "only", "", "measure only `kernels`, growth or drivers")
	flag.StringVar(&o.profile, "profile", "", "write a CPU profile to this `file`")
	flag.DurationVar(&o.batch, "batch", 100*time.Millisecond, "the least processor time of one batch of calls")
	flag.Parse()
	if !slices.Contains([]string{"", "kernels", "growth", "drivers"}, o.only) {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(context.Background(), o, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, o options, paths []string) (err error) {
	// One thread, as the others have, which also does the collector's work.
	runtime.GOMAXPROCS(1)
	if o.profile != "" {
		file, failure := os.Create(o.profile)
		if failure != nil {
			return failure
		}
		defer func() { pprof.StopCPUProfile(); err = errors.Join(err, file.Close()) }()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
	}
	for name, value := range cachesOff {
		if err := os.Setenv(name, value); err != nil {
			return err
		}
	}
	var r report
	if o.only == "" || o.only == "kernels" {
		r.Kernels, err = compareKernels(ctx, orDefault(paths), o.batch)
		if err != nil {
			return err
		}
	}
	if o.only == "" || o.only == "growth" {
		r.Growth, err = measureGrowth(o.batch)
		if err != nil {
			return err
		}
	}
	if o.only == "" || o.only == "drivers" {
		r.Drivers, err = timeDrivers(ctx, paths)
		if err != nil {
			return err
		}
	}
	if o.json {
		return json.NewEncoder(os.Stdout).Encode(r)
	}
	_, err = os.Stdout.WriteString(r.String())
	return err
}

func orDefault(paths []string) []string {
	if len(paths) > 0 {
		return paths
	}
	// Glob fails only on a bad pattern.
	workloads, _ := filepath.Glob("bench/workloads/gpu/*.iso")
	examples, _ := filepath.Glob("examples/*.iso")
	isPipeline := func(path string) bool {
		_, err := isobyte.LoadPipeline(path)
		return err == nil
	}
	return append(workloads, slices.DeleteFunc(examples, isPipeline)...)
}
