package bindings

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/launch/element"
	"github.com/isobyte/isobyte/internal/launch/signature"
	"github.com/isobyte/isobyte/ir"
)

// description is what a caller sees of a job, with the names of one language.
type description struct {
	// File is safe in any comment.
	File, Function string
	// Kernel is nil for a pipeline.
	Kernel    *ir.Program
	Arguments []argument
	// Structs has each after those that it holds.
	Structs []*valueType
}

// bounds are those of a buffer's size. A kernel's param has an Offset in the parameter block.
type bounds struct {
	// Name stands for it in a message.
	Name                 string
	ElementBytes, Offset uint32
	MaxBytes             uint64
}

func boundsOf(name string, elementBytes uint32, maxBytes uint64) bounds {
	return bounds{Name: name, ElementBytes: elementBytes, MaxBytes: cmp.Or(maxBytes, math.MaxUint32*uint64(elementBytes))}
}

type argument struct {
	bounds
	// Buffer is the program's name, and ID the language's.
	Buffer, ID string
	Type       *valueType
	// Measures is the index of the argument whose byte length this is, or -1.
	Measures          int
	IsParam, Writable bool
	// Padded is set if the program asks for the byte length, and so is written for input of any size.
	Padded bool
}

// TakesBytes reports whether plain bytes will do for the elements.
func (a argument) TakesBytes() bool { return a.Padded || a.Type.Lane == opaqueLane }

// valueType is a number, a vector or a struct. Its JSON is the Type of js/values.mjs.
type valueType struct {
	Name      string  `json:"name"`
	Bytes     uint32  `json:"bytes"`
	Lane      string  `json:"lane,omitempty"`
	Lanes     uint32  `json:"lanes"`
	Fields    []field `json:"fields,omitzero"`
	ID        string  `json:"-"`
	Alignment uint32  `json:"-"`
	of        *ir.Struct
}

type field struct {
	Name    string     `json:"name"`
	Offset  uint32     `json:"offset"`
	Lengths []uint32   `json:"lengths"`
	Type    *valueType `json:"type"`
	ID      string     `json:"-"`
}

const opaqueLane = "bytes"

// naming is how a language names things.
type naming struct {
	function, structPrefix string
	arguments, structs     scope
	reservedField          func(name string) bool
	// namesPadding keeps the fields named `_`.
	namesPadding bool
}

func describe(job ir.Job, file string, names naming) *description {
	d := &description{File: unsafeText.ReplaceAllString(filepath.Base(file), "_"), Function: names.function}
	d.Kernel, _ = job.(*ir.Program)
	slots := signature.Of(job)
	var labels, structs []string
	for i, slot := range slots {
		a := argument{
			bounds: boundsOf(slot.String(), slot.Element.Bytes(), uint64(slot.Access.MaxBytes())),
			Buffer: slot.Name, Type: d.typeOf(slot.Element, slot.Struct, names),
			Measures: slot.Measures, IsParam: slot.IsParam(), Writable: slot.Access.Writable(),
		}
		a.Padded = slot.Struct == nil && !a.IsParam && slices.ContainsFunc(slots, func(s signature.Slot) bool { return s.Measures == i })
		if slot.Measures < 0 {
			labels = append(labels, slot.Label())
		}
		d.Arguments = append(d.Arguments, a)
	}
	for _, s := range d.Structs {
		structs = append(structs, names.structPrefix+s.of.Name)
	}
	for i, id := range names.structs.all(structs) {
		d.Structs[i].ID = id
	}
	ids := names.arguments.all(labels)
	for i, a := range d.Arguments {
		if a.Measures < 0 {
			d.Arguments[i].ID, ids = ids[0], ids[1:]
		}
	}
	return d
}

func (d *description) typeOf(t ir.Type, s *ir.Struct, names naming) *valueType {
	if s == nil {
		described := &valueType{Name: element.Name(t), Bytes: t.Bytes(), Lane: opaqueLane, Lanes: 1, Alignment: t.Bytes()}
		if !t.Opaque() {
			described.Lane, described.Lanes, described.Alignment = element.Name(t.Lane()), t.Lanes(), t.Lane().Bytes()
		}
		return described
	}
	// JSON repeats a struct at each use, so equal ones count as one.
	if known := slices.IndexFunc(d.Structs, func(v *valueType) bool { return reflect.DeepEqual(v.of, s) }); known >= 0 {
		return d.Structs[known]
	}
	layout := s.Layout()
	described := &valueType{Name: source.Printable(s.Name), Bytes: layout.Size, Lanes: 1, Alignment: layout.Align, Fields: []field{}, of: s}
	var labels []string
	for i, f := range s.Fields {
		name := f.Name
		if name == "_" && !names.namesPadding {
			continue
		} else if name == "_" {
			// The underscore lets a field that is named `padding` keep its name.
			name = "_padding"
		}
		labels = append(labels, name)
		described.Fields = append(described.Fields, field{
			Name: name, Offset: layout.Offsets[i], Lengths: append([]uint32{}, f.Lengths...), Type: d.typeOf(f.Type, f.Struct, names),
		})
	}
	for i, id := range newScope(names.reservedField).all(labels) {
		described.Fields[i].ID = id
	}
	d.Structs = append(d.Structs, described)
	return described
}

// Given lists the arguments that the caller passes.
func (d *description) Given() []argument {
	return slices.DeleteFunc(slices.Clone(d.Arguments), func(a argument) bool { return a.Measures >= 0 })
}

// WorkgroupSize spells that of a kernel.
func (d *description) WorkgroupSize() string {
	size := d.Kernel.WorkgroupSize
	return fmt.Sprintf("%d x %d x %d", size[0], size[1], size[2])
}

// Summary says what the function does.
func (d *description) Summary() string {
	summary := "Runs the pipeline of " + d.File + "."
	if d.Kernel != nil {
		summary = "Runs the kernel of " + d.File + ", in workgroups of " + d.WorkgroupSize() + " invocations."
	}
	var written []string
	for _, a := range d.Given() {
		if a.Writable {
			written = append(written, a.ID)
		}
	}
	if len(written) > 0 {
		summary += " It changes " + strings.Join(written, ", ") + " in place."
	}
	return summary
}
