package isobyte

import (
	"cmp"
	"context"
	"slices"
	"unsafe"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
)

// staging gives the slices of one submission their copies on the device.
type staging struct {
	// copies are in the order of their first use.
	copies []*staged
	bySpan map[span]*staged
}

// span identifies a slice. One call's buffers never alias, so each mention in it has a copy of its own.
type span struct {
	start       *byte
	length      int
	paddedBytes uint64
	mention     int
}

type staged struct {
	transfer
	name    string
	written bool
	// latest is the last call that takes it.
	latest *call
}

// stage gives a call's operands.
func (s *staging) stage(ctx context.Context, on backend, c *call) ([]operand, error) {
	operands := make([]operand, len(c.args))
	for i := range c.args {
		arg, slot := &c.args[i], &c.signature[i]
		switch {
		case arg.buffer != nil:
			operands[i].memory = arg.buffer.memory
			arg.buffer.ranAs.Store(&slot.Buffer)
		case slot.IsScalar():
			operands[i].value = arg.filled(slot)
		default:
			key := span{start: unsafe.SliceData(arg.data), length: len(arg.data), paddedBytes: slot.Padded(uint64(len(arg.data)))}
			copied, err := s.copyOf(ctx, on, key, c)
			if err != nil {
				return nil, err
			}
			copied.data, copied.name, copied.written = arg.data, slot.Name, copied.written || slot.Access.Writable()
			operands[i].memory = copied.memory
		}
	}
	return operands, nil
}

func (s *staging) copyOf(ctx context.Context, on backend, key span, c *call) (*staged, error) {
	for s.bySpan[key] != nil && s.bySpan[key].latest == c {
		key.mention++
	}
	if s.bySpan[key] == nil {
		allocated, err := on.allocate(ctx, key.paddedBytes)
		if err != nil {
			return nil, err
		}
		if s.bySpan == nil {
			s.bySpan = map[span]*staged{}
		}
		s.bySpan[key] = &staged{transfer: transfer{memory: allocated}}
		s.copies = append(s.copies, s.bySpan[key])
	}
	s.bySpan[key].latest = c
	return s.bySpan[key], nil
}

// checkSharing refuses memory that one step writes and another would not see written: a part of a slice,
// or the value of a param, which is read before the first step.
func (s *staging) checkSharing(calls []call) error {
	if len(calls) < 2 {
		return nil
	}
	spans, written, scalars := slices.Clone(s.copies), map[*Buffer]bool{}, map[*Buffer]string{}
	for _, c := range calls {
		for i := range c.args {
			switch arg, slot := &c.args[i], &c.signature[i]; {
			case arg.scalar != "":
			case arg.buffer != nil && slot.Access.Writable():
				written[arg.buffer] = true
			case arg.buffer != nil && slot.IsScalar():
				scalars[arg.buffer] = slot.Label()
			case slot.IsScalar():
				spans = append(spans, &staged{transfer: transfer{data: arg.data}, name: slot.Label()})
			}
		}
	}
	for buffer, name := range scalars {
		if written[buffer] {
			return dispatch.Refuse("let the kernel read it as a buffer, or use two batches", "a step of the batch writes the buffer that gives the param %s", source.Quote(name))
		}
	}
	return checkOverlaps(spans)
}

func checkOverlaps(spans []*staged) error {
	start := func(s *staged) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(s.data))) }
	spans = slices.DeleteFunc(spans, func(s *staged) bool { return len(s.data) == 0 })
	slices.SortFunc(spans, func(a, b *staged) int { return cmp.Compare(start(a), start(b)) })
	// Of the spans so far, this one ends last. One that is written overlaps none of them, so it is this one while it lasts.
	var furthest *staged
	for _, next := range spans {
		if furthest != nil && (furthest.written || next.written) && dispatch.Overlap(furthest.data, next.data) {
			return dispatch.Refuse("pass the very same slice to each step, or use a Buffer",
				"the slices of %s and %s in the batch share memory, which a step may write", source.Quote(furthest.name), source.Quote(next.name))
		}
		if furthest == nil || start(next)+uintptr(len(next.data)) > start(furthest)+uintptr(len(furthest.data)) {
			furthest = next
		}
	}
	return nil
}

func (s *staging) inputs() (transfers []transfer) {
	for _, copied := range s.copies {
		transfers = append(transfers, copied.transfer)
	}
	return transfers
}

func (s *staging) outputs() (transfers []transfer) {
	for _, copied := range s.copies {
		if copied.written {
			transfers = append(transfers, copied.transfer)
		}
	}
	return transfers
}

func (s *staging) release() {
	for _, copied := range s.copies {
		copied.memory.Close()
	}
}
