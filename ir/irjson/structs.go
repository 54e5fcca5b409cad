package irjson

import "github.com/isobyte/isobyte/ir"

// A struct is written out at each use, so that a buffer can be read alone.

func (d *decoder) structure() *ir.Struct {
	s := &ir.Struct{}
	for key := range d.fields("a struct", "name", "fields") {
		if key == "name" {
			s.Name = d.name()
		} else {
			s.Fields = countedList(d, d.field)
		}
	}
	return s
}

func (d *decoder) field() (f ir.Field) {
	for key := range d.fields("a struct's field", "name", "lengths?", "type?", "struct?") {
		switch key {
		case "name":
			f.Name = d.name()
		case "lengths":
			f.Lengths = countedList(d, d.u32)
		case "type":
			decodeMember(d, &f.Type)
		case "struct":
			f.Struct = d.structure()
		}
	}
	return f
}

func (e *encoder) structure(s *ir.Struct) {
	e.count(len(s.Fields))
	e.text("{")
	e.key("name")
	e.name(s.Name)
	e.key("fields")
	lines(e, s.Fields, e.field)
	e.text("}")
}

func (e *encoder) field(f ir.Field) {
	e.text("{")
	e.key("name")
	e.name(f.Name)
	if len(f.Lengths) > 0 {
		e.count(len(f.Lengths))
		e.key("lengths")
		inline(e, f.Lengths, e.u32)
	}
	if f.Type != "" {
		e.key("type")
		encodeMember(e, f.Type)
	}
	if f.Struct != nil {
		e.key("struct")
		e.structure(f.Struct)
	}
	e.text("}")
}
