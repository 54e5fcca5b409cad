package expand

import (
	"errors"
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text/internal/syntax"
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
	files  []*file
	steps  int
	errors ir.ErrorList
	seen   map[ir.Error]bool
}

// Check also validates and warns, covers the main file's tests, and takes a file without a kernel
// that holds tests or is meant to be imported.
func Check(name string, data []byte, config Config) (Result, error) {
	s := &suite{Config: config, name: name, data: data}
	result, err := s.start()
	if err != nil {
		return Result{}, err
	}
	used := map[ir.Pos]bool{}
	for _, test := range s.tests(0) {
		for _, b := range test.Program.Buffers {
			used[b.At] = true
		}
	}
	if err := s.errors.Err(); err != nil {
		return Result{}, err
	}
	// The one warning that stands at a buffer is that it is unused.
	result.Warnings = slices.DeleteFunc(result.Warnings, func(w *ir.Error) bool { return used[w.Pos] })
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

// start checks the kernel, and the main file's funcs that are no ops and that it never calls.
func (s *suite) start() (Result, error) {
	s.trees, s.seen = map[string]*syntax.File{}, map[ir.Error]bool{}
	x := s.expander()
	result, err := x.result(s.name, s.data, x.mainFile)
	if err != nil {
		return Result{}, err
	}
	s.files = x.order
	for _, decl := range x.main.Decls {
		if decl, isFunc := decl.(*syntax.Func); isFunc && !decl.Proc {
			if f := x.main.functions[decl.Name.Text]; !f.isOp() && !f.inlined {
				s.again(x.main.pos(decl.Pos), func(x *expander, main *file) { x.tryFunc(main.functions[decl.Name.Text]) })
			}
		}
	}
	return result, nil
}

// again expands another entry among the same files. It gives nil after a fault.
func (s *suite) again(at ir.Pos, entry func(x *expander, main *file)) *ir.Program {
	if s.steps > maxSuiteSteps || len(s.errors) >= syntax.MaxErrors {
		return nil
	}
	x := s.expander()
	x.apart = true
	result, err := x.result(s.name, s.data, func(main *file) {
		x.startApart(main)
		entry(x, main)
		x.finish()
	})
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
	return result.Program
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
		if program := s.again(at, func(x *expander, _ *file) { x.test(x.order[fileIndex], decl) }); program != nil {
			tests = append(tests, Test{Name: decl.Name, At: at, Program: program})
		}
	}
	return tests
}

// startApart begins a program that has only those of the main file's buffers that it turns out to use.
func (x *expander) startApart(main *file) {
	x.frame, x.main = &frame{file: main}, main
	x.program = emptyProgram(main)
	x.listBuffers(main)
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
	for _, result := range x.inline(f, args, f.Pos) {
		x.drop(result)
	}
}

// testBuffer declares a buffer in the body of a test.
func (x *expander) testBuffer(decl *syntax.Buffer) {
	b := x.addBuffer(ir.Buffer{At: x.pos(decl.Pos), Name: x.freeBufferName(decl.Name.Text), Access: decl.Access, Element: ir.U32})
	x.bind(decl.Name, x.bufferDecl(b, decl))
}
