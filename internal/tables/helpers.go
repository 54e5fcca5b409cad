package tables

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
)

// helperMark is the line that starts a helper in a helpers file.
var helperMark = regexp.MustCompile(`^// helper (\w+)\s*$`)

// loadHelpers reads the helpers and the support files. A helper replaces an inherited one of its name.
func (t *targetLoader) loadHelpers() {
	t.Files = map[string]string{}
	for _, file := range slices.Backward(t.chain) {
		for _, name := range file.Files {
			text, _ := t.readTemplate(name)
			t.Files[path.Base(name.Value)] = text.Value
		}
		for _, name := range file.Helpers {
			text, _ := t.readTemplate(name)
			helper, pos := &Helper{}, text.Pos
			for line := range strings.Lines(text.Value) {
				if mark := helperMark.FindStringSubmatch(line); mark != nil {
					helper = t.addHelper(mark[1], pos)
				} else {
					helper.Text += line
				}
				pos.Line++
			}
		}
	}
	for _, helper := range t.Helpers {
		helper.Text = strings.Trim(helper.Text, "\n") + "\n"
	}
}

func (t *targetLoader) addHelper(name string, pos source.Pos) *Helper {
	for _, helper := range t.Helpers {
		if helper.Name == name {
			if helper.Pos.File == pos.File {
				t.faults.Add(pos, fmt.Sprintf("duplicate helper `%s`", name), "keep one of the two")
			}
			*helper = Helper{Name: name, Pos: pos}
			return helper
		}
	}
	t.Helpers = append(t.Helpers, &Helper{Name: name, Pos: pos})
	return t.Helpers[len(t.Helpers)-1]
}

var identifier = regexp.MustCompile(`\w+`)

// HelpersOf gives the helpers that a text names, directly or through other helpers, in their order.
func (t *Target) HelpersOf(text string) []*Helper {
	named := map[string]bool{}
	for work := []string{text}; len(work) > 0; work = work[1:] {
		for _, word := range identifier.FindAllString(work[0], -1) {
			if i := slices.IndexFunc(t.Helpers, func(h *Helper) bool { return h.Name == word }); i >= 0 && !named[word] {
				named[word], work = true, append(work, t.Helpers[i].Text)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(t.Helpers), func(h *Helper) bool { return !named[h.Name] })
}

// usesHelpers is false for a target that only inherits helpers, and overrides each row that names one.
func (t *Target) usesHelpers() bool {
	texts := t.Module.String()
	for _, f := range t.Texts() {
		texts += " " + f.Emit.String() + " " + f.Bare.String()
	}
	return len(t.HelpersOf(texts)) > 0
}
