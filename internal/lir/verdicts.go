package lir

import "github.com/isobyte/isobyte/internal/base/source"

// Verdict says how a loop of the source runs on a target that vectorizes. The zero value says nothing.
type Verdict uint8

// The verdicts. Those from OneInvocation on are reasons why a loop stays scalar.
const (
	AcrossInvocations Verdict = iota + 1
	InGangs
	AlongRow
	Unrolled
	OncePerWorkgroup
	Interleaved
	OneInvocation
	TooFewInvocations
	TooLittleWork
	TooLarge
	ScatteredAccesses
	ScalarOperator
	Atomics
	WaitsOnAtomic
	InnerLoop
	ReturnsBeforeBarrier
)

// IsScalar reports whether the verdict is such a reason.
func (v Verdict) IsScalar() bool { return v >= OneInvocation }

// WholeKernel is the number that stands for the code outside all loops of the source.
const WholeKernel = 0

// SourceLoop is a loop of the program. The N of each instruction that stands for it is its number.
type SourceLoop struct {
	At      source.Pos
	Verdict Verdict
	// weight is the time of the part that the verdict is about.
	weight float64
}

// NewSourceLoop gives the next number. The first is WholeKernel.
func (c *Code) NewSourceLoop(at source.Pos) uint64 {
	c.SourceLoops = append(c.SourceLoops, SourceLoop{At: at})
	return uint64(len(c.SourceLoops) - 1)
}

// Note records a verdict on part of a source loop. That on the part which takes longest counts.
func (c *Code) Note(number uint64, verdict Verdict, weight float64) {
	if number < uint64(len(c.SourceLoops)) && weight >= c.SourceLoops[number].weight {
		c.SourceLoops[number].Verdict, c.SourceLoops[number].weight = verdict, weight
	}
}
