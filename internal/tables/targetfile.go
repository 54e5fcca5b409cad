package tables

import (
	"slices"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// TargetFile is the YAML of a target. docs/tables.md describes each key.
type TargetFile struct {
	Name        yamlx.Text `yaml:"name"`
	Claims      yamlx.Text `yaml:"claims"`
	Edition     uint32     `yaml:"edition"`
	Description yamlx.Text `yaml:"description"`
	Extends     yamlx.Text `yaml:"extends"`
	Model       yamlx.Text `yaml:"model"`
	Caveats     []string   `yaml:"caveats"`

	Format    yamlx.Text   `yaml:"format"`
	Extension yamlx.Text   `yaml:"extension"`
	Entry     yamlx.Text   `yaml:"entry"`
	Slots     yamlx.Text   `yaml:"slots"`
	Nesting   uint32       `yaml:"nesting"`
	Passes    []yamlx.Text `yaml:"passes"`
	Options   []yamlx.Text `yaml:"options"`
	Scratch   []yamlx.Text `yaml:"scratch"`
	Reserved  []string     `yaml:"reserved"`

	ABI           uint32       `yaml:"abi"`
	Settings      []Setting    `yaml:"settings"`
	DefaultLimits []Limit      `yaml:"default_limits"`
	Keywords      []yamlx.Text `yaml:"keywords"`

	Grammar  yamlx.Text   `yaml:"grammar"`
	Module   yamlx.Text   `yaml:"module"`
	Helpers  []yamlx.Text `yaml:"helpers"`
	Files    []yamlx.Text `yaml:"files"`
	Run      *Setup       `yaml:"run"`
	Opinions []Setup      `yaml:"opinions"`

	Types        yamlx.Map[yamlx.Map[string]]     `yaml:"types"`
	Define       yamlx.Text                       `yaml:"define"`
	Declare      yamlx.Text                       `yaml:"declare"`
	Discard      yamlx.Text                       `yaml:"discard"`
	Operand      yamlx.Text                       `yaml:"operand"`
	Elements     *ElementsYAML                    `yaml:"elements"`
	Declarations yamlx.Map[yamlx.Map[yamlx.Text]] `yaml:"declarations"`

	RowsYAML
	// Features maps lists of features to the rows for devices that have them all.
	Features yamlx.Map[TierYAML] `yaml:"features"`

	// path is how the file is shown.
	path string
}

// RowsYAML is the rows of a target file, or of one of its tiers.
type RowsYAML struct {
	Statements  yamlx.Map[RowYAML] `yaml:"statements"`
	Expressions yamlx.Map[RowYAML] `yaml:"expressions"`
	Operators   yamlx.Map[RowYAML] `yaml:"operators"`
	Casts       yamlx.Map[RowYAML] `yaml:"casts"`
	Atomics     yamlx.Map[RowYAML] `yaml:"atomics"`
	Lowered     yamlx.Map[RowYAML] `yaml:"lowered"`
}

// All gives the rows of every section.
func (r *RowsYAML) All() yamlx.Map[RowYAML] {
	return slices.Concat(r.Statements, r.Expressions, r.Operators, r.Casts, r.Atomics, r.Lowered)
}

// Setup is one way to build and run a target's code. See lower.Setup.
type Setup struct {
	Pos      source.Pos
	Name     string   `yaml:"name"`
	Runner   string   `yaml:"runner"`
	Build    []string `yaml:"build"`
	Command  []string `yaml:"command"`
	ABI      uint32   `yaml:"abi"`
	Driver   string   `yaml:"driver"`
	Validate bool     `yaml:"validate"`
	Emulated string   `yaml:"emulated"`
	Platform string   `yaml:"platform"`
	Optional bool     `yaml:"optional"`
}

// FormYAML is what a target says of one or more forms of a row.
type FormYAML struct {
	Emit        yamlx.Text `yaml:"emit,short"`
	Bare        yamlx.Text `yaml:"bare"`
	By          yamlx.Text `yaml:"by"`
	Unsupported yamlx.Text `yaml:"unsupported"`
}

// otherForms is the key for the forms of a row that no other key names.
const otherForms = "other"

// RowYAML maps lists of a row's variants, or "other", to what the target says of them. A row
// that says the same of all its forms may leave the keys out.
type RowYAML struct {
	Forms yamlx.Map[FormYAML]
}

// DecodeYAML implements yamlx.Custom. Variants start with a capital, and FormYAML's keys do not.
func (r *RowYAML) DecodeYAML(d *yamlx.Decoder, node *yaml.Node) {
	if node.Kind == yaml.MappingNode && len(node.Content) > 0 {
		if key := node.Content[0].Value; key == otherForms || key != "" && unicode.IsUpper(rune(key[0])) {
			yamlx.Node(d, node, &r.Forms)
			return
		}
	}
	r.Forms = yamlx.Map[FormYAML]{{Key: otherForms, Pos: d.Pos(node)}}
	yamlx.Node(d, node, &r.Forms[0].Value)
}

// section is one of a target file's groups of rows.
type section struct {
	key   string
	kinds []kind.Kind
	rows  func(*TargetFile) yamlx.Map[RowYAML]
}

var sections = []section{
	{"statements", []kind.Kind{kind.Statement}, func(f *TargetFile) yamlx.Map[RowYAML] { return f.Statements }},
	{"expressions", []kind.Kind{kind.Expression}, func(f *TargetFile) yamlx.Map[RowYAML] { return f.Expressions }},
	{"operators", []kind.Kind{kind.Binary, kind.Unary, kind.Ternary, kind.Element}, func(f *TargetFile) yamlx.Map[RowYAML] { return f.Operators }},
	{"casts", []kind.Kind{kind.Cast}, func(f *TargetFile) yamlx.Map[RowYAML] { return f.Casts }},
	{"atomics", []kind.Kind{kind.Atomic}, func(f *TargetFile) yamlx.Map[RowYAML] { return f.Atomics }},
	{"lowered", []kind.Kind{kind.Lowered}, func(f *TargetFile) yamlx.Map[RowYAML] { return f.Lowered }},
}

// TargetSchemaFile names the JSON Schema of a target file, in the spec's folder.
const TargetSchemaFile = "target.schema.json"

// Sections gives the rows that may stand under each of a target file's keys for rows.
func (s *Spec) Sections() map[string][]*Row {
	rows := map[string][]*Row{}
	for _, section := range sections {
		rows[section.key] = s.RowsOf(section.kinds...)
	}
	return rows
}
