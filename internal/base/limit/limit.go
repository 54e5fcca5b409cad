// Package limit holds the bounds on a program and its code, which several packages must agree on.
package limit

// The bounds are inclusive.
const (
	// FileBytes bounds a program file.
	FileBytes = 64 << 20
	// Nodes bounds the statements and expressions as written, those of ops included.
	Nodes = 100_000
	// InlinedNodes bounds the entry with each call of the program's own ops replaced by its body.
	InlinedNodes = 1_000_000
	// Instructions bounds the lowered form before any pass, which keeps a lowering's memory in check.
	// A few lines can pass it, since a target may expand one operator into dozens of instructions.
	Instructions = 2_000_000
	// Nesting bounds If, Loop and Block inside each other, after inlining.
	Nesting = 64
	// ExprDepth bounds an expression's height; a literal has height 1.
	ExprDepth = 4096
	// CallDepth bounds a chain of the program's own ops.
	CallDepth = 32

	// Decimal bounds the constants that lowered code shows in decimal; larger ones read better in hex.
	Decimal = 1 << 16

	// Faults bounds the errors that are reported for one program.
	Faults = 10_000

	// Invocations bounds a workgroup, and InvocationsZ its last axis.
	Invocations  = 1024
	InvocationsZ = 64

	// Team is the number of invocations in a team. A program that uses teams counts TeamBytes of
	// workgroup memory for each invocation.
	Team      = 32
	TeamBytes = 4

	// HostBuffers bounds the buffers that take a binding, and Binding their numbers.
	HostBuffers = 28
	Binding     = 899

	// WorkgroupBytes bounds workgroup memory, where each buffer is rounded up to WorkgroupAlign and
	// a program with both a Return and a Barrier counts ReturnFlagBytes more.
	WorkgroupBytes  = 32 << 10
	WorkgroupAlign  = 16
	ReturnFlagBytes = 32
)

// SignedIndexes is how many elements a target reaches when it reads an index as signed.
const SignedIndexes = 1 << 31
