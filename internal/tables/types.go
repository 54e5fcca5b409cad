package tables

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/base/number"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables/bv"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// The types of the lowered form's registers, in which all others are held.
const (
	U32  = "U32"
	Bool = "Bool"
	U64  = "U64"
)

// The rows that turn an element's bits into a value, and back.
const (
	DecodeRow = "Decode"
	EncodeRow = "Encode"
)

type typeYAML struct {
	Doc      string    `yaml:"doc"`
	Kind     string    `yaml:"kind"`
	Bits     uint32    `yaml:"bits"`
	Lanes    uint32    `yaml:"lanes"`
	Register string    `yaml:"register"`
	Load     *formYAML `yaml:"load"`
	Store    *formYAML `yaml:"store"`
}

// Type is a value or element type.
type Type struct {
	Named
	// Format is that of each lane.
	number.Format
	Lanes uint32
	// Lane is the type of each lane. Value is what a load gives and a store takes. Both may be the type itself.
	Lane, Value *Type
	// Register holds each lane of a Value: U32, Bool or U64.
	Register string
}

// Bytes gives the size of an element.
func (t *Type) Bytes() uint32 { return t.Lanes * t.Bits / 8 }

// Words gives the number of 32-bit words in a Value.
func (t *Type) Words() uint32 { return (t.Bytes() + 3) / 4 }

// Narrow reports whether the type is for elements of less than a word.
func (t *Type) Narrow() bool { return t.Bits < 32 }

// HasValues reports whether an expression can have the type.
func (t *Type) HasValues() bool { return t.Kind != number.Opaque && !t.Narrow() }

// IsScalar reports whether the type has values that take one register.
func (t *Type) IsScalar() bool { return t.HasValues() && t.Lanes == 1 }

// Literal names the expression that gives a constant of a scalar type.
func (t *Type) Literal() string { return "Lit" + t.Name }

// SortOf gives the sort that holds a lane of a type in a meaning.
func (s *Spec) SortOf(typeName string) bv.Sort {
	if t := s.Type(typeName); t != nil {
		typeName = t.Register
	}
	switch typeName {
	case U64:
		return bv.Wide
	case Bool:
		return bv.Bool
	}
	return bv.Word
}

// needsWide reports whether any of the types is held in U64 registers.
func (s *Spec) needsWide(typeNames ...string) bool {
	return slices.ContainsFunc(typeNames, func(name string) bool { return s.SortOf(name) == bv.Wide })
}

// carried lists, for each kind, the widths that the engine can carry.
var carried = map[number.Kind][]uint32{
	number.Unsigned: {8, 16, 32, 64}, number.Signed: {8, 16, 32, 64}, number.Float: {16, 32}, number.Truth: {32}, number.Opaque: {32},
}

func (l *specLoader) addType(e yamlx.Entry[typeYAML]) {
	given := e.Value
	t := &Type{Named: l.declare("", e.Key, given.Doc, e.Pos), Format: number.Format{Kind: number.Kind(given.Kind), Bits: given.Bits}, Lanes: cmp.Or(given.Lanes, 1)}
	t.Lane, t.Value, t.Register = t, t, given.Register
	if problem, fix := l.layOut(t, given); problem != "" {
		l.faults.Add(e.Pos, fmt.Sprintf("the type `%s` %s", t.Name, problem), fix)
		l.refusedType = true
		return
	}
	l.Types = append(l.Types, t)
	l.addElementForm(DecodeRow, t, given.Load, U32, t.Value.Name)
	l.addElementForm(EncodeRow, t, given.Store, t.Value.Name, U32)
}

// layOut finds a type's lane and value, or says why the engine cannot carry it.
func (l *specLoader) layOut(t *Type, given typeYAML) (problem, fix string) {
	widths, known := carried[t.Kind]
	switch {
	case !known:
		return "has no known kind", "write `kind:` unsigned, signed, float, truth or opaque"
	case !slices.Contains(widths, t.Bits):
		return fmt.Sprintf("has %d bits, which the engine cannot carry for its kind", t.Bits), fmt.Sprintf("write `bits:` as one of %v", widths)
	case t.Lanes > 1:
		return l.layOutVector(t, given)
	case t.Narrow():
		return l.layOutNarrow(t, given)
	case given.Load != nil:
		return "fills its register, so a load changes nothing", "remove `load:`"
	case given.Store != nil && t.Kind != number.Float:
		return "has one pattern of bits for each value, so a store changes nothing", "remove `store:`"
	}
	return wantRegister(t)
}

func wantRegister(t *Type) (problem, fix string) {
	want := U32
	if t.Kind == number.Truth {
		want = Bool
	} else if t.Bits == 64 {
		want = U64
	}
	if t.Register != want {
		return "cannot be held in " + source.Quote(t.Register), "write `register: " + want + "`"
	}
	return "", ""
}

func (l *specLoader) layOutVector(t *Type, given typeYAML) (problem, fix string) {
	lane := slices.IndexFunc(l.Types, func(other *Type) bool { return other.IsScalar() && other.Format == t.Format })
	switch {
	case t.Lanes != 2 && t.Lanes != 4 || t.Bits != 32 || t.Kind == number.Truth || t.Kind == number.Opaque:
		return "is a vector that the engine cannot carry", "give it 2 or 4 lanes of 32-bit numbers"
	case lane < 0:
		return "has lanes of no type", "declare a type of this kind and width above it"
	case given.Load != nil || given.Store != nil:
		return "loads and stores as its lanes do", "remove `load:` and `store:`"
	case slices.ContainsFunc(l.Types, func(other *Type) bool { return other.Lane == l.Types[lane] && other.Lanes == t.Lanes }):
		return "has the same lanes as another vector", "use that one"
	}
	t.Lane = l.Types[lane]
	return wantRegister(t)
}

func (l *specLoader) layOutNarrow(t *Type, given typeYAML) (problem, fix string) {
	value := l.Type(given.Register)
	switch {
	case value == nil || !value.IsScalar() || value.Format != number.Format{Kind: t.Kind, Bits: 32}:
		return "cannot be held in " + source.Quote(given.Register), "name in `register:` a 32-bit type of its kind, declared above it"
	case given.Load == nil || given.Store == nil:
		return "is narrower than its register", "add `load:` and `store:`, each with a meaning and vectors"
	}
	t.Value, t.Register = value, value.Register
	return "", ""
}

// addElementForm adds the meaning of a type's load or store, if it has one.
func (l *specLoader) addElementForm(rowName string, t *Type, given *formYAML, operand, result string) {
	if given == nil {
		return
	}
	row := l.Row(kind.Element, rowName)
	if row == nil {
		docs := map[string]string{DecodeRow: "Gives the value that a load makes of an element's bits.", EncodeRow: "Gives the bits that a store writes for a value."}
		row = l.addRow(kind.Element, l.declare("", rowName, docs[rowName], t.Pos))
		row.Shape = Shape{Operands: []string{"a"}, Result: ValueResult}
	}
	f := l.addForm(row, t.Name, t.Pos)
	f.Operands, f.Result, f.Feature = []string{operand}, result, t.Name
	f.Vectors = l.vectors(f, given.Vectors)
	l.later = append(l.later, func() { l.defineExpanded(f, *given, row.Shape.Operands) })
}

// addLiterals gives each scalar type its constant expression, unless a file did.
func (l *specLoader) addLiterals() {
	for _, t := range l.Types {
		if !t.IsScalar() {
			continue
		}
		row := l.Row(kind.Expression, t.Literal())
		if row == nil {
			l.now = t.Since
			row = l.addRow(kind.Expression, l.declare("", t.Literal(), "Gives a constant of the type "+t.Name+".", t.Pos))
			row.Payload, row.Fields = true, []Field{{Name: "value", Kind: literalField(t)}}
		}
		row.LiteralOf = t
	}
}

func literalField(t *Type) FieldKind {
	if t.Kind == number.Truth {
		return BoolField
	}
	letter := map[number.Kind]string{number.Unsigned: "u", number.Signed: "i", number.Float: "f"}[t.Kind]
	return FieldKind(fmt.Sprint(letter, t.Bits))
}
