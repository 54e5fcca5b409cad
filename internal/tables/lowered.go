package tables

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/base/version"
	"github.com/isobyte/isobyte/internal/tables/bv"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// ResultKind says what a row's $r is.
type ResultKind string

// The kinds of result. A row without one has the empty kind.
const (
	// ValueResult is set once; a target may give it as a bare expression.
	ValueResult ResultKind = "value"
	// VariableResult is declared by the row itself.
	VariableResult ResultKind = "variable"
)

// Shape is how a row reaches a target: it fixes the placeholders that the target's text may use.
type Shape struct {
	// Forms is "registers", "loads", "stores", a list of names, or empty for a single form.
	Forms    string     `yaml:"forms"`
	Operands []string   `yaml:"operands"`
	Result   ResultKind `yaml:"result"`
	Blocks   []string   `yaml:"blocks"`
	// Memory rows touch an element of a buffer, and have a guarded and a bare text.
	Memory bool `yaml:"memory"`
	// Buffer rows name a buffer, with no guard.
	Buffer bool `yaml:"buffer"`
	// Literal is the type of a row that spells a constant operand.
	Literal string `yaml:"literal"`
	// Dissolved rows never reach a target: the passes turn them into others.
	Dissolved bool `yaml:"dissolved"`
	// DissolvedBy, when set, is the requested pass that dissolves the row.
	DissolvedBy string `yaml:"dissolved_by"`
	// Pass, when set, is the requested pass without which a target needs no such row.
	Pass string `yaml:"pass"`
	// Optional rows are used only by targets that have them.
	Optional bool `yaml:"optional"`
	// Serves, when set, is the first spec version whose programs can need the row. An older claim leaves it out.
	Serves version.Version `yaml:"serves"`
	// Default names a statement row whose text serves when the target gives none.
	Default string `yaml:"default"`
}

// LoweredFile is the YAML of lowered.yaml.
type LoweredFile struct {
	Nodes        yamlx.Map[Shape]       `yaml:"nodes"`
	SpelledUntil yamlx.Text             `yaml:"spelled_until"`
	NativeCasts  []yamlx.Text           `yaml:"native_casts"`
	Lowered      yamlx.Map[loweredYAML] `yaml:"lowered"`
	Twins        yamlx.Map[[]uint64]    `yaml:"twins"`
	Ranges       yamlx.Map[RangesYAML]  `yaml:"ranges"`
	Rewrites     []rewriteYAML          `yaml:"rewrites"`
	Passes       yamlx.Map[passYAML]    `yaml:"passes"`
	Options      yamlx.Map[optionYAML]  `yaml:"options"`
}

type loweredYAML struct {
	Shape
	Doc     string            `yaml:"doc"`
	Params  yamlx.Map[string] `yaml:"params"`
	Meaning yamlx.Text        `yaml:"meaning"`
}

// Space is a kind of memory as target rows see it: an access mode, or an access mode whose
// buffer some atomic touches, since several languages give such a buffer another type.
type Space struct {
	Name   string
	Access *Access
	Atomic bool
}

// Since gives the first version with this space.
func (s Space) Since() version.Version {
	if s.Atomic {
		return s.Access.AtomicsSince
	}
	return s.Access.Since
}

// Spaces lists every space.
func (s *Spec) Spaces() (spaces []Space) {
	for _, access := range s.Accesses {
		spaces = append(spaces, Space{Name: access.Name, Access: access})
		if access.AtomicsSince != "" {
			spaces = append(spaces, Space{Name: "Atomic" + access.Name, Access: access, Atomic: true})
		}
	}
	return spaces
}

func (l *specLoader) loadLowered() {
	var file LoweredFile
	shown := path.Join(specFolder, "lowered.yaml")
	if !readTable(l.files, "lowered.yaml", shown, &file, &l.faults) {
		return
	}
	l.loadRequests(&file)
	l.SpelledUntil = version.Version(file.SpelledUntil.Value)
	if !slices.Contains(l.Versions, l.SpelledUntil) {
		l.faults.Add(file.SpelledUntil.Pos, "`spelled_until` names no spec version", source.Suggest(file.SpelledUntil.Value, asStrings(l.Versions)))
	}
	nodes := l.RowsOf(kind.Statement, kind.Expression)
	for _, row := range nodes {
		if shape := file.Nodes.Find(row.Name); shape != nil {
			l.addShape(row, shape.Value, row.Pos)
		} else if row.LiteralOf != nil {
			// Its bits become a constant of its register.
			l.addShape(row, Shape{Dissolved: true}, row.Pos)
		} else {
			l.faults.Add(row.Pos, fmt.Sprintf("%s does not say how `%s` reaches targets", shown, row.Name), "add it under `nodes:`")
		}
	}
	for _, shape := range file.Nodes {
		if find(nodes, shape.Key) == nil {
			l.faults.Add(shape.Pos, fmt.Sprintf("unknown variant `%s`", shape.Key), source.Suggest(shape.Key, names(nodes)))
		}
	}
	each(file.Lowered, l.addLowered)
	l.later = append(l.later, func() { l.addRewrites(file.Rewrites) })
	l.later = append(l.later, func() { l.addLoweredRanges(file.Ranges) })
	for _, cast := range file.NativeCasts {
		if f := l.knownForm(cast.Value, cast.Pos); f != nil {
			f.NativeCast = true
		}
	}
	for _, twin := range file.Twins {
		if f := l.knownForm(twin.Key, twin.Pos); f != nil && len(twin.Value) == 2 {
			f.Twin = (*[2]uint64)(twin.Value)
		} else if f != nil {
			l.faults.Add(twin.Pos, "a twin's range has two ends", "write [least, greatest]")
		}
	}
}

func (l *specLoader) knownForm(name string, pos source.Pos) *Form {
	f := l.Form(name)
	if f == nil {
		l.faults.Add(pos, fmt.Sprintf("unknown form `%s`", name), "name a form of the spec, such as Div.U32")
	}
	return f
}

func (l *specLoader) addShape(row *Row, shape Shape, pos source.Pos) {
	row.Shape = shape
	switch shape.Forms {
	case "":
		l.addForm(row, "", pos).Wide = shape.Literal == U64
	case "registers":
		for _, register := range []string{U32, Bool, U64} {
			l.addForm(row, register, pos).Wide = register == U64
		}
	case "loads", "stores":
		for _, space := range l.Spaces() {
			if shape.Forms == "stores" && !space.Access.Stores {
				continue
			}
			if f := l.addForm(row, space.Name, pos); row.Since != "" && !row.Since.Includes(space.Since()) {
				f.Since, f.Feature = space.Since(), strings.Replace(space.Name, "Atomic", "Atomic.", 1)
			}
		}
	default:
		for variant := range strings.FieldsSeq(shape.Forms) {
			l.addForm(row, variant, pos)
		}
	}
}

func (l *specLoader) addLowered(e yamlx.Entry[loweredYAML]) {
	row := l.addRow(kind.Lowered, l.declare(string(kind.Lowered), e.Key, e.Value.Doc, e.Pos))
	shape := e.Value.Shape
	if !e.Value.Meaning.Given() {
		l.addShape(row, shape, e.Pos)
		return
	}
	shape.Operands, shape.Result = e.Value.Params.Keys(), ValueResult
	l.addShape(row, shape, e.Pos)
	f := row.Forms[0]
	for _, param := range e.Value.Params {
		l.knownType(param.Value, param.Pos)
		f.Operands = append(f.Operands, param.Value)
	}
	if f.Meaning = l.parse(e.Value.Meaning, l.paramsOf(shape.Operands, f.Operands), ""); f.Meaning != nil {
		f.Result, f.Texts = map[bv.Sort]string{bv.Bool: Bool, bv.Word: U32, bv.Wide: U64}[f.Meaning.Result.Sort], []string{e.Value.Meaning.Value}
	}
	f.Wide = f.Result == U64 || slices.Contains(f.Operands, U64)
}
