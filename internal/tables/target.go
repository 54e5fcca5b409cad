package tables

import (
	"maps"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/bytecode"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/base/version"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// Format is how a target's rows are read.
type Format string

// The row formats.
const (
	// TextFormat rows are text with placeholders.
	TextFormat Format = "text"
	// InstructionFormat rows are assembly with placeholders, and lower to binary code.
	InstructionFormat Format = "instructions"
	// BytesFormat rows are text, which an assembler turns into byte code.
	BytesFormat Format = "bytes"
)

// Formats lists the row formats.
var Formats = []Format{TextFormat, InstructionFormat, BytesFormat}

// Runners lists the values of a setup's `runner`.
var Runners = []string{"none", "native", "webgpu", "vulkan", "cuda", "nvrtc", "opencl", "wazero", "command"}

// Registers lists the types of the lowered form, which a target's `types` spells.
var Registers = []string{U32, Bool, U64, "Vec2U32", "Vec4U32", "U8", "U16", F32}

// Target is a checked target file, merged with those that it extends.
type Target struct {
	Name, Description string
	Caveats           []string
	// Source is the target's own file.
	Source           string
	Claims           version.Version
	Format           Format
	Extension, Entry string
	DenseSlots       bool
	Nesting          uint32
	Passes, Options  []string
	Reserved         []string
	// Scratch holds some of ScratchKinds, in the order of their layout.
	Scratch []string
	Host
	// Model names the file of spec/models by which the rows are proven. It may be left out.
	Model yamlx.Text

	// Grammar is set for InstructionFormat.
	Grammar *Grammar
	// Bytecode is set for BytesFormat.
	Bytecode *bytecode.Grammar
	Module   *Template
	Helpers  []*Helper
	// Files are the support files, by base name.
	Files    map[string]string
	Run      Setup
	Opinions []Setup

	// Attributes maps each attribute of the types to its text for each of Registers.
	Attributes map[string][]string
	// Define, Declare, Discard, Operand and Elements may be nil.
	Define, Declare, Discard, Operand *Template
	Elements                          *Elements
	Declarations                      []Declarations
	// Forms holds an entry for each of the spec's forms, in the same order.
	Forms []*TargetForm
	// Tiers are the target as it is on devices with features. A later one wins where two give a form.
	Tiers []*Tier
	// Warnings holds what the newest edition refuses, and the file's own lets pass.
	Warnings source.ErrorList
}

// TargetForm is what a target says of one form.
type TargetForm struct {
	*Form
	Support kind.Support
	Pos     source.Pos
	// Emit and Bare may be nil.
	Emit, Bare *Template
	Reason     string
	// Features names those of the tier that gives this; a portable form has none.
	Features []string
}

// Label tells a tier's form from the portable one, as in "Add.U64 with int64".
func (f *TargetForm) Label() string {
	if f.Features == nil {
		return f.Name
	}
	return f.Name + " with " + strings.Join(f.Features, "+")
}

// Helper is a function in the target's language, emitted when a text that is used names it.
type Helper struct {
	Name, Text string
	Pos        source.Pos
	// Instructions is set for InstructionFormat.
	Instructions []Instruction
}

// templates gives the skeleton and each text of the target's file, but for those of its tiers.
func (t *Target) templates() []*Template {
	all := []*Template{t.Module, t.Define, t.Declare, t.Discard, t.Operand}
	if t.Elements != nil {
		all = append(all, t.Elements.Each)
	}
	for _, list := range t.Declarations {
		all = slices.AppendSeq(all, maps.Values(list.Spaces))
	}
	for _, f := range t.Forms {
		all = append(all, f.Emit, f.Bare)
	}
	return slices.DeleteFunc(all, func(text *Template) bool { return text == nil })
}

// Form gives what the target says of the form with this name, or nil.
func (t *Target) Form(name string) *TargetForm {
	for _, f := range t.Forms {
		if f.Name == name {
			return f
		}
	}
	return nil
}
