package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte/internal/evidence/proofs"
	"github.com/isobyte/isobyte/internal/evidence/prove"
	"github.com/isobyte/isobyte/internal/host/files"
	"github.com/isobyte/isobyte/spec"
	"github.com/isobyte/isobyte/templates"
)

type proveFlags struct {
	only                                     targetsFlag
	root, writeRecord                        string
	effort                                   uint32
	asJSON, strict, checkModels, checkRecord bool
}

func newProveCommand() *cobra.Command {
	var f proveFlags
	command := &cobra.Command{
		Use:   "prove",
		Short: "Prove the operator and cast rows for all operands, with z3",
		Long: `Prove that the spec agrees with itself, and that each target's operator and cast rows compute the
spec's meaning for all operands and reach nothing that the target's language leaves undefined.

  proven    holds for all operands, given the model of the target's language
  unproven  has a construct with no model, or was too hard for z3
  failed    is wrong for the operands that are shown, which makes the exit status 1

The tables are those built into this binary, unless --root names a checkout.`,
		Example: "  isobyte prove\n  isobyte prove --root . --target ptx\n  isobyte prove --check-models",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return f.run(command) },
	}
	f.only.add(command)
	flags := command.Flags()
	flags.StringVar(&f.root, "root", "", "read spec/ and templates/ from this `folder`")
	flags.BoolVar(&f.asJSON, "json", false, "print JSON")
	flags.BoolVar(&f.strict, "strict", false, "fail also when something is unproven")
	flags.Uint32Var(&f.effort, "effort", prove.DefaultEffort, "the most `steps` that z3 may spend on a query; above the default it also tries hard float claims")
	flags.BoolVar(&f.checkModels, "check-models", false, "in place of proving, run each modelled operation on its driver; needs no z3")
	flags.BoolVar(&f.checkRecord, "check-record", false, "fail unless the audit's built-in record agrees with this run")
	flags.StringVar(&f.writeRecord, "write-record", "", "write the audit's record to this `file`")
	return command
}

func (f *proveFlags) run(command *cobra.Command) error {
	switch {
	case f.effort == 0:
		return usagef("--effort is 0. Fix: give at least 1")
	case f.writeRecord != "" && f.only.named():
		return usagef("a record holds every target. Fix: leave out --target or --write-record")
	case f.checkModels && (f.strict || f.checkRecord || f.writeRecord != ""):
		return usagef("--check-models proves nothing. Fix: leave out --strict, --check-record and --write-record")
	}
	specFiles, templateFiles := fs.FS(spec.Files), fs.FS(templates.Files)
	if f.root != "" {
		specFiles, templateFiles = os.DirFS(filepath.Join(f.root, "spec")), os.DirFS(filepath.Join(f.root, "templates"))
		if _, err := fs.Stat(specFiles, "lowered.yaml"); err != nil {
			return fmt.Errorf("%q holds no spec/lowered.yaml. Fix: give --root a checkout of isobyte", f.root)
		}
	}
	loaded, err := prove.Load(specFiles, templateFiles)
	if err != nil {
		return err
	}
	if f.checkModels {
		return f.probeModels(command, loaded)
	}
	return f.prove(command, loaded)
}

func (f *proveFlags) prove(command *cobra.Command, loaded *prove.Tables) error {
	var known []string
	for _, target := range loaded.Targets {
		known = append(known, target.Name)
	}
	for _, name := range f.only.names {
		if err := checkTargetName(name, known); err != nil {
			return err
		}
	}
	update, clear := progress("proving")
	report, err := prove.Run(command.Context(), loaded, prove.Options{Targets: f.only.names, Effort: f.effort, Progress: update})
	if clear(); err != nil {
		return err
	}
	if f.asJSON {
		err = printJSON(command, report)
	} else {
		err = printText(command, report.Text())
	}
	if err != nil {
		return err
	}
	if report.Count(prove.Failed) > 0 || f.strict && report.Count(prove.Unproven) > 0 {
		return errReported
	}
	return f.keepRecord(command, loaded.Record(report))
}

func (f *proveFlags) keepRecord(command *cobra.Command, record *proofs.Record) error {
	if stale := proofs.Embedded().Differences(record); f.checkRecord && len(stale) > 0 {
		return fmt.Errorf("the record of proofs is out of date for %s. Fix: run `make proofs` and commit the result", strings.Join(stale, ", "))
	}
	if f.writeRecord == "" {
		return nil
	}
	return files.Write(command.Context(), jsonFile(f.writeRecord, record))
}
