package expand

import (
	"errors"
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// maxSuiteSteps bounds the work for all the tests together, as maxSteps does for each.
const maxSuiteSteps = 10 * maxSteps

// Test is one `test` block, as a program of its own.
type Test struct {
	Name    string
	At      ir.Pos
	Program *ir.Program
}

// suite expands one main file many times: for its kernel, and then for each thing that the kernel leaves out.
type suite struct {
	Config
	name string
	data []byte
	// trees holds each file once it is parsed.
	trees map[string]*syntax.File
	// files are those of the first expansion. Every later one loads the same, in the same order.
	files            []*file
	steps            int
	errors, warnings ir.ErrorList
	seen             map[ir.Error]bool
	// used holds the places of the buffers that tests and other kernels use.
	used map[ir.Pos]bool
}

// Check also validates and warns, covers the main file's tests, and takes a file without a kernel
// that holds tests or is meant to be imported.
func Check(name string, data []byte, config Config) (Result, error) {
	s := &suite{Config: config, name: name, data: data}
	result, err := s.start()
	if err != nil {
		return Result{}, err
	}
	for _, test := range s.tests(0) {
		s.noteUse(test.Program)
	}
	if err := s.errors.Err(); err != nil {
		return Result{}, err
	}
	// The one warning that stands at a buffer is that it is unused.
	result.Warnings = slices.DeleteFunc(result.Warnings, func(w *ir.Error) bool { return s.used[w.Pos] })
	result.Warnings, _ = append(result.Warnings, s.warnings...).Err().(ir.ErrorList)
	return result, nil
}

// Tests checks a main file, and gives its tests and then those of the files that it imports.
func Tests(name string, data []byte, config Config) (tests []Test, err error) {
	s := &suite{Config: config, name: name, data: data}
	if _, err := s.start(); err != nil {
		return nil, err
	}
	for i, f := range s.files {
		if !f.builtIn {
			tests = append(tests, s.tests(i)...)
		}
	}
	if err := s.errors.Err(); err != nil {
		return nil, err
	}
	return tests, nil
}

func (s *suite) expander() *expander {
	return &expander{Config: s.Config, checking: true, loader: loader{trees: s.trees}}
}

// start checks what the file runs, and then what that leaves out: declarations, kernels that can run
// alone, and funcs that are no ops.
func (s *suite) start() (Result, error) {
	s.trees, s.seen, s.used = map[string]*syntax.File{}, map[ir.Error]bool{}, map[ir.Pos]bool{}
	x := s.expander()
	result, err := x.result(s.name, s.data, x.mainFile)
	if err != nil {
		return Result{}, err
	}
	s.files = x.order
	if x.isLibrary && slices.ContainsFunc(x.main.Decls, isKernel) {
		// Each kernel says for itself what is unused.
		result.Warnings = nil
	}
	if !x.whole {
		s.again(x.program.At, func(x *expander, main *file) {
			x.header(main)
			x.isLibrary = true
			x.wholeFile(nil)
		})
	}
	for _, decl := range x.main.Decls {
		decl, isFunc := decl.(*syntax.Func)
		if !isFunc {
			continue
		}
		switch f, at := x.main.functions[decl.Name.Text], x.main.pos(decl.Pos); {
		case f.inlined || !f.runsAlone():
		case f.Role == syntax.NamedKernel:
			alone := s.again(at, func(x *expander, main *file) {
				x.header(main)
				x.loneKernel(main.functions[decl.Name.Text])
			})
			s.warnings = append(s.warnings, alone.Warnings...)
			s.noteUse(alone.Program)
		case !f.Proc && !f.isOp():
			s.apart(at, func(x *expander, main *file) { x.tryFunc(main.functions[decl.Name.Text]) })
		}
	}
	return result, nil
}

// noteUse marks the buffers of a program, which may be nil, as used.
func (s *suite) noteUse(p *ir.Program) {
	if p != nil {
		for _, b := range p.Buffers {
			s.used[b.At] = true
		}
	}
}

// apart expands an entry that has no host, and only those of the main file's buffers that it turns out to use.
func (s *suite) apart(at ir.Pos, entry func(x *expander, main *file)) *ir.Program {
	return s.again(at, func(x *expander, main *file) {
		x.frame, x.main, x.apart = &frame{file: main}, main, true
		x.program = emptyProgram(main)
		x.listBuffers(main)
		entry(x, main)
		x.finish()
	}).Program
}

// again expands another entry among the same files. It gives nothing after a fault.
func (s *suite) again(at ir.Pos, entry func(x *expander, main *file)) Result {
	if s.steps > maxSuiteSteps || len(s.errors) >= syntax.MaxErrors {
		return Result{}
	}
	x := s.expander()
	result, err := x.result(s.name, s.data, func(main *file) { entry(x, main) })
	faults, _ := errors.AsType[ir.ErrorList](err)
	for _, fault := range faults {
		if !s.seen[*fault] {
			s.seen[*fault], s.errors = true, append(s.errors, fault)
		}
	}
	s.steps += x.steps
	for _, f := range s.files {
		s.steps += len(f.Decls)
	}
	if s.steps > maxSuiteSteps {
		s.errors = append(s.errors, &ir.Error{Pos: at, Code: rule.Nodes,
			Message: fmt.Sprintf("expanding the tests takes more than %d steps in all", maxSuiteSteps), Fix: "spread them over files that do not import each other"})
	}
	return result
}

// tests expands those of one file.
func (s *suite) tests(fileIndex int) (tests []Test) {
	f, lines := s.files[fileIndex], map[string]int32{}
	for _, decl := range f.Decls {
		decl, isTest := decl.(*syntax.Test)
		if !isTest {
			continue
		}
		at := f.pos(decl.Pos)
		if line, repeated := lines[decl.Name]; repeated {
			s.errors.Add(at, fmt.Sprintf("the test %s is already declared on line %d", source.Quote(decl.Name), line), "rename one")
			continue
		}
		lines[decl.Name] = decl.Line
		if program := s.apart(at, func(x *expander, _ *file) { x.test(x.order[fileIndex], decl) }); program != nil {
			tests = append(tests, Test{Name: decl.Name, At: at, Program: program})
		}
	}
	return tests
}

func (x *expander) test(in *file, decl *syntax.Test) {
	x.frame = &frame{file: in}
	x.kernelDecl, x.kernelFile = &decl.Kernel, in
	x.kernel(&decl.Kernel)
}

// tryFunc expands a func that nothing calls. A caller could give it constants, so nothing that rests
// on a single value or on an open length is judged.
func (x *expander) tryFunc(f *function) {
	x.isLibrary = true
	args := make([]value, len(f.Params))
	for i, param := range f.Params {
		if s := x.shapeOf(param.Type); s.composite() && s.parts() != anyLength {
			args[i] = x.zeroOf(s, param.Type.Pos)
		}
	}
	for _, result := range x.inline(f, args, generics{}, f.Pos) {
		x.drop(result)
	}
}
