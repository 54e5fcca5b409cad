package main

import (
	"context"
	"encoding/binary"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/isobyte/isobyte/internal/testkit/ulp"
)

// batch is the number of blocks that a worker takes at once. It is large, since CPU devices share their threads.
const batch = 2048

// expectation is the host's side of a part, block by block.
type expectation struct {
	checksums []uint32
	// worst is nil for an operator.
	worst []miss
}

// miss is the greatest error in a block, and its place there.
type miss struct {
	ulp   float64
	place int
}

// queue hands out the first count blocks.
type queue struct {
	count int
	taken atomic.Int64
}

// next gives a batch, or a size of 0 or less at the end.
func (q *queue) next() (first, size int) {
	first = int(q.taken.Add(batch)) - batch
	return first, min(batch, q.count-first)
}

// expect works out the first count blocks on all cores. An operator's results are Go's. A function's
// come from the target named source, and are measured against float64.
func expect(ctx context.Context, p part, count int, source string) (expectation, error) {
	e := expectation{checksums: make([]uint32, count)}
	q := &queue{count: count}
	work := func() error { return e.compute(ctx, p, q) }
	if p.function != nil {
		e.worst = make([]miss, count)
		work = func() error { return e.measure(ctx, p, q, source) }
	}
	var workers errgroup.Group
	for range min(runtime.GOMAXPROCS(0), (count+batch-1)/batch) {
		workers.Go(work)
	}
	return e, workers.Wait()
}

func (p part) apply(o *operands, results *block) {
	for i := range results {
		results[i] = p.want(o.a[i], o.b[i], o.c[i])
	}
}

func (e expectation) compute(ctx context.Context, p part, q *queue) error {
	var o operands
	var results block
	for first, size := q.next(); size > 0 && ctx.Err() == nil; first, size = q.next() {
		for ordinal := first; ordinal < first+size; ordinal++ {
			p.fill(&o, ordinal)
			p.apply(&o, &results)
			e.checksums[ordinal] = checksum(ordinal, &results)
		}
	}
	return ctx.Err()
}

// measure opens a device of its own, since the calls on one take turns.
func (e expectation) measure(ctx context.Context, p part, q *queue, source string) error {
	s, err := open(ctx, source)
	if err != nil {
		return err
	}
	defer s.device.Close()
	k, err := s.compile(ctx, p, true)
	if err != nil {
		return err
	}
	out, err := s.device.NewBuffer(int64(min(batch, q.count)) * blockBytes)
	if err != nil {
		return err
	}
	var o operands
	var results block
	var data [blockBytes]byte
	for first, size := q.next(); size > 0; first, size = q.next() {
		if err := k.run(ctx, first, size, out.As("out")); err != nil {
			return err
		}
		for i := range size {
			if _, err := out.ReadAt(data[:], int64(i)*blockBytes); err != nil {
				return err
			}
			for k := range results {
				results[k] = binary.LittleEndian.Uint32(data[4*k:])
			}
			p.fill(&o, first+i)
			e.checksums[first+i] = checksum(first+i, &results)
			e.worst[first+i] = worstOf(p.function, &o, &results)
		}
	}
	return nil
}

func worstOf(f *ulp.Function, o *operands, results *block) (worst miss) {
	for i, word := range results {
		if off := ulp.Error(float(word), f.True(wide(o.a[i]), wide(o.b[i]))); off > worst.ulp {
			worst = miss{off, i}
		}
	}
	return worst
}

// summary gives the row of the record for a fraction that e covers.
func (e expectation) summary(p part, fraction int) row {
	count := blocks / fraction
	r := row{Part: p.name, Fraction: fraction, Digest: digest(e.checksums[:count])}
	if e.worst == nil {
		return r
	}
	at := 0
	for ordinal, m := range e.worst[:count] {
		if m.ulp > e.worst[at].ulp {
			at = ordinal
		}
	}
	var o operands
	p.fill(&o, at)
	r.Worst, r.Input = e.worst[at].ulp, p.input(&o, e.worst[at].place)
	return r
}
