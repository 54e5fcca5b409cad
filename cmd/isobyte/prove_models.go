package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/internal/evidence/prove"
	"github.com/isobyte/isobyte/internal/evidence/prove/probe"
	"github.com/isobyte/isobyte/lower"
)

func (f *proveFlags) probeModels(command *cobra.Command, loaded *prove.Tables) error {
	chosen, err := f.only.chosen()
	if err != nil {
		return err
	}
	var reports []*probe.Report
	for _, target := range chosen {
		report, err := f.probeModel(command, loaded, target)
		if err != nil {
			return err
		}
		if reports = append(reports, report); !f.asJSON {
			if err := printText(command, report.Text()); err != nil {
				return err
			}
		}
	}
	if f.asJSON {
		if err := printJSON(command, reports); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(reports, func(r *probe.Report) bool { return len(r.Mismatches) > 0 }) {
		return errReported
	}
	return nil
}

func (f *proveFlags) probeModel(command *cobra.Command, loaded *prove.Tables, target lower.Target) (*probe.Report, error) {
	name := target.Table().Name
	reader, why := loaded.Reader(name)
	if reader == nil {
		return &probe.Report{Target: name, Skipped: why}, nil
	}
	report, err := probe.Run(command.Context(), target, reader)
	if is[*device.UnavailableError](err) && !f.only.named() {
		return &probe.Report{Target: name, Model: reader.Model.Name, Skipped: err.Error()}, nil
	}
	return report, err
}
