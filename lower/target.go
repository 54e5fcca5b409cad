package lower

import (
	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower/write"
)

// Target is a lowerer. The generator writes one for each target file.
type Target interface {
	// Table describes the target. It must not be changed.
	Table() *Table
	// Emit spells a kernel that the passes have prepared. It notes a rejection in the kernel.
	Emit(kernel *write.Kernel) []byte
}

// Table is what a target's file says, apart from the code that it emits.
type Table struct {
	Name, Description string
	// Caveats say what the target's evidence does not show.
	Caveats []string
	// Source is the target's file.
	Source string
	Claims ir.Version
	// Digest is the SHA-256, in hex, of the target's rows and templates.
	Digest string
	// Binary is set when the code is no text.
	Binary bool
	// Bytecode, when set, assembles the text that Emit gives into the code.
	Bytecode   *write.Bytecode
	EntryPoint string
	// DenseSlots numbers the resources from 0, in place of keeping the program's bindings.
	DenseSlots bool
	// Nesting is the deepest nesting of blocks that the target's compilers are trusted with.
	Nesting int
	// Passes are the optional passes that the target asks for, by their names in lowered.yaml.
	Passes []string
	// Options change what the passes do, and are named there too.
	Options []string
	// Scratch lists the kinds of memory that the code keeps in one block, in their order there.
	Scratch []ir.Access
	// Reserved holds words that no name may be; one that ends in * is a prefix.
	Reserved []string
	// ABI is the newest that the target's code can have.
	ABI ABI
	// Settings are those that a host must make before it runs any of the target's code.
	Settings []Setting
	// DefaultLimits are those of the target's API.
	DefaultLimits []Limit
	// FixedEntry is set when the entry point can have no other name.
	FixedEntry bool
	// Keywords are patterns of the names that the language keeps, and Spelled the names that the
	// target's texts use. The entry point can have neither.
	Keywords, Spelled []string
	// Rows is indexed by form.
	Rows []Row
	// Tiers hold the rows for devices with features. A later one wins where two give a form.
	Tiers     []Tier
	Execution Execution
}

type (
	// Row is what a target's file says of one form.
	Row = catalog.Row
	// Support is how a target provides a form.
	Support = kind.Support
	// Use is one text of a form that a lowering used.
	Use = catalog.Use
)

// The kinds of support.
const (
	Unclaimed   = kind.Unclaimed
	Native      = kind.Native
	Expanded    = kind.Expanded
	ByPasses    = kind.ByPasses
	Unsupported = kind.Unsupported
)

// Row gives what the target says of a form.
func (t *Table) Row(id form.ID) *Row { return &t.Rows[id] }

// Options changes how a program is lowered. No option changes the bytes that it computes.
type Options struct {
	// NoOptimize keeps every guard and skips the passes that only add speed.
	NoOptimize bool
	// Listing asks for Result.Listing.
	Listing bool
	// DumpAfter asks for Result.Dumps. It is one of Stages, or AllStages.
	DumpAfter string
	// Explain asks for Result.Remarks, which only a target that Vectorizes has.
	Explain bool
	// Verify checks the lowered form after each stage, which only a fault in isobyte can fail.
	Verify bool
	// Features are those that the code may rest on. With none, it runs on every device of the target.
	Features feature.Set
	// ABI says how the code takes its arguments, and which format the manifest has.
	ABI ABI
	// Entry names the entry point, in place of the target's usual name.
	Entry string
}

// Result is a lowered program.
type Result struct {
	Code []byte
	// Listing, when asked for, is the code as people read it: assembly for a binary target, else Code.
	Listing  []byte
	Manifest *Manifest
	// Used lists the native texts that were emitted, and the other forms that the passes handled.
	Used []Use
	// Dumps holds what Options.DumpAfter asked for.
	Dumps []Dump
	// Remarks holds what Options.Explain asked for.
	Remarks []Remark
}
