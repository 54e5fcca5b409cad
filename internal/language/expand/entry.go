package expand

import (
	"slices"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// entry is what a main file runs. At most one field is set.
type entry struct {
	kernel   *syntax.Kernel
	named    *function
	pipeline *syntax.Pipeline
}

// findEntry takes the kernel that was asked for, or else the kernel or the pipeline without a name, or
// else the only kernel.
func (x *expander) findEntry(main *file) (found entry) {
	var names []string
	for _, decl := range main.Decls {
		switch decl := decl.(type) {
		case *syntax.Kernel:
			x.keepFirst(&found, entry{kernel: decl}, decl.Pos, "kernel")
		case *syntax.Pipeline:
			x.keepFirst(&found, entry{pipeline: decl}, decl.Pos, "pipeline")
		case *syntax.Func:
			if isKernel(decl) {
				names = append(names, decl.Name.Text)
			}
		}
	}
	importable := len(main.Decls) > 0 && !slices.ContainsFunc(main.Decls, mainOnly)
	switch whole := (ir.Pos{File: main.Name}); {
	case x.Kernel != "" && slices.Contains(names, x.Kernel):
		return entry{named: main.functions[x.Kernel]}
	case x.Kernel != "":
		x.failAt(whole, rule.None, "the file has no kernel named "+source.Quote(x.Kernel), source.SuggestOr(x.Kernel, names, "leave the name out"))
		return entry{}
	case found != entry{}:
	case len(names) == 1 && (!x.checking || main.functions[names[0]].runsAlone()):
		found.named = main.functions[names[0]]
	case x.checking && (importable || len(names) > 0 || slices.ContainsFunc(main.Decls, isTest)):
		x.isLibrary = true
	case len(names) > 1:
		x.failAt(whole, rule.None, "the file has several kernels, and no pipeline of its own to run them",
			"add `pipeline { ... }`, or pick one, as in `--kernel "+source.Printable(names[0])+"`")
	default:
		x.failAt(whole, rule.None, "the file has no kernel", "add `kernel workgroup_size(64) { ... }`")
	}
	return found
}

func (x *expander) keepFirst(kept *entry, met entry, at syntax.Pos, word string) {
	switch {
	case *kept == entry{}:
		*kept = met
	case (kept.kernel != nil) == (met.kernel != nil):
		x.fail(at, rule.None, "the file has a second "+word, "give it a name, as in `"+word+" second`")
	default:
		x.fail(at, rule.None, "the file has both a kernel and a pipeline without a name", "name the kernel, as in `kernel first workgroup_size(64)`, and let the pipeline run it")
	}
}

func isTest(decl syntax.Decl) bool {
	_, found := decl.(*syntax.Test)
	return found
}

func isKernel(decl syntax.Decl) bool {
	f, isFunc := decl.(*syntax.Func)
	return isFunc && f.Role == syntax.NamedKernel
}
