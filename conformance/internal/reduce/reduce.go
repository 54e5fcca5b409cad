// Package reduce shrinks a program and its inputs while they still show a fault.
//
// Edits know nothing of types or scopes. Each is tried on a copy, and kept only if the result is
// smaller, valid, free of races, soon done on the reference, and still failing.
package reduce

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/irjson"
	"github.com/isobyte/isobyte/reference"
)

// Case is one run of a program. Buffers holds the first contents of the host buffers, in order.
type Case struct {
	Program *ir.Program
	Groups  [3]uint32
	Buffers [][]byte
}

// Answer gives the buffers that the reference leaves. It fails for a run outside the spec's promise.
func (c Case) Answer(ctx context.Context) ([][]byte, error) {
	buffers := c.Inputs()
	_, err := reference.Examine(ctx, c.Program, c.Groups, buffers)
	return buffers, err
}

// Inputs gives a copy of the buffers, for a run to change.
func (c Case) Inputs() [][]byte {
	buffers := make([][]byte, len(c.Buffers))
	for i, buffer := range c.Buffers {
		buffers[i] = slices.Clone(buffer)
	}
	return buffers
}

// Test reports whether a case shows the fault. The reference's buffers are want.
type Test func(c Case, want [][]byte) bool

// Reduce gives the smallest failing case that it finds before ctx ends. It does not change start,
// and gives it back when nothing smaller fails.
func Reduce(ctx context.Context, start Case, fails Test) Case {
	began := time.Now()
	if _, err := start.Answer(ctx); err != nil {
		return start
	}
	r := &reducer{best: start, size: measure(start), fails: fails, tried: map[[sha256.Size]byte]bool{}}
	r.patience = 200*time.Millisecond + 4*time.Since(began)
	for shrunk := true; shrunk; {
		shrunk = false
		for _, p := range passes {
			shrunk = r.run(ctx, p) || shrunk
		}
	}
	return r.best
}

// pass lists the edits of one kind that a case allows. At most one of them is applied.
type pass func(c *Case) []func()

// passes start with those that take the most away for each try.
var passes = []pass{
	dropStatements, openNests, dropUnused, shrinkDispatch, replaceExpressions, inlineVariables,
	dropUnused, shrinkBuffers, shrinkLiterals, guardStores,
}

type reducer struct {
	best  Case
	size  size
	fails Test
	tried map[[sha256.Size]byte]bool
	// patience is how long the reference may take, since an edit can make a loop all but endless.
	patience time.Duration
}

func (r *reducer) run(ctx context.Context, p pass) (shrunk bool) {
	for next := 0; ctx.Err() == nil; {
		candidate := r.best.clone()
		edits := p(&candidate)
		if next >= len(edits) {
			break
		}
		edits[next]()
		if size := measure(candidate); slices.Compare(size[:], r.size[:]) < 0 && r.try(ctx, candidate) {
			r.best, r.size, shrunk = candidate, size, true
		} else {
			next++
		}
	}
	return shrunk
}

func (r *reducer) try(ctx context.Context, c Case) bool {
	if ir.Validate(c.Program) != nil {
		return false
	}
	text, err := irjson.Format(c.Program)
	key := sha256.Sum256(fmt.Appendf(text, "%d %x", c.Groups, c.Buffers))
	if err != nil || r.tried[key] {
		return false
	}
	r.tried[key] = true
	ctx, cancel := context.WithTimeout(ctx, r.patience)
	defer cancel()
	want, err := c.Answer(ctx)
	return err == nil && r.fails(c, want)
}
