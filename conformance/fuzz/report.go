package fuzz

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/lower"
)

// Report is what a campaign did and found.
type Report struct {
	Seed     uint64     `json:"seed"`
	Pack     int        `json:"pack"`
	Floats   bool       `json:"floats,omitempty"`
	Shard    int        `json:"shard"`
	Shards   int        `json:"shards"`
	Seconds  float64    `json:"seconds"`
	Targets  []*Tally   `json:"targets"`
	Failures []*Failure `json:"failures,omitempty"`
}

// Tally is one target's part in a campaign.
type Tally struct {
	Target string       `json:"target"`
	Setup  string       `json:"setup"`
	Driver string       `json:"driver,omitempty"`
	Level  device.Level `json:"level"`
	// Programs and Kernels count those that passed. At the level "compiled only", none of them ran.
	Programs int `json:"programs"`
	Kernels  int `json:"kernels"`
	// Skipped counts the programs that were past the device's limits or a partial claim.
	Skipped int `json:"skipped"`
	// Failures counts kernels.
	Failures int `json:"failures"`
	// Problem says why the target was not run.
	Problem string `json:"problem,omitempty"`
}

// Kind is a way to fail.
type Kind string

// The kinds of failure.
const (
	Mismatch       Kind = "mismatch"
	StrayStore     Kind = "store outside a buffer"
	LoweringFailed Kind = "lowering failed"
	Rejected       Kind = "rejected by the driver"
	DriverFailed   Kind = "driver failed"
	Hang           Kind = "hang"
)

// Failure is a fault of a target, reduced.
type Failure struct {
	Target    string `json:"target"`
	Setup     string `json:"setup"`
	Kernel    int    `json:"kernel"`
	Optimized bool   `json:"optimized"`
	// ABI is set when the kernel was lowered with one after the first.
	ABI lower.ABI `json:"abi,omitempty"`
	// Features are those that the kernel was lowered with.
	Features feature.Set `json:"features,omitzero"`
	Kind     Kind        `json:"kind"`
	Detail   string      `json:"detail"`
	// Source is the reduced program as .iso text, which has this many Statements.
	Source     string `json:"source"`
	Statements int    `json:"statements"`
	// File is the saved program, and Command repeats the failure. They are set with Options.Folder.
	File    string   `json:"file,omitempty"`
	Command []string `json:"command,omitempty"`
}

// Passed reports whether no target failed.
func (r *Report) Passed() bool { return len(r.Failures) == 0 }

// String gives the report as people read it.
func (r *Report) String() string {
	var text strings.Builder
	for _, f := range r.Failures {
		fmt.Fprintf(&text, "FAIL %s (%s), kernel %d: %s: %s\n\n%s\n", f.Target, f.Setup, f.Kernel, f.Kind, strings.TrimSpace(f.Detail), f.Source)
		if f.Command != nil {
			fmt.Fprintf(&text, "Repeat it with:\n  %s\n\n", shellLine(f.Command))
		}
	}
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "TARGET\tLEVEL\tPROGRAMS\tKERNELS\tSKIPPED\tFAILURES\tDRIVER")
	for _, t := range r.Targets {
		_, _ = fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%d\t%d\t%s\n", t.Target, t.Level, t.Programs, t.Kernels, t.Skipped, t.Failures, cmp.Or(t.Driver, "-"))
	}
	_ = table.Flush()
	for _, t := range r.Targets {
		if t.Problem != "" {
			fmt.Fprintf(&text, "SKIPPED %s: %s\n", t.Target, t.Problem)
		}
	}
	fmt.Fprintf(&text, "seed %d, pack %d, shard %d/%d, %.1f s\n", r.Seed, r.Pack, r.Shard, r.Shards, r.Seconds)
	return text.String()
}
