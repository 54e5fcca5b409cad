package compat

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const (
	module = "github.com/isobyte/isobyte"
	// passedOn holds the lowered form, which a generated lowerer never reads.
	passedOn = module + "/lower/write.Kernel"
)

// api lists exported features, as Go's own api/ folder does. Unlike that, it follows aliases and
// fields into internal packages, whose types users reach all the same.
type api struct {
	lines []string
	seen  map[*types.TypeName]bool
}

// shortPath names a package in the record. Users cannot import an internal package, so the group
// that holds it is no promise, and is left out.
func shortPath(p *types.Package) string {
	path := strings.TrimPrefix(strings.TrimPrefix(p.Path(), module+"/"), "github.com/isobyte/")
	if strings.HasPrefix(path, "internal/") {
		return "internal/" + p.Name()
	}
	return path
}

func internal(path string) bool { return strings.Contains(path+"/", "/internal/") }

func features(all ...*types.Package) []string {
	a := &api{seen: map[*types.TypeName]bool{}}
	for _, p := range all {
		for _, name := range p.Scope().Names() {
			if object := p.Scope().Lookup(name); object.Exported() {
				a.object(object)
			}
		}
	}
	slices.Sort(a.lines)
	return a.lines
}

func (a *api) add(of types.Object, format string, args ...any) {
	a.lines = append(a.lines, shortPath(of.Pkg())+"."+of.Name()+" "+fmt.Sprintf(format, args...))
}

func (a *api) object(object types.Object) {
	switch object := object.(type) {
	case *types.TypeName:
		a.typeName(object)
	case *types.Const:
		// Forms are numbered in table order, and the newest version or format moves on.
		if value := " = " + object.Val().ExactString(); shortPath(object.Pkg()) == "generated/form" || strings.HasPrefix(object.Name(), "Latest") {
			a.add(object, "const %s", a.spell(object.Type()))
		} else {
			a.add(object, "const %s%s", a.spell(object.Type()), value)
		}
	case *types.Var:
		// The generated tables are arrays with an entry for each form.
		if array, ok := object.Type().(*types.Array); ok {
			a.add(object, "var [...]%s", a.spell(array.Elem()))
		} else {
			a.add(object, "var %s", a.spell(object.Type()))
		}
	default:
		a.add(object, "%s", a.spell(object.Type()))
	}
}

func (a *api) typeName(name *types.TypeName) {
	if a.seen[name] {
		return
	}
	a.seen[name] = true
	if name.IsAlias() {
		a.add(name, "type = %s", a.spell(types.Unalias(name.Type())))
		return
	}
	switch shape := name.Type().Underlying().(type) {
	case *types.Struct:
		a.add(name, "struct")
		if name.Type().String() == passedOn {
			return
		}
		for field := range shape.Fields() {
			if field.Exported() {
				a.add(name, "field %s %s", field.Name(), a.spell(field.Type()))
			}
		}
	case *types.Interface:
		// Whoever implements an open interface is broken by a new method, so its count is promised.
		if !slices.ContainsFunc(slices.Collect(shape.Methods()), func(m *types.Func) bool { return !m.Exported() }) {
			a.add(name, "interface of %d methods", shape.NumMethods())
		}
		for embedded := range shape.EmbeddedTypes() {
			if union, ok := embedded.(*types.Union); ok {
				for term := range union.Terms() {
					a.add(name, "allows %s", a.spell(term.Type()))
				}
			}
		}
	default:
		a.add(name, "type %s", a.spell(shape))
	}
	if types.Comparable(name.Type()) {
		a.add(name, "comparable")
	}
	for _, receiver := range []types.Type{name.Type(), types.NewPointer(name.Type())} {
		for method := range types.NewMethodSet(receiver).Methods() {
			_, pointer := receiver.(*types.Pointer)
			if method.Obj().Exported() && (!pointer || types.NewMethodSet(name.Type()).Lookup(nil, method.Obj().Name()) == nil) {
				a.add(name, "method %s%s %s", map[bool]string{true: "*"}[pointer], method.Obj().Name(), a.spell(method.Obj().Type()))
			}
		}
	}
}

// spell writes a type with no parameter names, and records the internal types that it mentions.
func (a *api) spell(t types.Type) string {
	list := func(tuple *types.Tuple) string {
		var parts []string
		for v := range tuple.Variables() {
			parts = append(parts, a.spell(v.Type()))
		}
		return "(" + strings.Join(parts, ", ") + ")"
	}
	switch t := types.Unalias(t).(type) {
	case *types.Signature:
		text := "func"
		for parameter := range t.TypeParams().TypeParams() {
			text += "[" + parameter.String() + " " + a.spell(parameter.Constraint()) + "]"
		}
		return text + list(t.Params()) + map[bool]string{true: "..."}[t.Variadic()] + " " + list(t.Results())
	case *types.Named:
		if p := t.Obj().Pkg(); p != nil && internal(p.Path()) {
			a.typeName(t.Obj())
		}
	case *types.Pointer:
		return "*" + a.spell(t.Elem())
	case *types.Slice:
		return "[]" + a.spell(t.Elem())
	case *types.Map:
		return "map[" + a.spell(t.Key()) + "]" + a.spell(t.Elem())
	}
	return types.TypeString(types.Unalias(t), shortPath)
}

func TestExportedAPI(t *testing.T) {
	listed, err := packages.Load(&packages.Config{Dir: "../../..", Mode: packages.NeedName}, "./...")
	if err != nil {
		t.Fatal(err)
	}
	var paths []string
	for _, p := range listed {
		if p.Name != "main" && !internal(p.PkgPath) {
			paths = append(paths, p.PkgPath)
		}
	}
	loaded, err := packages.Load(&packages.Config{Dir: "../../..", Mode: packages.NeedName | packages.NeedTypes}, paths...)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("the tree does not load: %v", err)
	}
	var public []*types.Package
	for _, p := range loaded {
		public = append(public, p.Types)
	}
	Check(t, "testdata/api.txt", features(public...))
}

func TestWhatCountsAsABreak(t *testing.T) {
	const before = "package p; const C = 1; type S struct{ F int }; type I interface{ M() }; func (S) V(a int) {}; func G(...int) {}"
	list := func(source string) []string {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "", source, 0)
		if err != nil {
			t.Fatal(err)
		}
		p, err := new(types.Config).Check("p", files, []*ast.File{file}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return features(p)
	}
	record := strings.Join(list(before), "\n")
	for change, breaks := range map[[2]string]bool{
		{"C = 1", "C = 2"}: true, {"F int", "F uint"}: true, {"M()", "M(); N()"}: true, {"(S)", "(*S)"}: true,
		{"...int", "[]int"}: true, {"func G", "func g"}: true, {"F int", "F int; x []int"}: true,
		{"F int", "F, E int"}: false, {"a int", "b int"}: false, {"C = 1", "C, D = 1, 2"}: false,
	} {
		if broken := Broken(record, list(strings.Replace(before, change[0], change[1], 1))); (len(broken) > 0) != breaks {
			t.Errorf("%q breaks %v", change, broken)
		}
	}
}
