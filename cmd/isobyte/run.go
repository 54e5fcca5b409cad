package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/cmd/isobyte/internal/runplan"
	"github.com/isobyte/isobyte/feature"
)

// ran is the JSON form of a run.
type ran struct {
	Target    string    `json:"target"`
	Driver    string    `json:"driver"`
	Groups    [3]uint32 `json:"groups"`
	Bytes     int64     `json:"bytes"`
	CompileMS float64   `json:"compile_ms"`
	KernelMS  float64   `json:"kernel_ms"`
	// Pieces counts those of --stream. Groups is then that of the first.
	Pieces int `json:"pieces,omitzero"`
	// Features are those that the code was free to use.
	Features feature.Set `json:"features,omitzero"`
	// Buffers holds those that --print and --hex name.
	Buffers map[string]json.RawMessage `json:"buffers"`
}

const streamHelp = `--stream 256MiB cuts the file of --in into pieces, and runs the program on each. Counts, ids and byte_len
are then those of the piece. A buffer whose size follows the piece starts anew with each, and its
output is appended. Every other buffer is carried from piece to piece.`

type runFlags struct {
	jobFlags
	target, trace string
	stats         bool
}

func runnableNames() []string { return append(isobyte.Targets(), isobyte.Auto) }

func newRunCommand() *cobra.Command {
	var f runFlags
	command := &cobra.Command{
		Use:   "run PROG [--groups X[,Y[,Z]]]",
		Short: "Run a program once on a target",
		Long:  "Run a program once on a target.\n\n" + jobHelp + "\n\n" + streamHelp,
		Example: `  isobyte run examples/reduce.iso --groups 1 --set data=1,2,3 --zero total=1 --print total
  isobyte run examples/histogram.iso -t auto --groups 64 --in data=FILE --zero counts=256 --out counts=OUT
  isobyte run examples/sha256.iso -t auto --pad --in data=FILE -n data/4KiB --zero digests=2/invocation --hex digests`,
		Args: oneProgram,
		RunE: f.run,
	}
	command.Flags().StringVarP(&f.target, "target", "t", isobyte.Reference, "the `target` to run on; auto picks the fastest that runs here")
	f.add(command)
	command.Flags().StringArrayVar(&f.request.Stream, "stream", nil, "run once for each piece of an input file, as `[BUF=]SIZE`")
	command.Flags().BoolVar(&f.stats, "stats", false, "report times and throughput on standard error")
	command.Flags().BoolVar(&f.checks.CheckBounds, "check-bounds", false, "fail at the first access out of bounds (reference only)")
	command.Flags().BoolVar(&f.checks.DetectRaces, "check-races", false, "fail at the first data race (reference only)")
	command.Flags().StringVar(&f.trace, "trace", "", "print the statements and values of invocation `X[,Y[,Z]]` (reference only)")
	completeFlag(command, "target", runnableNames()...)
	return command
}

func (f *runFlags) checkUsage() (err error) {
	if err := checkTargetName(f.target, runnableNames()); err != nil {
		return err
	}
	if f.trace != "" || f.checks.CheckBounds || f.checks.DetectRaces {
		if f.target != isobyte.Reference && f.target != isobyte.Auto {
			return usagef("--check-bounds, --check-races and --trace work on the reference only. Fix: drop --target.")
		}
		f.target = isobyte.Reference
	}
	if f.trace != "" {
		f.checks.TraceInvocation, err = runplan.ParseInvocation("trace", f.trace)
	}
	return cmp.Or(err, f.checkOptions(f.target))
}

func (f *runFlags) run(command *cobra.Command, args []string) error {
	ctx, start, auto := command.Context(), time.Now(), f.target == isobyte.Auto
	if err := f.checkUsage(); err != nil {
		return err
	}
	planned, err := f.plan(ctx, args[0], f.target)
	if err != nil {
		return err
	}
	defer planned.Close()
	trace := bufio.NewWriter(f.textOutput(command, planned))
	f.checks.Print = afterTrace{trace, command.ErrOrStderr()}
	if f.trace != "" {
		f.checks.Trace = trace
	}
	d, loaded, err := planned.Open(ctx, f.opener(command, f.target))
	if d != nil {
		defer d.Close()
	}
	if err != nil {
		return err
	}
	if auto {
		command.PrintErrf("target: %s (%s)\n", d.Target(), d.Info().Driver)
	}
	groups := planned.Groups
	result, err := loaded.Run(ctx)
	if err = cmp.Or(err, trace.Flush()); err != nil {
		return err
	}
	report := ran{Target: d.Target(), Driver: d.Info().Driver, Features: d.Info().Features, Groups: groups, Bytes: planned.Bytes(),
		CompileMS: milliseconds(result.Compile), KernelMS: milliseconds(result.Kernel), Pieces: result.Pieces}
	if err := result.Save(ctx, func(to io.Writer) error { return f.show(ctx, to, result, report) }); err != nil {
		return err
	}
	if f.stats {
		command.PrintErr(statsText(report, time.Since(start)))
	}
	return nil
}

// afterTrace keeps a kernel's prints in step with its trace, where both reach one terminal.
type afterTrace struct {
	trace  *bufio.Writer
	prints io.Writer
}

func (w afterTrace) Write(line []byte) (int, error) {
	if err := w.trace.Flush(); err != nil {
		return 0, err
	}
	return w.prints.Write(line)
}

func (f *runFlags) show(ctx context.Context, to io.Writer, result *runplan.Result, report ran) (err error) {
	if !f.asJSON {
		return result.Show(ctx, to)
	}
	if report.Buffers, err = result.Shown(ctx); err != nil {
		return err
	}
	return writeJSON(to, report)
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func statsText(report ran, whole time.Duration) string {
	const bytesPerMB, msPerSecond = 1e6, 1e3
	megabytes := float64(report.Bytes) / bytesPerMB
	rate := "too short to time"
	if report.KernelMS > 0 {
		rate = fmt.Sprintf("%.1f MB/s", megabytes/report.KernelMS*msPerSecond)
	}
	return fmt.Sprintf("%s: %.3f MB of buffers; kernel %.3f ms (%s); compile %.0f ms; whole run %.0f ms\n",
		report.Target, megabytes, report.KernelMS, rate, report.CompileMS, milliseconds(whole))
}
