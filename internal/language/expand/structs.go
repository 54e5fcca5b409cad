package expand

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/spelling"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// record is an evaluated struct type. Each declaration has one, so equal types are equal pointers.
type record struct {
	ir.Struct
	declared *declaredType
	layout   ir.Layout
	fields   []shape
	places   map[string]int
	// weight counts the fields, with those of the structs in it.
	weight int
	// boolField names a bool in it, at any depth. Go gives that one byte, so no buffer may hold it.
	boolField string
	hasArray  bool
}

// declaredType is a struct's declaration, which is evaluated on first use.
type declaredType struct {
	*syntax.Struct
	file              *file
	started, finished bool
	// record stays nil after a fault.
	record *record
}

// recordOf finds the struct that a type names. It gives nil after a fault.
func (x *expander) recordOf(t *syntax.Type) *record {
	in := x.frame.file
	if t.From != nil {
		if in = x.imported(t.From); in == nil {
			x.fail(t.Pos, rule.NoVariable, source.Quote(t.From.Text)+" is not an imported file here", "import the file that declares the type, under a name that no variable hides")
			return nil
		}
	}
	x.work(1 + len(t.Name.Text)/nameBytesPerStep)
	declared := in.types[t.Name.Text]
	if declared == nil {
		x.unknownType(t.Name, in)
		return nil
	}
	if !declared.started {
		declared.started = true
		outer := x.frame
		x.frame = &frame{file: declared.file, site: x.pos(t.Pos), calls: outer.calls}
		x.descend()
		declared.record = x.structDecl(declared)
		x.depth--
		x.frame, declared.finished = outer, true
	}
	if !declared.finished {
		x.fail(t.Pos, rule.Mismatch, "the struct "+source.Quote(t.Name.Text)+" holds itself, or its size depends on itself", "keep such structs in a buffer, and hold an index of it as a `u32`")
	}
	return declared.record
}

func (x *expander) unknownType(name *syntax.Name, in *file) {
	choices := func() []string {
		return append(slices.Sorted(maps.Keys(in.types)), slices.Sorted(maps.Keys(spelling.Types))...)
	}
	fix := "use a built-in type such as u32, i32 or f32, or declare it with `type`"
	if name.Text == "string" {
		fix = "leave the type out of a `const`, and write `[]u8` for a parameter"
	} else {
		fix = x.suggest(name.Text, choices, fix)
	}
	x.fail(name.Pos, rule.Mismatch, "no type is named "+source.Quote(name.Text), fix)
}

func (x *expander) structDecl(decl *declaredType) *record {
	r, whole := &record{declared: decl, places: map[string]int{}}, true
	for _, field := range decl.Fields {
		whole = x.addField(r, field) && whole
	}
	if !whole {
		return nil
	}
	r.Name = x.structName(decl.Name.Text, x.frame.file)
	x.work(min(r.weight, ir.MaxStructFields) * elementSteps)
	if fault := r.Check(); fault != nil {
		x.fail(decl.Pos, fault.Code, fault.Message, fault.Fix)
		return nil
	}
	r.layout = r.Layout()
	return r
}

// structName keeps apart the structs of one name in several files, as hosts know them by it. The main
// file's keep theirs.
func (x *expander) structName(wanted string, in *file) string {
	if in == x.main {
		return wanted
	}
	if x.structNames == nil {
		x.structNames = map[string]bool{}
	}
	name := wanted
	for n := 2; x.structNames[name] || x.main.types[name] != nil; n++ {
		name = wanted + "_" + strconv.Itoa(n)
	}
	x.structNames[name] = true
	return name
}

func (x *expander) addField(r *record, field syntax.Field) (ok bool) {
	name, s := field.Name.Text, x.innerShape(field.Type)
	inner := s.innermost()
	_, repeated := r.places[name]
	switch {
	case s.faulty():
		return false
	case repeated:
		x.fail(field.Name.Pos, rule.Shadowing, "the field "+source.Quote(name)+" is already declared", "rename one")
		return false
	case inner.record == nil && !inner.element.HasValues():
		fix := "use u32"
		if inner.element.Narrow() {
			fix = fmt.Sprintf("use %s, or keep these values in a buffer `[]%s` of their own", inner.loaded(), inner)
		}
		x.fail(field.Type.Pos, rule.Mismatch, fmt.Sprintf("a field has 32 bits or more, so it cannot be %s", inner), fix)
		return false
	}
	described := ir.Field{Name: name, Type: inner.element}
	for array := s; array.item != nil; array = *array.item {
		described.Lengths = append(described.Lengths, uint32(array.length))
		r.hasArray = true
	}
	r.weight++
	if inner.element == ir.Bool {
		described.Type, r.boolField = ir.U32, name
	} else if nested := inner.record; nested != nil {
		described.Struct = &nested.Struct
		r.weight += nested.weight
		r.hasArray = r.hasArray || nested.hasArray
		if nested.boolField != "" {
			r.boolField = name + "." + nested.boolField
		}
	}
	if name != "_" {
		r.places[name] = len(r.fields)
	}
	r.Fields, r.fields = append(r.Fields, described), append(r.fields, s)
	return true
}

// fieldOf gives the place of a field among its struct's.
func (x *expander) fieldOf(r *record, name *syntax.Name) (place int, found bool) {
	x.work(len(name.Text) / nameBytesPerStep)
	if place, found = r.places[name.Text]; !found && !x.reported[x.pos(name.Pos)] {
		x.fail(name.Pos, rule.Mismatch, source.Quote(r.Name)+" has no field "+source.Quote(name.Text),
			x.suggest(name.Text, func() []string { return slices.Sorted(maps.Keys(r.places)) }, "add it to the struct"))
	}
	return place, found
}

// checkTypes evaluates the main file's structs and finds the types of its signatures, used or not.
func (x *expander) checkTypes(main *file) {
	find := func(t *syntax.Type) {
		innermost := t
		for innermost.Item != nil {
			innermost = innermost.Item
		}
		if innermost == t || innermost.Name != nil {
			x.shapeOf(innermost)
		}
	}
	for _, decl := range main.Decls {
		x.here = x.pos(decl.Place())
		switch decl := decl.(type) {
		case *syntax.Struct:
			find(&syntax.Type{Pos: decl.Pos, Name: decl.Name})
		case *syntax.Func:
			if len(decl.TypeParams) > 0 {
				continue
			}
			for _, param := range decl.Params {
				find(param.Type)
			}
			for _, result := range decl.Results {
				find(result)
			}
		}
	}
}
