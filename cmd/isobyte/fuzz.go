package main

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte/conformance/fuzz"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/launch/discover"
	"github.com/isobyte/isobyte/lower"
)

type fuzzFlags struct {
	fuzz.Options
	only            targetsFlag
	shard, optimize string
	asJSON, verbose bool
}

func newFuzzCommand() *cobra.Command {
	var f fuzzFlags
	command := &cobra.Command{
		Use:   "fuzz",
		Short: "Compare targets with the reference on random programs",
		Long: `Compare targets with the reference on random programs that are valid, end soon and have no race.
Each failure is reduced, and saved with its inputs and the command that repeats it.`,
		Example: `  isobyte fuzz --time 5m
  isobyte fuzz --target wgsl --setup tint --count 2000
  isobyte fuzz --seed 7 --count 100000 --shard 3/16 --json`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return f.run(command) },
	}
	f.only.add(command)
	flags := command.Flags()
	flags.Uint64Var(&f.Seed, "seed", 0, "the `number` that fixes the programs (default random, or 1 with --shard)")
	flags.IntVar(&f.Programs, "count", 0, "stop after `N` programs, counted over all shards")
	flags.DurationVar(&f.Time, "time", 0, "start no kernel after this `duration` (default 1m without --count)")
	flags.StringVar(&f.shard, "shard", "1/1", "run only part `K/N` of the campaign, counted from 1")
	flags.StringVar(&f.Setup, "setup", "", "build and run with the setup of this `name`; see isobyte targets --all")
	flags.StringVar(&f.optimize, "optimize", "mixed", "lower with optimization `on, off or mixed`")
	flags.IntVar(&f.Pack, "pack", fuzz.DefaultPack, "put `N` programs into every second kernel")
	flags.BoolVar(&f.Floats, "floats", false, "have every program compute with floats")
	flags.IntVar(&f.Jobs, "jobs", 0, "try `N` kernels at once (default one for each core)")
	flags.DurationVar(&f.ReduceTime, "reduce-time", 2*time.Minute, "shrink each failure for at most this `duration`")
	flags.StringVar(&f.Folder, "dir", "fuzz-failures", "save failures in this `folder`")
	flags.BoolVar(&f.verbose, "verbose", false, "name each kernel as it begins, to find one that crashes a driver")
	flags.BoolVar(&f.asJSON, "json", false, "print JSON")
	completeFlag(command, "optimize", "on", "off", "mixed")
	return command
}

func (f *fuzzFlags) run(command *cobra.Command) error {
	chosen, err := f.targets()
	if err := cmp.Or(err, f.complete(command.Flags().Changed)); err != nil {
		return err
	}
	update, clear := progress("fuzzing")
	began := time.Now()
	f.Progress = func(target string, kernel, done int) {
		switch {
		case f.verbose:
			command.PrintErrf("seed %d, kernel %d, %s\n", f.Seed, kernel, target)
		case f.Programs > 0:
			update(done, f.Programs/f.Shards)
		default:
			update(int(min(time.Since(began), f.Time).Seconds()), int(f.Time.Seconds()))
		}
	}
	report, err := fuzz.Run(command.Context(), chosen, f.Options)
	clear()
	if report == nil {
		return err
	}
	if !report.Passed() {
		err = cmp.Or(err, errReported)
	}
	if f.asJSON {
		return cmp.Or(printJSON(command, report), err)
	}
	return cmp.Or(printText(command, report.String()), err)
}

// targets gives the chosen targets that have the chosen setup.
func (f *fuzzFlags) targets() ([]lower.Target, error) {
	chosen, err := f.only.chosen()
	if err != nil || f.Setup == "" {
		return chosen, err
	}
	having := slices.DeleteFunc(slices.Clone(chosen), func(target lower.Target) bool {
		_, lacking := discover.FindSetup(target, f.Setup)
		return lacking != nil
	})
	if len(having) == 0 || f.only.named() && len(having) < len(chosen) {
		return nil, usagef("a chosen target has no setup %s. Fix: see `isobyte targets --all` for the setups", source.Quote(f.Setup))
	}
	return having, nil
}

// complete checks the flags and fills in the defaults that depend on others.
func (f *fuzzFlags) complete(given func(flag string) bool) error {
	shard, shards, _ := strings.Cut(f.shard, "/")
	k, kErr := strconv.ParseUint(shard, 10, 24)
	n, nErr := strconv.ParseUint(shards, 10, 24)
	f.Shard, f.Shards, f.SkipUnavailable = int(k), int(n), !f.only.named()
	switch {
	case kErr != nil || nErr != nil || k < 1 || k > n:
		return usagef("--shard %s is no part of a campaign. Fix: write K/N with K from 1 to N, as in 2/8", source.Quote(f.shard))
	case f.Pack < 1 || f.Pack > fuzz.MaxPack:
		return usagef("--pack %d is out of range. Fix: give 1 to %d", f.Pack, fuzz.MaxPack)
	case given("count") && f.Programs <= 0, given("time") && f.Time <= 0, given("jobs") && f.Jobs <= 0, f.ReduceTime <= 0:
		return usagef("--count, --time, --jobs or --reduce-time is not above 0. Fix: give more, or leave the flag out")
	case f.optimize == "on" || f.optimize == "off":
		f.Lowering = &lower.Options{NoOptimize: f.optimize == "off"}
	case f.optimize != "mixed":
		return usagef("--optimize %s is unknown. Fix: write on, off or mixed", source.Quote(f.optimize))
	}
	if !given("count") && !given("time") {
		f.Time = time.Minute
	}
	// Shards are disjoint only when they share a seed.
	if !given("seed") && given("shard") {
		f.Seed = 1
	} else if !given("seed") {
		f.Seed = uint64(rand.Uint32())
	}
	return nil
}
