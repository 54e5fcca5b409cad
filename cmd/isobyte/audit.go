package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte/certificates"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/evidence/audit"
	"github.com/isobyte/isobyte/internal/host/files"
	"github.com/isobyte/isobyte/internal/launch/programfile"
	"github.com/isobyte/isobyte/ir"
)

type auditFlags struct {
	only                       targetsFlag
	program                    programFlags
	asJSON, asMarkdown, asHTML bool
	diff, strict, long         bool
	match, output              string
	folders                    []string
}

func newAuditCommand() *cobra.Command {
	var f auditFlags
	command := &cobra.Command{
		Use:   "audit [PROG | --diff OLD NEW]",
		Short: "Show what each target claims, and the evidence",
		Long: `Show every variant, typed operator, cast and atomic against every target: its claim, whether it is
native or expanded, its table line, its cases, its certificate and its proof. No kernel is run; the
evidence is that of the certificates built into this binary, where they are of this binary's code.

With a program, show the lowest spec that it needs and the targets that can take it.`,
		Example: `  isobyte audit --match '^Div'
  isobyte audit --html -o audit.html
  isobyte audit --diff 1.0 1.1
  isobyte audit examples/sha256.iso
  isobyte audit --strict --target c,wgsl`,
		Args: f.checkArgs,
		RunE: f.run,
	}
	f.only.add(command)
	f.program.add(command)
	f.program.addKernel(command)
	flags := command.Flags()
	flags.BoolVar(&f.diff, "diff", false, "list what one spec version adds to another, and the targets that lag")
	flags.BoolVar(&f.strict, "strict", false, "exit 1 when a claim has no passing evidence, or a setup only stale evidence")
	flags.StringVar(&f.match, "match", "", "show only the forms whose name matches this `regexp`")
	flags.BoolVar(&f.long, "long", false, "print a line for each form and target (default with one target, or --match)")
	flags.StringArrayVar(&f.folders, "certificates", nil, "also trust the certificates in this `folder`")
	flags.BoolVar(&f.asJSON, "json", false, "print JSON")
	flags.BoolVar(&f.asMarkdown, "markdown", false, "print Markdown")
	flags.BoolVar(&f.asHTML, "html", false, "print one self-contained HTML page")
	flags.StringVarP(&f.output, "output", "o", files.Standard, "write to this `file`")
	command.MarkFlagsMutuallyExclusive("json", "markdown", "html")
	return command
}

func (f *auditFlags) checkArgs(_ *cobra.Command, args []string) error {
	switch {
	case f.diff && len(args) != 2:
		return usagef("--diff takes two spec versions, not %d. Fix: write --diff 1.0 1.1.", len(args))
	case !f.diff && len(args) > 1:
		return usagef("audit takes at most one program, not %d. Fix: name one .iso or .json file.", len(args))
	case len(args) > 0 && (f.asHTML || f.match != ""):
		return usagef("--html and --match are for the whole matrix. Fix: leave them out with a program or --diff.")
	}
	return nil
}

// A report takes seconds, so each view checks its own arguments before it asks for one.
func (f *auditFlags) run(command *cobra.Command, args []string) error {
	switch {
	case f.diff:
		return f.showDiff(command, ir.Version(args[0]), ir.Version(args[1]))
	case len(args) == 1:
		return f.showProgram(command, args[0])
	}
	return f.showForms(command)
}

func (f *auditFlags) showDiff(command *cobra.Command, from, to ir.Version) error {
	if err := audit.CheckVersions(from, to); err != nil {
		return usageError{err}
	}
	report, err := f.report(command.Context())
	if err != nil {
		return err
	}
	diff, err := report.Diff(from, to)
	if err != nil {
		return err
	}
	return f.show(command, diff, diff.Document())
}

func (f *auditFlags) showForms(command *cobra.Command) error {
	pattern, err := regexp.Compile(f.match)
	if err != nil {
		return usagef("--match: %v. Fix: give a regular expression, such as '^Div'.", err)
	}
	report, err := f.report(command.Context())
	if err != nil {
		return err
	}
	report = report.Matching(pattern)
	if report.Empty() {
		return usagef("no form matches %s. Fix: match a name such as Div.U32 or Cast.U32.Bool.", source.Quote(f.match))
	}
	long := f.long
	if !command.Flags().Changed("long") {
		long = len(report.Targets) == 1 || f.match != ""
	}
	if long || f.asHTML || f.asJSON {
		if err := report.NameCases(command.Context()); err != nil {
			return err
		}
	}
	if f.asHTML {
		page, err := report.Page()
		if err != nil {
			return err
		}
		return f.write(command, report, files.Bytes(f.output, page))
	}
	return f.show(command, report, report.Document(long))
}

func (f *auditFlags) report(ctx context.Context) (*audit.Report, error) {
	chosen, err := f.only.chosen()
	if err != nil {
		return nil, err
	}
	all, err := certificates.All()
	if err != nil {
		return nil, err
	}
	for _, folder := range f.folders {
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("%s is no folder. Fix: name one that `isobyte conform --certificate` wrote to", source.Quote(folder))
		}
		more, err := certificates.Load(os.DirFS(folder))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", folder, err)
		}
		all = append(all, more...)
	}
	return audit.New(ctx, chosen, all)
}

func (f *auditFlags) showProgram(command *cobra.Command, path string) error {
	p, err := programfile.Kernel(f.program.load(command.Context(), path))
	if err != nil {
		return err
	}
	report, err := f.report(command.Context())
	if err != nil {
		return err
	}
	needs, err := report.Needs(p)
	if err != nil {
		return err
	}
	// A program that declares too old a spec gets its report, and then its errors.
	return cmp.Or(f.show(command, needs, needs.Document(path)), ir.Validate(p))
}

// finding is a result of the audit. It marshals to JSON.
type finding interface{ Check() error }

func (f *auditFlags) show(command *cobra.Command, found finding, document *audit.Document) error {
	switch {
	case f.asJSON:
		return f.write(command, found, jsonFile(f.output, found))
	case f.asMarkdown:
		return f.write(command, found, files.Bytes(f.output, []byte(document.Markdown())))
	}
	return f.write(command, found, files.Bytes(f.output, []byte(document.Text())))
}

func (f *auditFlags) write(command *cobra.Command, found finding, output files.Output) error {
	if err := files.Write(command.Context(), output); err != nil || !f.strict {
		return err
	}
	return found.Check()
}
