package scalar

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// widestSpan is the most elements from a shared address to the last access through it. No buffer comes
// within that many of 2^32, so two indexes that are in bounds and this close cannot lie across the wrap.
const widestSpan = 1<<16 - 1

// ShareAddresses has bare accesses whose indexes differ by constants go through one Address.
//
//	%x = Load bare @a %i           %p = Address @a %i*4 #11
//	%y = Load bare @a %i+2    =>   %x = LoadAt @a %p; %y = LoadAt @a %p #8
//
// The ends of an Address's span are accesses that are sure to run once it has, so both are in bounds.
// An access in a nest, or after one that may jump away, can only join a span that already holds it.
func ShareAddresses(k *lir.Kernel) {
	s := &sharer{Builder: lir.Builder{Kernel: k}, sums: sums{}, spans: map[neighbourhood][]*span{}, spanOf: map[*lir.Instr]*span{}}
	s.gather(k.Body)
	k.Body = s.rewrite(k.Body)
}

// neighbourhood is equal for the accesses whose indexes differ by constants.
type neighbourhood struct {
	buffer *lir.Buffer
	terms  terms
}

// span is some accesses that share an address.
type span struct {
	first *lir.Instr
	// origin is the constant in the first's index. low and high are the least and greatest distance from it.
	origin    uint32
	low, high int64
	accesses  int
	// stretch is the straight code that the first stands in.
	stretch int
	address *lir.Instr
}

func (s *span) distance(index sum) int64 { return int64(int32(index.constant - s.origin)) }

type sharer struct {
	lir.Builder
	sums sums
	// spans holds those whose first access is in scope.
	spans     map[neighbourhood][]*span
	spanOf    map[*lir.Instr]*span
	stretches int
}

// gather reports whether the block may not run to its end.
func (s *sharer) gather(block []*lir.Instr) (leaves bool) {
	var opened []neighbourhood
	s.stretches++
	stretch := s.stretches
	for _, in := range block {
		s.sums.note(in)
		if (in.Op == lir.Load || in.Op == lir.Store) && in.Bare && in.Args[0].Class == lir.Word {
			if near, isNew := s.join(in, stretch); isNew {
				opened = append(opened, near)
			}
		}
		inBody, inElse := s.gather(in.Body), s.gather(in.Else)
		if inBody || inElse || in.Does(lir.Jumps) {
			s.stretches++
			stretch, leaves = s.stretches, true
		}
	}
	for _, near := range opened {
		s.spans[near] = s.spans[near][:len(s.spans[near])-1]
	}
	return leaves
}

// join puts an access in a span, and reports whether that is a new one.
func (s *sharer) join(in *lir.Instr, stretch int) (near neighbourhood, isNew bool) {
	// mostTried keeps the work linear.
	const mostTried = 8
	index := s.sums.of(in.Args[0])
	near = neighbourhood{in.Buffer, index.terms}
	known := s.spans[near]
	for _, other := range slices.Backward(known[max(len(known)-mostTried, 0):]) {
		low, high := min(other.low, other.distance(index)), max(other.high, other.distance(index))
		if low == other.low && high == other.high || other.stretch == stretch && high-low <= widestSpan {
			other.low, other.high, other.accesses, s.spanOf[in] = low, high, other.accesses+1, other
			return near, false
		}
	}
	s.spanOf[in] = &span{first: in, origin: index.constant, accesses: 1, stretch: stretch}
	s.spans[near] = append(known, s.spanOf[in])
	return near, true
}

var throughAddress = map[lir.Op]form.ID{lir.Load: form.LoadAt, lir.Store: form.StoreAt}

func (s *sharer) rewrite(block []*lir.Instr) []*lir.Instr {
	return s.Nest(func() {
		for _, in := range block {
			in.Body, in.Else = s.rewrite(in.Body), s.rewrite(in.Else)
			if shared := s.spanOf[in]; shared != nil && shared.accesses > 1 {
				size := uint64(in.Buffer.ElementBytes())
				if in == shared.first {
					s.addAddress(shared, size)
				}
				in.N = uint64(shared.distance(s.sums.of(in.Args[0]))-shared.low) * size
				in.Form, in.Args[0] = throughAddress[in.Op], shared.address
			}
			s.Add(in)
		}
	})
}

func (s *sharer) addAddress(shared *span, size uint64) {
	index := shared.first.Args[0]
	if shared.low != 0 {
		index = s.Apply(form.AddU32, index, s.Word(uint32(shared.low)))
	}
	if size > 1 {
		index = s.Apply(form.MulU32, index, s.Word(uint32(size)))
	}
	shared.address = s.Add(s.NewPure(form.Address, lir.Word, index))
	shared.address.Buffer, shared.address.N = shared.first.Buffer, uint64(shared.high-shared.low+1)*size-1
}
