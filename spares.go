package isobyte

import "slices"

// Idle temporaries past either of these are freed before another is made.
const (
	mostIdleBytes = 64 << 20
	mostIdle      = 256
)

// spares keeps a pipeline's temporaries, since making one takes far longer than clearing it.
type spares struct {
	held []spare
}

type spare struct {
	memory memory
	bytes  uint64
	inUse  bool
}

// reuse gives idle memory of a size, or nil.
func (s *spares) reuse(bytes uint64) memory {
	i := slices.IndexFunc(s.held, func(held spare) bool { return !held.inUse && held.bytes == bytes })
	if i < 0 {
		return nil
	}
	s.held[i].inUse = true
	return s.held[i].memory
}

func (s *spares) begin(fresh memory, bytes uint64) {
	s.held = append(s.held, spare{memory: fresh, bytes: bytes, inUse: true})
}

func (s *spares) end(ended memory) {
	s.held[slices.IndexFunc(s.held, func(held spare) bool { return held.memory == ended })].inUse = false
}

func (s *spares) endAll() {
	for i := range s.held {
		s.held[i].inUse = false
	}
}

func (s *spares) worthFreeing() bool {
	count, bytes := 0, uint64(0)
	for _, held := range s.held {
		if !held.inUse {
			count, bytes = count+1, bytes+held.bytes
		}
	}
	return count > mostIdle || bytes > mostIdleBytes
}

// free closes all that is idle. No step that waits may take any of it.
func (s *spares) free() {
	s.held = slices.DeleteFunc(s.held, func(held spare) bool {
		if !held.inUse {
			held.memory.Close()
		}
		return !held.inUse
	})
}
