package bindings

import (
	"regexp"
	"slices"
	"strings"
)

var (
	pythonLinks   = regexp.MustCompile(`(?m)^from \..*\n`)
	pythonImports = regexp.MustCompile(`(?m)^(?:import|from) .*\n`)
)

// pythonPublic are the only names that the run-time code takes from the user's. Its others start with an underscore.
var pythonPublic = []string{"np", "npt", "CudaArray", "DriverError", "InputError", "UnavailableError"}

// pythonRuntime joins the run-time code, with each import once at its top.
func pythonRuntime() string {
	code := join(Files, pythonLinks,
		"python/job.py", "python/arguments.py", "python/cpu.py", "python/plan.py", "python/libcuda.py", "python/gpu.py", "python/call.py")
	imports := slices.Compact(slices.Sorted(slices.Values(pythonImports.FindAllString(code, -1))))
	return strings.Join(imports, "") + "\n" + pythonImports.ReplaceAllString(code, "")
}
