package passes

import (
	"math/bits"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/reuse"
	"github.com/isobyte/isobyte/internal/lir"
)

// valueKey is equal for instructions that give equal values.
type valueKey struct {
	form    form.ID
	bare    uint16
	n       uint32
	a, b, c int32
}

// valueTable holds the values that are in scope. It is a hash table whose entries form a stack, so
// that leaving a scope costs no search; a map here took a third of simplify's time.
type valueTable struct {
	// heads and each entry's next are places in entries, counted from 1.
	heads   []int32
	entries []valueEntry
}

type valueEntry struct {
	key  valueKey
	next int32
	in   *lir.Instr
}

// reset empties the table, and sizes it for about this many values.
func (t *valueTable) reset(values int) {
	t.heads, t.entries = reuse.Zeroed(t.heads, 1<<bits.Len(uint(values))), t.entries[:0]
}

func (t *valueTable) head(key valueKey) *int32 {
	const odd = 0x9E3779B97F4A7C15
	hash := (uint64(key.form)<<32 | uint64(key.n)) * odd
	hash = (bits.RotateLeft64(hash, 32) ^ uint64(key.a)) * odd
	hash = (bits.RotateLeft64(hash, 32) ^ uint64(key.b)<<32 ^ uint64(key.c)) * odd
	return &t.heads[hash>>32*uint64(len(t.heads))>>32]
}

// intern gives the instruction that has this key, which is in when none had.
func (t *valueTable) intern(key valueKey, in *lir.Instr) *lir.Instr {
	head := t.head(key)
	for at := *head; at != 0; at = t.entries[at-1].next {
		if t.entries[at-1].key == key {
			return t.entries[at-1].in
		}
	}
	t.entries = append(t.entries, valueEntry{key, *head, in})
	*head = int32(len(t.entries))
	return in
}

// forget drops the values added since there were this many.
func (t *valueTable) forget(count int) {
	for i := len(t.entries) - 1; i >= count; i-- {
		*t.head(t.entries[i].key) = t.entries[i].next
	}
	t.entries = t.entries[:count]
}
