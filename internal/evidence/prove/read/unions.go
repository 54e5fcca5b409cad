package read

import "github.com/isobyte/isobyte/internal/evidence/prove/model"

// union takes a C union type, by a typedef's name or written out, and gives its members. It gives
// nil when something else comes next.
func (f *frame) union() map[string]model.Type {
	if definition := f.declarations().types[f.peek()]; len(definition) > 0 && definition[0] == "union" {
		f.next()
		whole := f.newFrame(definition, f.live)
		members := whole.union()
		whole.expect("")
		return members
	}
	if f.Model.Syntax != model.C || !f.accept("union") {
		return nil
	}
	members := map[string]model.Type{}
	f.expect("{")
	for !f.accept("}") {
		t := f.needType()
		members[f.name()] = t
		f.expect(";")
	}
	return members
}

// reinterpret reads the rest of (union){.written = value}.read, which keeps the value's bits.
func (f *frame) reinterpret(members map[string]model.Type) value {
	member := func() model.Type {
		f.expect(".")
		name := f.name()
		if members[name] == (model.Type{}) {
			refuse("the union has no member `%s`", name)
		}
		return members[name]
	}
	f.expect(")")
	f.expect("{")
	from := member()
	f.expect("=")
	bits := f.coerce(f.expression(), from)
	f.expect("}")
	to := member()
	if from.Bits != to.Bits {
		refuse("no model of reading a union's %s as %s", from, to)
	}
	return typed(to, bits)
}
