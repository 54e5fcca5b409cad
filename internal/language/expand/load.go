package expand

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/library"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

const maxFiles = 256

// libraryPrefix starts the ids that the spec keeps for its own ops.
const libraryPrefix = "primitive."

// file is a parsed file and the names that it declares.
type file struct {
	*syntax.File
	// index is its place in the loader's order, which is the same in every expansion of one main file.
	index int
	// builtIn files have no lines that a user could open.
	builtIn bool
	// prefix starts the IR names of an imported file's funcs and tables.
	prefix    string
	globals   map[string]*global
	functions map[string]*function
	types     map[string]*declaredType
}

// loader reads each file once.
type loader struct {
	budget syntax.Budget
	files  map[string]*file
	// order lists the files as they are met, the main one first.
	order []*file
	// trees keeps what is parsed for later expansions.
	trees map[string]*syntax.File
	// chain holds the files whose imports are being read, the main one first.
	chain []string
	// unreadable says that a file is missing or has bad syntax, so that its names are unknown.
	unreadable bool
}

func (l *loader) parse(name string, data []byte) (*syntax.File, error) {
	if tree := l.trees[name]; tree != nil {
		return tree, nil
	}
	text, err := l.budget.Normalize(name, data)
	if err != nil {
		return nil, err
	}
	tree, err := syntax.Parse(name, text, &l.budget)
	if err == nil {
		l.trees[name] = tree
	}
	return tree, err
}

func (x *expander) readUnparsed(path string) ([]byte, error) {
	if x.trees[path] != nil {
		return nil, nil
	}
	return x.ReadFile(path)
}

func (x *expander) load(name string, data []byte) *file {
	tree, err := x.parse(name, data)
	if faults, failed := errors.AsType[ir.ErrorList](err); failed {
		x.errors, x.unreadable = append(x.errors, faults...), true
		if x.budget.Spent() || len(x.errors) >= syntax.MaxErrors {
			panic(abandon{})
		}
		return nil
	}
	x.chain = append(x.chain, filepath.Clean(name))
	loaded := x.declareAll(tree, len(x.chain) == 1, false)
	x.chain = x.chain[:len(x.chain)-1]
	return loaded
}

// libraryFile gives a file of the built-in library, or nil.
func (x *expander) libraryFile(name string) *file {
	key := "\x00" + name
	if x.files[key] == nil {
		if tree := library.File(name); tree != nil {
			x.remember(key, x.declareAll(tree, false, true))
		}
	}
	return x.files[key]
}

func (x *expander) remember(key string, loaded *file) {
	if x.files == nil {
		x.files = map[string]*file{}
	}
	x.files[key] = loaded
}

// stem gives the name by which a file is known when its import has no alias.
func stem(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

// ImportName gives the name that an import declares.
func ImportName(decl *syntax.Import) string {
	if decl.Alias != nil {
		return decl.Alias.Text
	}
	return stem(decl.Path)
}

// ImportPath gives the path of the file that an import means, or its name in the library.
func ImportPath(importer string, decl *syntax.Import) (path string, builtIn bool) {
	if !strings.EqualFold(filepath.Ext(decl.Path), ".iso") {
		return decl.Path, true
	}
	if path = filepath.Clean(filepath.FromSlash(decl.Path)); filepath.IsAbs(path) {
		return path, false
	}
	return filepath.Join(filepath.Dir(importer), path), false
}

func (x *expander) importFile(from *file, decl *syntax.Import) *file {
	refuse := func(message, fix string) *file {
		x.failAt(from.pos(decl.Pos), rule.None, message, fix)
		x.unreadable = true
		return nil
	}
	path, builtIn := ImportPath(from.Name, decl)
	if builtIn {
		// A private file is neither offered nor promised to stay, but a user's copy of a library file needs it.
		if decl.Path == library.Prelude || library.File(decl.Path) == nil {
			return refuse("the library has no file "+source.Quote(decl.Path),
				"import one of "+strings.Join(library.Names(), ", ")+", or a path that ends in .iso")
		}
		return x.libraryFile(decl.Path)
	}
	if first := slices.Index(x.chain, path); first >= 0 {
		return refuse("import cycle: "+source.Printable(strings.Join(x.chain[first:], " imports ")+" imports "+path),
			"move what the files share into one that imports neither")
	}
	if loaded, seen := x.files[path]; seen {
		return loaded
	}
	if len(x.files) >= maxFiles {
		x.here = from.pos(decl.Pos)
		x.overLimit(rule.Limit, fmt.Sprintf("the program imports more than %d files", maxFiles), "merge some of them")
	}
	data, err := x.readUnparsed(path)
	if err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return refuse("cannot import "+source.Quote(path)+": "+err.Error(), "give the path from the folder of the importing file")
	}
	x.remember(path, nil)
	x.remember(path, x.load(path, data))
	return x.files[path]
}

func (f *file) pos(at syntax.Pos) ir.Pos { return ir.Pos{File: f.Name, Line: at.Line, Col: at.Col} }

// declareAll enters a file's top-level names. Their values are found on first use, so order is free.
func (x *expander) declareAll(tree *syntax.File, main, builtIn bool) *file {
	f := &file{File: tree, index: len(x.order), builtIn: builtIn, globals: map[string]*global{}, functions: map[string]*function{}, types: map[string]*declaredType{}}
	x.order = append(x.order, f)
	if !main {
		f.prefix = prefixOf(tree.Name)
	}
	for _, decl := range tree.Decls {
		switch decl := decl.(type) {
		case *syntax.Import:
			x.declareGlobal(f, ImportName(decl), decl).imported = x.importFile(f, decl)
		case *syntax.Const:
			x.declareGlobal(f, decl.Name.Text, decl)
		case *syntax.Buffer:
			x.declareGlobal(f, decl.Name.Text, decl)
		case *syntax.Param:
			x.declareGlobal(f, decl.Name.Text, decl)
		case *syntax.Func:
			x.declareFunction(f, decl)
		case *syntax.Struct:
			x.declareType(f, decl)
		}
		if !main && mainOnly(decl) {
			x.failAt(f.pos(decl.Place()), rule.None, "an imported file holds only imports, constants, types, funcs, procs, tests, and kernels and pipelines with names",
				"move this to the main file, and pass what a proc needs as arguments")
			x.unreadable = true
		}
	}
	return f
}

// mainOnly reports whether an imported file cannot hold a declaration.
func mainOnly(decl syntax.Decl) bool {
	switch decl := decl.(type) {
	case *syntax.Import, *syntax.Func, *syntax.Struct, *syntax.Test:
		return false
	case *syntax.Const:
		return decl.Define
	}
	return true
}

// prefixOf gives the start of the IR names of an imported file's funcs and tables.
func prefixOf(path string) string {
	prefix := stem(path) + "."
	if strings.HasPrefix(prefix, libraryPrefix) {
		return "_" + prefix
	}
	return prefix
}

func (x *expander) declareGlobal(f *file, name string, decl syntax.Decl) *global {
	g := &global{file: f, name: name, decl: decl}
	first := f.globals[name]
	if first == nil {
		f.globals[name] = g
		return g
	}
	code := rule.Shadowing
	if _, isBuffer := decl.(*syntax.Buffer); isBuffer {
		code = rule.BufferName
	}
	x.failAt(f.pos(decl.Place()), code, fmt.Sprintf("%s is already declared on line %d", source.Quote(name), first.decl.Place().Line), "rename one")
	return g
}

func (x *expander) declareFunction(f *file, decl *syntax.Func) {
	if first := f.functions[decl.Name.Text]; first != nil {
		x.failAt(f.pos(decl.Pos), rule.OpID, fmt.Sprintf("%s is already declared on line %d", source.Quote(decl.Name.Text), first.Line), "rename one")
		return
	}
	f.functions[decl.Name.Text] = &function{Func: decl, file: f}
}

func (x *expander) declareType(f *file, decl *syntax.Struct) {
	if first := f.types[decl.Name.Text]; first != nil {
		x.failAt(f.pos(decl.Pos), rule.Shadowing, fmt.Sprintf("%s is already declared on line %d", source.Quote(decl.Name.Text), first.Line), "rename one")
		return
	}
	f.types[decl.Name.Text] = &declaredType{Struct: decl, file: f}
}
