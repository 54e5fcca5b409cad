// Package code turns a valid program into blocks of steps over word registers, for the reference.
//
// It inlines calls and does nothing else: no folding, no reordering, no dropped guard.
package code

import (
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/ir"
)

// Register holds one word for each invocation.
type Register = catalog.Register

// Program is the code of one kernel. Each invocation starts at block 0.
type Program struct {
	// Blocks stand in source order, so only a loop jumps backwards.
	Blocks    []Block
	Registers int
	Inputs    []Input
	// Sites lists the loads, stores and atomics.
	Sites []ir.Node
	// Tallies marks each buffer whose atomics are all one commuting operation, with results that
	// nothing reads.
	Tallies []bool
	// Operands has those of each assert and print.
	Operands [][]Operand
}

// Block is a list of steps, and what an invocation does after them.
type Block struct {
	Steps []Step
	Exit  Exit
	Cond  Register
	// Next follows, except that a Branch goes to Otherwise when Cond is 0.
	Next, Otherwise int
	// Exchange is nil in a Wait that is a barrier.
	Exchange *Exchange
}

// Exit is the way out of a block.
type Exit uint8

// The exits.
const (
	End Exit = iota
	Jump
	Branch
	Wait
)

// Action is what a step does. Each lists the step's registers in order.
type Action uint8

// The actions.
const (
	// Compute: as catalog.ColumnFunc says.
	Compute Action = iota
	// Copy: from, to.
	Copy
	// Choose: condition, true value, false value, result.
	Choose
	// Load: index, the result's words.
	Load
	// Store: index, the value's words.
	Store
	// Atomic: index, value, expected, result.
	Atomic
	// Note marks a statement for the trace: its index if it has one, then its value's words.
	Note
	// Debug is an assert or a print. Its Site is an index into the program's operands.
	Debug
)

// Step is one action for a run of invocations.
type Step struct {
	Action    Action
	Registers [8]Register
	Compute   catalog.ColumnFunc
	// Update gives an element's new value in an Atomic.
	Update func(old, value, expected uint64) uint64
	// Buffer is an index into the program's buffers, and Site one into its sites.
	Buffer, Site int
	// Node is the source of a Load, Store, Atomic, Note or Debug, and Type that of a Note's value.
	Node ir.Node
	Type ir.Type
}

// Input is a register that steps only read.
type Input struct {
	Register Register
	Source
}

// Source says what fills an Input.
type Source struct {
	Kind SourceKind
	// Of is the literal, the buffer's index or the axis.
	Of uint32
}

// SourceKind is a kind of Source.
type SourceKind uint8

// The kinds of source.
const (
	Literal SourceKind = iota
	BufLen
	NumWorkgroups
	LocalID
	WorkgroupID
	InvocationID
)
