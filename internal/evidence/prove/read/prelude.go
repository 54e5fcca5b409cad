package read

import (
	"regexp"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/evidence/prove/model"
)

// prelude is what a target's skeleton and helpers declare, by name. Each declaration is kept as
// tokens and read only when a row reaches it.
type prelude struct {
	functions map[string][][]string
	types     map[string][]string
	// opaque holds macros, and names whose declaration depends on the preprocessor.
	opaque map[string]bool
}

var directive = regexp.MustCompile(`^#\s*(\w+)\s*(\w*)`)

func (r *Reader) declarations() *prelude {
	if r.prelude == nil {
		p := &prelude{functions: map[string][][]string{}, types: map[string][]string{}, opaque: map[string]bool{}}
		var helpers strings.Builder
		for _, helper := range r.Target.Helpers {
			helpers.WriteString(helper.Text)
		}
		module := strings.NewReplacer("${helpers}", helpers.String(), "$helpers", helpers.String()).Replace(r.Target.Module.Text)
		p.scan(tokenize(wholeLines.ReplaceAllString(module, ""), r.Model.Syntax), r.Model.Syntax)
		r.prelude = p
	}
	return r.prelude
}

// wholeLines matches the placeholders of a skeleton that stand for lists of declarations, or for preambles.
var wholeLines = regexp.MustCompile(`\$\{each\.\w+\}|\$preambles`)

// scan splits the top level into declarations, each of which ends in a semicolon or a block.
func (p *prelude) scan(tokens []string, syntax model.Syntax) {
	var declaration []string
	conditions := 0
	for c := (cursor{tokens: tokens}); c.peek() != ""; {
		group := c.group()
		for _, token := range group {
			conditions += p.noteDirective(token)
		}
		if group[0][0] != '#' {
			declaration = append(declaration, group...)
		}
		if group[0] == ";" || group[0] == "{" && declaration[0] != "typedef" {
			if name := p.add(declaration, syntax); conditions > 0 {
				p.opaque[name] = true
			}
			declaration = nil
		}
	}
}

// noteDirective gives the change that a token makes to the nesting of #if.
func (p *prelude) noteDirective(token string) int {
	switch parts := directive.FindStringSubmatch(token); {
	case parts == nil:
	case parts[1] == "define":
		p.opaque[parts[2]] = true
	case strings.HasPrefix(parts[1], "if"):
		return 1
	case parts[1] == "endif":
		return -1
	}
	return 0
}

// add files a declaration of a function or type, and gives its name.
func (p *prelude) add(d []string, syntax model.Syntax) (name string) {
	switch last := len(d) - 1; {
	case len(d) < 4:
	case d[0] == "typedef":
		name = d[last-1]
		p.types[name] = d[1 : last-1]
	case slices.Contains([]string{"type", "alias", "using"}, d[0]) && d[1] == "(":
		p.scan(grouped(d[0], d[2:last-1]), syntax)
	case slices.Contains([]string{"type", "alias", "using"}, d[0]):
		name = d[1]
		p.types[name] = slices.DeleteFunc(slices.Clone(d[2:last]), func(token string) bool { return token == "=" })
	case d[last] == "}":
		name = functionName(d, syntax)
		p.functions[name] = append(p.functions[name], d)
	}
	return name
}

// grouped writes out the declarations of one of Go's groups.
func grouped(keyword string, tokens []string) []string {
	all := []string{keyword}
	for _, token := range tokens {
		if all = append(all, token); token == ";" {
			all = append(all, keyword)
		}
	}
	return all
}

func functionName(d []string, syntax model.Syntax) string {
	if syntax != model.C {
		return d[slices.IndexFunc(d, func(token string) bool { return token == "fn" || token == "func" })+1]
	}
	for c := (cursor{tokens: d}); c.peek() != "" && c.peek() != "{"; {
		if name := c.group()[0]; c.peek() == "(" && !slices.Contains(attributes, name) {
			return name
		}
	}
	return ""
}
