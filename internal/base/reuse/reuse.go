// Package reuse keeps working memory from one lowering for the next. Without it the garbage
// collector takes about as long as the lowering itself.
package reuse

import "sync"

// Pool holds values that are not in use. Its zero value is empty, and it is safe for concurrent use.
type Pool[T any] struct{ idle sync.Pool }

// Get gives a value as it was put, or a zero one.
func (p *Pool[T]) Get() *T {
	if value, ok := p.idle.Get().(*T); ok {
		return value
	}
	return new(T)
}

// Put hands in a value, which the caller must no longer use.
func (p *Pool[T]) Put(value *T) { p.idle.Put(value) }

// Zeroed gives n zero elements, in the memory of old if that is large enough.
func Zeroed[T any](old []T, n int) []T {
	if cap(old) < n {
		// The slack spares a new array when a pass adds a few instructions.
		return make([]T, n, n+n/4)
	}
	clear(old[:n])
	return old[:n]
}

// Emptied gives an empty map, which is old unless that is so large that clearing it for each small
// program would cost more than it saves.
func Emptied[K comparable, V any](old map[K]V) map[K]V {
	const largest = 1024
	if old == nil || len(old) > largest {
		return map[K]V{}
	}
	clear(old)
	return old
}
