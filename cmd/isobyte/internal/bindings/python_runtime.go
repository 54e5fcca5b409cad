package bindings

import (
	"regexp"
	"slices"
	"strings"
)

var (
	pythonLinks    = regexp.MustCompile(`(?m)^from \..*\n`)
	pythonImports  = regexp.MustCompile(`(?m)^(?:import|from) .*\n`)
	pythonImported = regexp.MustCompile(`(\w+)([,\n])`)
	pythonDefined  = regexp.MustCompile(`(?m)^(?:def|class) (\w+)|^(\w[\w, ]*?)(?::.*)? = `)
	// pythonTokens finds comments, strings, attributes and names.
	pythonTokens = regexp.MustCompile(`#.*|(?s:""".*?""")|f?"(?:[^"\\]|\\.)*"|\.?\w+`)
	pythonFields = regexp.MustCompile(`\{.*?\}`)
)

// pythonPublic are the only names that the run-time code takes from the user's.
var pythonPublic = []string{"np", "npt", "CudaArray", "DriverError", "InputError", "UnavailableError"}

// pythonRuntime joins the run-time code. Its other globals get an underscore, with which no user's name
// starts, so a struct may be called Path or Bounds.
func pythonRuntime() string {
	code := join(Files, pythonLinks,
		"python/job.py", "python/arguments.py", "python/cpu.py", "python/plan.py", "python/libcuda.py", "python/gpu.py", "python/call.py")
	imports := strings.Join(slices.Compact(slices.Sorted(slices.Values(pythonImports.FindAllString(code, -1)))), "")
	code = pythonImports.ReplaceAllString(code, "")

	var private []string
	imports = pythonImported.ReplaceAllStringFunc(imports, func(item string) string {
		name, end := item[:len(item)-1], item[len(item)-1:]
		if slices.Contains(pythonPublic, name) {
			return item
		}
		private = append(private, name)
		return name + " as _" + name + end
	})
	for _, found := range pythonDefined.FindAllStringSubmatch(code, -1) {
		for name := range strings.SplitSeq(found[1]+found[2], ", ") {
			if !slices.Contains(pythonPublic, name) {
				private = append(private, name)
			}
		}
	}
	return imports + "\n" + underscored(code, private)
}

func underscored(code string, names []string) string {
	return pythonTokens.ReplaceAllStringFunc(code, func(token string) string {
		switch {
		case strings.HasPrefix(token, `f"`):
			return pythonFields.ReplaceAllStringFunc(token, func(field string) string { return underscored(field, names) })
		case slices.Contains(names, token):
			return "_" + token
		}
		return token
	})
}
