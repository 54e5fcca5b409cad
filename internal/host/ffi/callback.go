package ffi

import (
	"sync"
	"sync/atomic"
)

// Registry gives Go values numbers that C code can hand back to a callback.
// A process may make only a few callbacks, so each serves every device.
type Registry[T any] struct {
	last   atomic.Uintptr
	values sync.Map
}

// Add returns a new number for value.
func (r *Registry[T]) Add(value *T) uintptr {
	id := r.last.Add(1)
	r.values.Store(id, value)
	return id
}

// Get returns the value of id, or nil once it was removed.
func (r *Registry[T]) Get(id uintptr) *T {
	value, _ := r.values.Load(id)
	found, _ := value.(*T)
	return found
}

// Remove forgets id.
func (r *Registry[T]) Remove(id uintptr) { r.values.Delete(id) }
