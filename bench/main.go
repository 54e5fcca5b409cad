// Command bench times tuned and untuned workloads on a target, each beside its
// baseline, and checks their outputs. docs/performance.md gives the method.
//
// The workloads and baselines are embedded, so the binary runs on a machine without Go.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/internal/host/toolchain"
)

// The exit statuses, which are those of the isobyte command.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitUnavailable = 3
)

// usageError is a fault in the command line.
type usageError struct{ error }

type options struct {
	targets, workloads               []string
	suite, setup, from               string
	chart, json, cpuTime             bool
	rounds                           int
	noOptimize, portable, subnormals bool
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	status := exitStatus(run(ctx, os.Args[1:], os.Stdout), os.Stderr)
	stop()
	os.Exit(status)
}

func exitStatus(err error, stderr io.Writer) int {
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return 0
	}
	if second, ok := errors.AsType[linkedElsewhere](err); ok {
		return second.ExitCode()
	}
	_, _ = fmt.Fprintln(stderr, "bench:", err)
	switch {
	case errors.As(err, new(usageError)):
		return exitUsage
	case errors.As(err, new(*device.UnavailableError)), errors.As(err, new(*toolchain.MissingError)):
		return exitUnavailable
	}
	return exitFailed
}

func parse(arguments []string) (*options, error) {
	o, flags := &options{}, flag.NewFlagSet("bench", flag.ContinueOnError)
	list := func(into *[]string) func(string) error {
		return func(names string) error {
			*into = append(*into, strings.Split(names, ",")...)
			return nil
		}
	}
	flags.Func("target", "the `targets` to time, with commas between them; reference is one too (default c)", list(&o.targets))
	flags.Func("workload", "time only these `workloads`; integers, floats, bytes, untuned, library and transfers stand for all of a kind", list(&o.workloads))
	flags.StringVar(&o.suite, "suite", "", "a `suite` of workloads/suites.yaml (default gpu on a GPU, else cpu and untuned)")
	flags.StringVar(&o.setup, "setup", "", "one of the target's other `setups`, such as clang")
	flags.IntVar(&o.rounds, "rounds", 1, "how often baseline and target take turns; the median round is shown")
	flags.BoolVar(&o.noOptimize, "no-optimize", false, "keep every guard and skip the passes that only add speed")
	flags.BoolVar(&o.portable, "portable", false, "use none of the device's features, only what its API guarantees")
	flags.BoolVar(&o.subnormals, "subnormals", false, "fill the float input a with subnormals, for the baselines too")
	flags.StringVar(&o.from, "from", "", "a `folder` to take suites.yaml and the kernels from, in place of the built-in ones")
	flags.BoolVar(&o.cpuTime, "cpu-time", false, "on a busy machine: use one thread, and count the processor time of what runs in this process")
	flags.BoolVar(&o.json, "json", false, "print JSON in place of a table")
	flags.BoolVar(&o.chart, "chart", false, "time nothing: read what --json printed from standard input, and print a chart as SVG")
	switch err := flags.Parse(arguments); {
	case err != nil:
		return nil, usageError{fmt.Errorf("%w. Fix: use the flags above", err)}
	case flags.NArg() > 0:
		return nil, usageError{fmt.Errorf("unexpected argument %q. Fix: name a target with --target", flags.Arg(0))}
	case o.rounds < 1:
		return nil, usageError{errors.New("--rounds is below 1. Fix: ask for at least one")}
	case o.targets == nil:
		o.targets = []string{"c"}
	}
	return o, nil
}

// run prints what it measured even when some target failed, since a GPU's time is dear.
func run(ctx context.Context, arguments []string, stdout io.Writer) error {
	o, err := parse(arguments)
	if err != nil {
		return err
	}
	if o.chart {
		return writeChart(stdout, os.Stdin)
	}
	if o.cpuTime {
		runtime.GOMAXPROCS(1)
	}
	s, err := newSession(o)
	if err != nil {
		return err
	}
	defer s.close()
	if slices.Contains(o.targets, linkedTarget) && linkedCode == nil {
		return s.runLinked(ctx, arguments, stdout)
	}
	var reports []*report
	var failures []error
	for _, target := range o.targets {
		measured, err := s.measure(ctx, target)
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", target, err))
		}
		reports = append(reports, measured...)
	}
	write := writeTables
	if o.json {
		write = writeJSON
	}
	if len(reports) > 0 {
		failures = append(failures, write(stdout, reports))
	}
	return errors.Join(failures...)
}
