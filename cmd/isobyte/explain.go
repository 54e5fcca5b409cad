package main

import (
	"fmt"

	"github.com/isobyte/isobyte/lower"
)

// checkExplain refuses --explain where the passes would have nothing to say.
func (f *lowerFlags) checkExplain(table *lower.Table) error {
	switch {
	case !f.options.Explain || lower.Vectorizes(table, f.options):
		return nil
	case f.options.NoOptimize && lower.Vectorizes(table, lower.Options{}):
		return usagef("--explain has nothing to say with --no-optimize, which vectorizes no loop. Fix: leave one of them out.")
	}
	return usagef("--explain tells of the loops that isobyte vectorizes, and it does not do that for %s. Fix: use --target c.", table.Name)
}

// reports says that standard output is for what report gives, and not for the code.
func (f *lowerFlags) reports() bool { return f.options.DumpAfter != "" || f.options.Explain }

func report(result *lower.Result) []byte {
	return append(formatDumps(result.Dumps), formatRemarks(result.Remarks)...)
}

func formatRemarks(remarks []lower.Remark) (text []byte) {
	for _, remark := range remarks {
		subject, how := "the code outside loops", remark.Text
		if remark.Loop {
			subject = "this loop"
		}
		if remark.Scalar {
			how = "stays scalar: " + how
		}
		text = fmt.Appendf(text, "%s: %s %s.\n", remark.Pos, subject, how)
	}
	return text
}
