package tables

import (
	"fmt"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// Declarations is one list that the module skeleton makes of the buffers, and then of the body's results.
type Declarations struct {
	Name string
	// Spaces is keyed by Space.Name or by one of kind.Locals. What has no text is left out.
	Spaces map[string]*Template
}

// HasLocals reports whether the list declares any of the body's results.
func (d Declarations) HasLocals() bool {
	return slices.ContainsFunc(kind.Locals, func(local string) bool { return d.Spaces[local] != nil })
}

// DeclarationKeys lists what a list of declarations may have a text for.
func (s *Spec) DeclarationKeys() []string {
	keys := []string{kind.Spilled, kind.Steady, kind.Outlined}
	for _, space := range s.Spaces() {
		keys = append(keys, space.Name)
	}
	return slices.Concat(keys, []string{kind.Parameter}, kind.Locals)
}

func (t *targetLoader) loadDeclarations() {
	for _, file := range t.chain {
		for _, list := range file.Declarations {
			if !slices.ContainsFunc(t.Declarations, func(d Declarations) bool { return d.Name == list.Key }) {
				t.Declarations = append(t.Declarations, Declarations{Name: list.Key, Spaces: t.loadList(list.Value)})
			}
		}
	}
	for _, pass := range t.spec.Requests {
		if pass.Declares != "" && t.runs(pass.Name) && !t.declares(pass.Declares) {
			t.faults.Add(t.top, fmt.Sprintf("the pass `%s` needs a declaration of `%s`", pass.Name, pass.Declares), "add it to a list under `declarations:`")
		}
	}
	for _, space := range t.spec.Spaces() {
		// An offset is all that an array in scratch memory needs, but a table must still be filled.
		placed := t.inScratch(space.Name) && space.Name != constantMemory
		if load := t.Form("Load." + space.Name); load.Bare != nil && !placed && !t.declares(space.Name) {
			t.faults.Add(load.Pos, fmt.Sprintf("nothing declares a buffer of `%s`", space.Name), "add it to a list under `declarations:`")
		}
	}
}

func (t *Target) declares(key string) bool {
	return slices.ContainsFunc(t.Declarations, func(d Declarations) bool { return d.Spaces[key] != nil })
}

func (t *targetLoader) loadList(entries yamlx.Map[yamlx.Text]) map[string]*Template {
	texts := map[string]*Template{}
	for _, entry := range entries {
		for key := range strings.FieldsSeq(entry.Key) {
			if t.oneOf("kind of memory", key, entry.Pos, t.spec.DeclarationKeys()) && texts[key] != nil {
				t.faults.Add(entry.Pos, fmt.Sprintf("`%s` is given twice", key), "keep one of the two")
			}
			if slices.Contains(kind.Locals, key) {
				texts[key] = t.localTemplate(key, entry.Value)
			} else {
				texts[key] = t.template(entry.Value, scope{typed: true, buffer: true, scratch: t.inScratch(key)})
			}
		}
	}
	return texts
}

func (t *targetLoader) localTemplate(key string, text yamlx.Text) *Template {
	template := t.template(text, scope{typed: true, result: true})
	switch {
	case template == nil:
	case t.Format == InstructionFormat:
		t.faults.Add(text.Pos, fmt.Sprintf("instruction lists cannot declare `%s` here", key), "put the instruction in its row, with the section that it belongs to")
	case !template.Has("r"):
		t.faults.Add(text.Pos, fmt.Sprintf("the declaration of `%s` lacks $r", key), "write it like `$type $r;`")
	}
	return template
}

// checkLocalsArePlaced reports a list of results that the skeleton leaves out.
func (t *targetLoader) checkLocalsArePlaced() {
	for _, list := range t.Declarations {
		if list.HasLocals() && !t.Module.holds(func(s Segment) bool { return s.Name == "each" && s.Field == list.Name }) {
			t.faults.Add(t.Module.Pos, fmt.Sprintf("the skeleton lacks ${each.%s}, which declares the body's results", list.Name), "put it on a line of its own before $body")
		}
	}
}
