package tables

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

var (
	// helperMark is the line that starts a helper. In edition 1 its comment sign can only be //.
	helperMark  = regexp.MustCompile(`^(//|;+|#|--) helper (\w+)\s*$`)
	commentLine = regexp.MustCompile(`^\s*(//|;|#\s|--|$)`)
)

// loadHelpers reads the helpers and the support files. A helper replaces an inherited one of its name.
func (t *targetLoader) loadHelpers() {
	t.Files = map[string]string{}
	for _, file := range slices.Backward(t.chain) {
		for _, name := range file.Files {
			text, _ := t.readTemplate(name)
			t.Files[path.Base(name.Value)] = text.Value
		}
		for _, name := range file.Helpers {
			if text, ok := t.readTemplate(name); ok {
				t.splitHelpers(file, text)
			}
		}
	}
	for _, helper := range t.Helpers {
		helper.Text = strings.Trim(helper.Text, "\n") + "\n"
	}
}

// splitHelpers reads a helpers file that a target file names. Only comments may stand before its first mark.
func (t *targetLoader) splitHelpers(file *TargetFile, text yamlx.Text) {
	const fix = "start each helper with a line like `// helper iso_name`"
	var helper *Helper
	var stray source.Pos
	pos := text.Pos
	for line := range strings.Lines(text.Value) {
		switch mark := helperMark.FindStringSubmatch(line); {
		case mark != nil && (mark[1] == "//" || file.Edition >= 2):
			helper = t.addHelper(mark[2], pos)
		case helper != nil:
			helper.Text += line
		case stray.Line == 0 && !commentLine.MatchString(line):
			stray = pos
		}
		pos.Line++
	}
	if helper == nil {
		t.strictly(file).Add(text.Pos, "the helpers file has no marker, so none of it would be emitted", fix)
	} else if stray.Line != 0 {
		t.strictly(file).Add(stray, "this stands before the first marker, so it would never be emitted", fix)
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
