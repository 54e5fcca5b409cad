package tables

import (
	"fmt"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// ScratchKinds lists the kinds of memory that a target may keep in its scratch block.
var ScratchKinds = []string{constantMemory, workgroupMemory, privateMemory}

const (
	constantMemory  = "Constant"
	workgroupMemory = "Workgroup"
	privateMemory   = "Private"
)

// otherMemory gives the kind of memory of the rows and declarations whose names do not say it.
var otherMemory = map[string]string{
	"UniformLoad": workgroupMemory, "LoadSpilled": constantMemory, kind.Spilled: constantMemory, kind.Steady: constantMemory,
}

func (t *targetLoader) loadScratch() {
	var given []yamlx.Text
	for _, file := range slices.Backward(t.chain) {
		if file.Scratch != nil {
			given = file.Scratch
		}
	}
	for _, text := range given {
		if slices.Contains(t.Scratch, text.Value) {
			t.faults.Add(text.Pos, fmt.Sprintf("`%s` is given twice", text.Value), "keep one of the two")
		} else if t.oneOf("kind of scratch memory", text.Value, text.Pos, ScratchKinds) {
			t.Scratch = append(t.Scratch, text.Value)
		}
	}
	// While invocations run side by side, each needs private arrays of its own.
	if t.inScratch(privateMemory) && t.inScratch(workgroupMemory) && !t.dissolves(t.spec.Form("Barrier").Row.Shape) {
		t.faults.Add(given[0].Pos, "one block cannot hold both a workgroup's memory and one invocation's", "remove Private or Workgroup, or add invocation-loops to `passes:`")
	}
}

// inScratch reports whether the block holds the memory that a space, a key of declarations or an atomic's variant names.
func (t *Target) inScratch(space string) bool {
	access, _, _ := strings.Cut(strings.TrimPrefix(space, "Atomic"), ".")
	if other, ok := otherMemory[space]; ok {
		access = other
	}
	return slices.Contains(t.Scratch, access)
}

// touchesScratch reports whether a form's buffer lies in the block.
func (t *Target) touchesScratch(f *Form) bool {
	return t.inScratch(f.Variant) || t.inScratch(f.Row.Name)
}
