// Package discover finds out what this machine can do with each target.
package discover

import (
	"context"
	"errors"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/internal/launch/qualify"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

// Target is a target's claim, and how its usual setup stands here.
type Target struct {
	Name        string     `json:"name"`
	Description string     `json:"description"`
	Claims      ir.Version `json:"claims"`
	Partial     bool       `json:"partial"`
	Setup
	Opinions []Setup `json:"opinions,omitempty"`
}

// Setup is how one way to run a target stands here.
type Setup struct {
	Setup string `json:"setup"`
	device.Info
	// Emulated says why a run is not on the target's real platform.
	Emulated string `json:"emulated,omitempty"`
	// Problem and Fix are set when the setup cannot run.
	Problem string `json:"problem,omitempty"`
	Fix     string `json:"fix,omitempty"`
}

// Reference describes the interpreter, which runs everywhere.
func Reference() Target {
	return Target{
		Name: "reference", Description: "The interpreter that every target is compared with", Claims: ir.Latest,
		Setup: Setup{Setup: "interpreter", Info: device.Info{Driver: "built-in interpreter", Level: device.Executed}},
	}
}

// Options adjusts Targets.
type Options struct {
	// Opinions asks for the second opinions too.
	Opinions bool
	// Requalify sets aside the verdicts that are remembered.
	Requalify bool
}

// Targets starts and qualifies each target's driver in turn.
func Targets(ctx context.Context, targets []lower.Target, options Options) ([]Target, error) {
	var found []Target
	for _, target := range targets {
		table := target.Table()
		entry := Target{
			Name: table.Name, Description: table.Description, Claims: table.Claims, Partial: table.Partial(),
			Setup: probe(ctx, target, table.Execution.Run, options),
		}
		for _, setup := range table.Execution.Opinions {
			// A target that cannot run may still have a tool that compiles it.
			standIn := entry.Level == device.NotRun && entry.Verdict == "" && setup.Runner == lower.NoRunner
			if !options.Opinions && !standIn {
				continue
			}
			opinion := probe(ctx, target, setup, options)
			if standIn {
				entry.Info = opinion.Info
			}
			if options.Opinions {
				entry.Opinions = append(entry.Opinions, opinion)
			}
		}
		found = append(found, entry)
	}
	return found, context.Cause(ctx)
}

func probe(ctx context.Context, target lower.Target, setup lower.Setup, options Options) Setup {
	info, err := device.ProbeWith(ctx, target.Table().Execution, setup, device.Options{Exam: qualify.Exam(target), Requalify: options.Requalify})
	found := Setup{Setup: setup.Name, Info: info}
	if info.Level == device.Emulated {
		found.Emulated = setup.Emulated
	}
	if missing, ok := errors.AsType[*device.UnavailableError](err); ok {
		found.Problem, found.Fix = missing.Problem, missing.Fix
	} else if err != nil {
		found.Problem, found.Fix = err.Error(), "repair or reinstall the driver"
	}
	return found
}
