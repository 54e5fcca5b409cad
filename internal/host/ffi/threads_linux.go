package ffi

import (
	"sync"

	"github.com/ebitengine/purego"
)

// threadAttributes has room for the C library's pthread_attr_t.
type threadAttributes [16]uint64

var pthread struct {
	GetDefault func(*threadAttributes) int32          `c:"pthread_getattr_default_np"`
	SetDefault func(*threadAttributes) int32          `c:"pthread_setattr_default_np"`
	SetStack   func(*threadAttributes, uint64) int32  `c:"pthread_attr_setstacksize"`
	GetStack   func(*threadAttributes, *uint64) int32 `c:"pthread_attr_getstacksize"`
	Destroy    func(*threadAttributes) int32          `c:"pthread_attr_destroy"`
}

var bindPthread = sync.OnceValue(func() error { return Library(purego.RTLD_DEFAULT).Bind(&pthread, "") })

// WidenStacks gives each thread that starts before restore is called a stack of at least so many
// bytes, whatever `ulimit -s` says. It returns the size that they get, or 0 when that is not known.
func WidenStacks(bytes uint64) (granted uint64, restore func()) {
	attributes := new(threadAttributes)
	if bindPthread() != nil || pthread.GetDefault(attributes) != 0 {
		return 0, func() {}
	}
	set := func(size uint64) bool {
		return pthread.SetStack(attributes, size) == 0 && pthread.SetDefault(attributes) == 0
	}
	var before uint64
	pthread.GetStack(attributes, &before)
	granted = max(before, bytes&^(1<<20-1))
	if !set(granted) {
		granted = before
	}
	return granted, func() {
		set(before)
		pthread.Destroy(attributes)
	}
}

// ShareOneHeap stops the C library from reserving 64 MiB of address space for each new thread's heap.
func ShareOneHeap() {
	const arenaMax = -8
	var c struct {
		Set func(option, value int32) int32 `c:"mallopt"`
	}
	if Library(purego.RTLD_DEFAULT).Bind(&c, "") == nil {
		c.Set(arenaMax, 1)
	}
}
