package lir

import (
	"fmt"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/catalog"
)

// Kernel is a program on its way to one target. Passes change the Code, read the Target, and
// report through the other two.
type Kernel struct {
	Code
	Target
	Coverage
	Failure
}

// Expansion builds a form from others. It gives one result, or a cast's words.
type Expansion func(b *Builder, args []*Instr) []*Instr

// Target is which forms a target can spell, and how the others are built.
type Target struct {
	// Rows is what the target says of each form.
	Rows []catalog.Row
	// Expansions gives a form's expansion, or nil.
	Expansions func(form.ID) Expansion
	// Postponed forms stay whole, though the target lacks them, until a pass has seen them.
	Postponed []form.ID
}

// Supports reports whether the target provides a form in any way.
func (t *Target) Supports(id form.ID) bool {
	return t.Rows[id].Support != kind.Unsupported && t.Rows[id].Support != kind.Unclaimed
}

// Native reports whether the target has text for a form.
func (t *Target) Native(id form.ID) bool { return t.Rows[id].Support == kind.Native }

// Split reports whether the target lacks Wide registers.
func (t *Target) Split() bool { return !t.Native(form.LitU64) }

// Coverage is the set of texts that a lowering emitted, and of the other forms that it handled.
type Coverage struct {
	whole, bare [form.Count]bool
}

// Cover adds a use to the set.
func (c *Coverage) Cover(use catalog.Use) {
	if use.Bare {
		c.bare[use.Form] = true
	} else {
		c.whole[use.Form] = true
	}
}

// Covers reports whether a use is in the set.
func (c *Coverage) Covers(use catalog.Use) bool {
	if use.Bare {
		return c.bare[use.Form]
	}
	return c.whole[use.Form]
}

// Uses lists what the kernel covers, in the order of the forms.
func (k *Kernel) Uses() (uses []catalog.Use) {
	for id := range form.Count {
		if k.whole[id] {
			uses = append(uses, catalog.Use{Form: id, Features: k.Rows[id].Features})
		}
		if k.bare[id] {
			uses = append(uses, catalog.Use{Form: id, Bare: true, Features: k.Rows[id].Features})
		}
	}
	return uses
}

// Failure is why a lowering cannot finish. The pass that notes one still runs to its end.
type Failure struct {
	// Rejected is the first form that was needed and that the target lacks.
	Rejected form.ID
	// Excess says of what the kernel has more than can be lowered, as in "100 ids".
	Excess string
}

// Reject notes that the target lacks a form.
func (f *Failure) Reject(id form.ID) {
	if f.Rejected == form.None {
		f.Rejected = id
	}
}

// Exceed notes that the kernel has more than the most of something.
func (f *Failure) Exceed(most int, things string) { f.Excess = fmt.Sprint(most, " ", things) }

// Failed reports whether either has been noted.
func (f *Failure) Failed() bool { return f.Rejected != form.None || f.Excess != "" }
