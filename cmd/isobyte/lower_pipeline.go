package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/host/files"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

// lowerPipeline writes one JSON file with the code of all the parts, or else what there is to read of each.
func (f *lowerFlags) lowerPipeline(command *cobra.Command, p *ir.Pipeline, target lower.Target) error {
	bundle, err := lower.Pipeline(p, target, f.options)
	if err != nil {
		return err
	}
	for i, kernel := range bundle.Kernels {
		f.warnOfLimits(command, p.Kernels[i].Program, target.Table(), kernel.Manifest)
	}
	var outputs []files.Output
	if f.reports() {
		outputs = append(outputs, files.Bytes(files.Standard, eachPart(bundle, report)))
	}
	switch {
	case f.reports() && f.output == files.Standard:
	case f.options.Listing:
		outputs = append(outputs, files.Bytes(f.output, eachPart(bundle, func(r *lower.Result) []byte { return r.Listing })))
	default:
		outputs = append(outputs, jsonFile(f.output, bundle))
	}
	if f.manifest != "" {
		outputs = append(outputs, jsonFile(f.manifest, bundle.WithoutCode()))
	}
	return files.Write(command.Context(), outputs...)
}

// eachPart joins a text for each part, under its name.
func eachPart(bundle *lower.Bundle, textOf func(*lower.Result) []byte) (text []byte) {
	for _, part := range bundle.Parts() {
		text = fmt.Appendf(text, "// ==== %s ====\n%s\n", source.Printable(part.Name), textOf(part.Result))
	}
	return text
}
