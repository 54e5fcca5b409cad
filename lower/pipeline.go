package lower

import (
	"fmt"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/compiler/passes"
	"github.com/isobyte/isobyte/internal/generated/request"
	"github.com/isobyte/isobyte/internal/lir"
	"github.com/isobyte/isobyte/internal/lir/lirtext"
)

// AllStages asks Options.DumpAfter for every stage.
const AllStages = "all"

// flattenStage is the stage that makes the lowered form.
const flattenStage = "flatten"

// Dump is the lowered form after one stage. Its text is for reading, and may change in any release.
type Dump struct{ Stage, Text string }

// Stages names what runs for a target, in order: the flattening, and then each pass.
func Stages(table *Table, options Options) []string {
	stages := []string{flattenStage}
	for _, pass := range passes.Plan(passOptions(table, options)) {
		stages = append(stages, string(pass.Name))
	}
	return stages
}

// CheckStage reports a DumpAfter that names no stage of a target.
func CheckStage(table *Table, options Options) error {
	if options.DumpAfter == "" || options.DumpAfter == AllStages {
		return nil
	}
	stages := Stages(table, options)
	if slices.Contains(stages, options.DumpAfter) {
		return nil
	}
	return fmt.Errorf("this lowering to %s has no pass %q. Fix: name %s, or one of %s", table.Name, options.DumpAfter, AllStages, strings.Join(stages, ", "))
}

func passOptions(table *Table, options Options) *passes.Options {
	asked := &passes.Options{Nesting: table.Nesting, Reserved: table.Reserved, Optimize: !options.NoOptimize, Numbered: table.Binary && table.Bytecode == nil}
	if options.Entry != "" {
		asked.Reserved = append(slices.Clone(table.Reserved), options.Entry)
	}
	for _, name := range slices.Concat(table.Passes, table.Options) {
		asked.Requested = append(asked.Requested, request.Current(name)...)
	}
	return asked
}

// runPasses prepares a flattened kernel for its target's rows. It stops once the kernel has failed.
func runPasses(k *lir.Kernel, table *Table, options Options) (dumps []Dump, err error) {
	asked := passOptions(table, options)
	plan := passes.Plan(asked)
	stage := flattenStage
	for done := 0; !k.Failed(); done++ {
		if options.DumpAfter == stage || options.DumpAfter == AllStages {
			dumps = append(dumps, Dump{Stage: stage, Text: lirtext.Print(&k.Code)})
		}
		if options.Verify {
			if fault := passes.Verify(k, asked, plan[:done]); fault != nil {
				return nil, brokenBy(stage, k, fault)
			}
		}
		if done == len(plan) {
			break
		}
		plan[done].Run(k, asked)
		stage = string(plan[done].Name)
	}
	return dumps, nil
}

func brokenBy(stage string, k *lir.Kernel, fault *lir.Fault) error {
	text, line := lirtext.Locate(&k.Code, fault.At)
	instruction := strings.TrimSpace(strings.Split(text, "\n")[line-1])
	return fmt.Errorf("isobyte has a fault: after %s, at `%s`: %s. Fix: report it with the program; `lower --dump-after %s` shows the code",
		stage, instruction, fault.Problem, stage)
}
