package reference

import (
	"fmt"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/internal/launch/element"
	"github.com/isobyte/isobyte/ir"
)

// InputError reports buffers, a dispatch or options that are refused before anything runs.
// It has the Problem in words, and a Fix.
type InputError = dispatch.Error

// Touch is one access to an element.
type Touch struct {
	// Variant is Load, Store or Atomic.
	Variant    string
	Pos        ir.Pos
	Invocation [3]uint32
}

func (t Touch) String() string {
	text := fmt.Sprintf("the %s of invocation %s", t.Variant, idText(t.Invocation))
	if t.Pos.Line != 0 {
		text += " at " + t.Pos.String()
	}
	return text
}

func idText(id [3]uint32) string { return fmt.Sprintf("%d,%d,%d", id[0], id[1], id[2]) }

// AssertError reports the first assert that failed. It has the assert's Pos, the Invocation, and the Message if any.
type AssertError = dispatch.AssertError

// BoundsError reports an access out of bounds. See Options.CheckBounds. Here and in the other
// errors, the elements of a buffer of structs are those structs.
type BoundsError struct {
	Buffer        string
	Index, Length uint32
	Touch         Touch
	// IndexUnknown says that the program had replaced the index of a struct, or of an array in one.
	IndexUnknown bool
}

func (e *BoundsError) Error() string {
	if e.IndexUnknown {
		return fmt.Sprintf("out of bounds: %s has an index past the %d elements of buffer %s, or past an array in one. Fix: compare the index with the length first.",
			e.Touch, e.Length, source.Quote(e.Buffer))
	}
	return fmt.Sprintf("out of bounds: %s has index %d, but buffer %s has %d elements. Fix: compare the index with the buffer's length first.",
		e.Touch, e.Index, source.Quote(e.Buffer), e.Length)
}

// RaceError reports a data race: two invocations touch one element, at least one writing and at
// least one not atomic, with no barrier between them.
type RaceError struct {
	Buffer  string
	Element uint32
	// Field is the path within a struct, or empty.
	Field         string
	First, Second Touch
	// SameWorkgroup tells that a barrier could order the two.
	SameWorkgroup bool
}

func (e *RaceError) Error() string {
	fix := "give each workgroup its own elements, use atomics for both, or split the work into two dispatches"
	if e.SameWorkgroup {
		fix = "put a barrier between them, give each invocation its own elements, or use atomics for both"
	}
	return fmt.Sprintf("data race on %s of buffer %s: nothing orders %s and %s. Fix: %s.",
		element.Place(uint64(e.Element), e.Field), source.Quote(e.Buffer), e.First, e.Second, fix)
}

// OrderError reports output that depends on the order of atomics.
type OrderError struct {
	// Buffer, Element and, within a struct, Field tell the first difference between Lockstep and Schedule.
	Buffer   string
	Element  uint32
	Field    string
	Schedule Schedule
	Seed     uint64
}

func (e *OrderError) Error() string {
	return fmt.Sprintf("%s of buffer %s depends on the order of atomics: the %s and %s schedules give different bytes. "+
		"Fix: keep the values that contended atomics return out of the output, and use atomics that commute.",
		element.Place(uint64(e.Element), e.Field), source.Quote(e.Buffer), Lockstep, e.Schedule)
}
