// Package expand turns syntax trees into a program of plain IR.
//
// It works like a partial evaluator. Constants, unrolled loops, procs and register arrays are
// evaluated away, and what depends on run-time values is left behind as statements. An expression
// may emit statements too (a proc's body, a guarded `&&`); operands to its left are then saved in
// variables first, which keeps the spec's order of evaluation.
//
// Types are tracked only as far as sugar needs them. A fault that survives into the IR is left for
// the validator; one that expansion would erase is reported here, with the same code.
package expand

import (
	"fmt"

	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/spelling"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

const (
	// maxSteps bounds the work that leaves no node behind, such as unrolling an empty loop.
	maxSteps = 3_000_000
	// maxDepth bounds the recursion through expressions, procs and constants together.
	maxDepth = 3 * limit.ExprDepth
)

// Config is what expansion takes from outside the main file.
type Config struct {
	// Defines gives the text of new values for `define` constants.
	Defines map[string]string
	// ReadFile reads an imported file.
	ReadFile func(path string) ([]byte, error)
	// Kernel names the kernel to take in place of what the file runs by itself.
	Kernel string
	// Stale, unless nil, is asked before each expansion, of which a check may take many. If it holds, that fails.
	Stale func() bool
}

type expander struct {
	Config
	loader
	scopes
	nodes
	program ir.Program
	main    *file
	// statesSpec says that the main file has a `spec` line.
	statesSpec bool
	// checking is set by Check, and isLibrary then says that the main file needs no kernel.
	checking, isLibrary bool
	// probing says that only types are wanted, by Probe.
	probing bool
	// apart says that the entry is not the file's kernel, but a test or a func to try.
	apart bool
	// whole says that the program has all the main file's declarations, and not just those that it uses.
	whole bool
	// kernelDecl is the kernel or the test, and kernelFile holds it.
	kernelDecl   *syntax.Kernel
	kernelParams []syntax.Field
	kernelFile   *file
	sizes        [3]lazy
	// scheduler is nil unless the entry is a pipeline.
	scheduler *scheduler
	// buffers holds the declared ones, and then those that sugar adds.
	buffers     []*buffer
	bufferNames map[string]*buffer
	// ops holds the funcs that the program registers.
	ops   []*function
	opIDs map[string]bool
	// structNames are those taken, and strings holds the table of each string.
	structNames map[string]bool
	strings     map[string]*array

	frame *frame
	// out is a stack of statement lists; the innermost is at its end.
	out []ir.Stmt
	// jumped says that the current list has left by a jump, so the rest of it is dead.
	jumped bool
	// accesses counts the expressions that `&&` and `||` must not evaluate in vain.
	accesses int

	errors, warnings ir.ErrorList
	reported, warned map[ir.Pos]bool
	// here is the statement being expanded, and origin the outermost call or unrolled loop around it.
	here, origin ir.Pos
	steps, depth int
}

// abandon unwinds the expansion once a limit is passed. It never leaves the package.
type abandon struct{}

// Result is what expansion finds in a file that has no fault.
type Result struct {
	// Program and Pipeline are both nil for a file that is only meant to be imported or tested.
	Program  *ir.Program
	Pipeline *ir.Pipeline
	Warnings ir.ErrorList
}

// File reads a main file and all that it imports. An error is an ir.ErrorList.
func File(name string, data []byte, config Config) (Result, error) {
	x := &expander{Config: config, loader: loader{trees: map[string]*syntax.File{}}}
	return x.result(name, data, x.mainFile)
}

// result loads the files, and has entry expand the program from the main one.
func (x *expander) result(name string, data []byte, entry func(main *file)) (Result, error) {
	if x.Stale != nil && x.Stale() {
		return Result{}, ir.ErrorList{{Pos: ir.Pos{File: name}, Message: "the text has changed", Fix: "check it again"}}
	}
	idle := idleScopes.Get()
	x.prepare(idle)
	defer func() {
		*idle = x.scopes
		idleScopes.Put(idle)
	}()
	whole := x.run(name, data, entry)
	if whole && (len(x.errors) > 0 || x.checking) {
		x.addValidation()
	}
	if err := x.errors.Err(); err != nil {
		return Result{}, err
	}
	x.settleSpec()
	program := x.program
	result := Result{Program: &program}
	if s := x.scheduler; s != nil {
		s.Schedule, result = &program, Result{Pipeline: &s.Pipeline}
		x.warnOfUnused()
	}
	if x.checking && !x.apart {
		result.Warnings, _ = append(x.warnings, ir.Warnings(&program)...).Err().(ir.ErrorList)
	}
	if x.isLibrary {
		result.Program = nil
	}
	return result, nil
}

func (x *expander) prepare(idle *scopes) {
	x.bufferNames, x.opIDs, x.reported = map[string]*buffer{}, map[string]bool{}, map[ir.Pos]bool{}
	x.scopes = idle.emptied()
}

// stopAtLimit is deferred by what ends quietly when the expansion is abandoned.
func stopAtLimit() {
	if cause := recover(); cause != nil && cause != (abandon{}) {
		panic(cause)
	}
}

// run reports whether it got as far as a whole program.
func (x *expander) run(name string, data []byte, entry func(main *file)) (whole bool) {
	defer stopAtLimit()
	main := x.load(name, data)
	if x.unreadable {
		return false
	}
	entry(main)
	return true
}

// addValidation completes the list of faults, less those that merely follow from one in it.
func (x *expander) addValidation() {
	for _, fault := range ir.Analyze(&x.program).Errors {
		if !x.reported[fault.Pos] && (fault.Code != rule.NoVariable || !mentionsFaulty(fault)) {
			x.errors = append(x.errors, spelling.Reworded(fault))
		}
	}
}

// fail reports a fault in the current frame, and gives the value of an expression that has one.
func (x *expander) fail(at syntax.Pos, code ir.Code, message, fix string) value {
	x.failAt(x.pos(at), code, message, fix)
	return value{at: at}
}

// failAt reports one fault for each place, however often unrolling comes by.
func (x *expander) failAt(at ir.Pos, code ir.Code, message, fix string) {
	x.work(100)
	if x.reported[at] && at.Line != 0 {
		return
	}
	x.reported[at] = true
	x.errors = append(x.errors, &ir.Error{Pos: at, Code: code, Message: message, Fix: fix})
	if len(x.errors) >= syntax.MaxErrors {
		panic(abandon{})
	}
}

// warn notes, once for each place, what is valid but may not mean what it seems to.
func (x *expander) warn(at syntax.Pos, message, fix string) {
	x.work(elementSteps)
	place := x.pos(at)
	if x.frame.file.builtIn || x.warned[place] || len(x.warnings) >= syntax.MaxErrors {
		return
	}
	if x.warned == nil {
		x.warned = map[ir.Pos]bool{}
	}
	x.warned[place] = true
	x.warnings.Add(place, message, fix)
}

// overLimit ends the expansion, and blames the construct that multiplied the code.
func (x *expander) overLimit(code ir.Code, message, fix string) {
	at := x.origin
	if at.Line == 0 {
		at = x.here
	}
	x.errors = append(x.errors, &ir.Error{Pos: at, Code: code, Message: message, Fix: fix})
	panic(abandon{})
}

func (x *expander) work(steps int) {
	if x.steps += steps; x.steps > maxSteps {
		x.overLimit(rule.Nodes, fmt.Sprintf("expanding the program takes more than %d steps", maxSteps),
			"unroll fewer passes, or call procs from a loop")
	}
}

// descend counts a step and a level of recursion; the caller lowers depth again.
func (x *expander) descend() {
	x.work(1)
	if x.depth++; x.depth > maxDepth {
		x.overLimit(rule.Limit, "expressions, constants and procs nest too deeply", "split the expression with variables")
	}
}

// multiplying marks a construct that repeats code, and gives the mark to restore after it.
func (x *expander) multiplying(at syntax.Pos) ir.Pos {
	outer := x.origin
	if outer.Line == 0 {
		x.origin = x.pos(at)
	}
	return outer
}

// suggest words the fix for an unknown name. Only the first faults get a search, to bound the time.
func (x *expander) suggest(wrong string, choices func() []string, otherwise string) string {
	const searches, candidates = 20, 2000
	if len(x.errors) < searches {
		names := choices()
		x.work(len(names))
		return source.SuggestOr(wrong, names[:min(len(names), candidates)], otherwise)
	}
	return otherwise
}
