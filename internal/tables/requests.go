package tables

import (
	"fmt"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// Request is a pass or an option that a target may ask for.
type Request struct {
	Named
	// IsOption marks one that only changes what passes do.
	IsOption bool
	// Requires lists the passes that the target must ask for too.
	Requires []string
	// Serves lists the passes that read an option. With none, it bears on every lowering.
	Serves []string
	// Declares is the key that the pass needs under a target's `declarations:`, or empty.
	Declares string
	// Formerly is a name that released target files use, or empty.
	Formerly string
	// Implied lists the options that the former name asks for too.
	Implied []string
}

type passYAML struct {
	Doc      string       `yaml:"doc,short"`
	Requires []yamlx.Text `yaml:"requires"`
	Declares string       `yaml:"declares"`
	Formerly string       `yaml:"formerly"`
}

type optionYAML struct {
	Doc       string       `yaml:"doc,short"`
	Serves    []yamlx.Text `yaml:"serves"`
	Formerly  string       `yaml:"formerly"`
	ImpliedBy yamlx.Text   `yaml:"implied_by"`
}

// Request gives the pass or option with this name, today's or a former one, or nil.
func (s *Spec) Request(name string) *Request {
	for _, request := range s.Requests {
		if request.Name == name || request.Formerly == name && name != "" {
			return request
		}
	}
	return nil
}

// RequestNames lists today's names of the options, or of the passes.
func (s *Spec) RequestNames(options bool) (names []string) {
	for _, request := range s.Requests {
		if request.IsOption == options {
			names = append(names, request.Name)
		}
	}
	return names
}

func (l *specLoader) loadRequests(file *LoweredFile) {
	passes := func(texts []yamlx.Text) (names []string) {
		for _, text := range texts {
			if file.Passes.Find(text.Value) == nil {
				l.faults.Add(text.Pos, fmt.Sprintf("unknown pass `%s`", text.Value), source.Suggest(text.Value, file.Passes.Keys()))
			}
			names = append(names, text.Value)
		}
		return names
	}
	for _, e := range file.Passes {
		named := Named{Name: e.Key, Doc: e.Value.Doc, Pos: e.Pos}
		l.Requests = append(l.Requests, &Request{Named: named, Requires: passes(e.Value.Requires), Declares: e.Value.Declares, Formerly: e.Value.Formerly})
	}
	for _, e := range file.Options {
		named := Named{Name: e.Key, Doc: e.Value.Doc, Pos: e.Pos}
		l.Requests = append(l.Requests, &Request{Named: named, IsOption: true, Serves: passes(e.Value.Serves), Formerly: e.Value.Formerly})
		l.imply(e.Key, e.Value.ImpliedBy)
	}
}

func (l *specLoader) imply(option string, former yamlx.Text) {
	if !former.Given() {
		return
	}
	pass := l.Request(former.Value)
	if pass == nil || pass.Formerly != former.Value {
		l.faults.Add(former.Pos, fmt.Sprintf("no pass was formerly called `%s`", former.Value), "write a name that stands after `formerly:`")
		return
	}
	pass.Implied = append(pass.Implied, option)
}

// loadRequests reads `passes:` and `options:`. A file that gives passes inherits no options, since
// released files list both there. One with a skeleton or declarations of its own inherits no pass
// that leans on its parent's.
func (t *targetLoader) loadRequests() {
	var passes, options []yamlx.Text
	for _, file := range slices.Backward(t.chain) {
		if file.Passes != nil {
			passes, options = file.Passes, nil
		} else if file.Module.Given() || file.Declarations != nil {
			passes = slices.DeleteFunc(slices.Clone(passes), t.needsDeclaration)
		}
		if file.Options != nil {
			options = file.Options
		}
	}
	for _, text := range passes {
		t.addRequest(text, "pass", t.spec.RequestNames(false))
	}
	for _, text := range options {
		t.addRequest(text, "option", t.spec.RequestNames(true))
	}
	for _, text := range passes {
		t.checkRequirements(text)
	}
	for _, text := range options {
		t.checkOption(text)
	}
}

func (t *targetLoader) needsDeclaration(text yamlx.Text) bool {
	pass := t.spec.Request(text.Value)
	return pass != nil && pass.Declares != ""
}

func (t *targetLoader) addRequest(text yamlx.Text, what string, choices []string) {
	switch request := t.spec.Request(text.Value); {
	case request == nil:
		t.oneOf(what, text.Value, text.Pos, choices)
	case request.IsOption:
		t.Options = append(t.Options, request.Name)
	default:
		t.Passes = append(t.Passes, request.Name)
		if text.Value == request.Formerly {
			t.Options = append(t.Options, request.Implied...)
		}
	}
}

func (t *targetLoader) runs(pass string) bool { return slices.Contains(t.Passes, pass) }

func (t *targetLoader) checkRequirements(text yamlx.Text) {
	pass := t.spec.Request(text.Value)
	if pass == nil {
		return
	}
	for _, required := range pass.Requires {
		if !t.runs(required) {
			t.faults.Add(text.Pos, fmt.Sprintf("the pass `%s` requires `%s`", text.Value, required), fmt.Sprintf("add %s to `passes:`", required))
		}
	}
}

func (t *targetLoader) checkOption(text yamlx.Text) {
	switch option := t.spec.Request(text.Value); {
	case option == nil:
	case !option.IsOption:
		t.faults.Add(text.Pos, fmt.Sprintf("`%s` is a pass, not an option", text.Value), "move it to `passes:`")
	case len(option.Serves) > 0 && !slices.ContainsFunc(option.Serves, t.runs):
		t.faults.Add(text.Pos, fmt.Sprintf("no pass of the target reads the option `%s`", text.Value),
			fmt.Sprintf("remove it, or add %s to `passes:`", strings.Join(option.Serves, " or ")))
	}
}
