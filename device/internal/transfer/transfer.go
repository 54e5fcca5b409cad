// Package transfer moves bytes between the host and a device by the fastest way that its runner offers.
//
// One thread cannot copy as fast as a GPU's bus can. So a large transfer is cut into chunks, which
// several threads copy to or from pinned stages while the copy engine moves others.
package transfer

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/isobyte/isobyte/device/internal/driver"
)

const (
	chunkBytes = 4 << 20
	// leastChunks is what a transfer needs to repay threads and stages.
	leastChunks = 4
	// mostThreads fill a bus, and each more would need a stage.
	mostThreads = 12
	wordBytes   = 4
)

// Mover makes one device's transfers, one at a time.
type Mover struct {
	chunkBytes uint64
	threads    int
	// stager and pinner are nil for a runner that is not one.
	stager driver.Stager
	pinner driver.Pinner
	pins   []*Pin
	// rings holds each direction's stages, which are made when they are first needed.
	rings [2][]*slot
}

// NewMover makes nothing on the device yet.
func NewMover(device driver.Device) *Mover {
	stager, _ := device.(driver.Stager)
	pinner, _ := device.(driver.Pinner)
	return &Mover{chunkBytes: chunkBytes, threads: min(runtime.GOMAXPROCS(0), mostThreads), stager: stager, pinner: pinner}
}

// Free frees the stages.
func (m *Mover) Free() {
	for _, ring := range m.rings {
		for _, s := range ring {
			s.stage.Free()
		}
	}
}

// Host fills or empties one part of a transfer, which starts at bytes into it. Several goroutines
// call it at once.
type Host func(part []byte, at uint64) error

// job is one transfer.
type job struct {
	direction    driver.Direction
	memory       driver.Memory
	offset, size uint64
	host         Host
}

// Copy moves a slice, which is not empty, to or from memory.
func (m *Mover) Copy(direction driver.Direction, memory driver.Memory, offset uint64, data []byte) error {
	size, mapped := uint64(len(data)), hostBytes(memory) != nil
	if pin := m.pinOf(data); pin != nil && !mapped {
		return pin.pinned.Copy(direction, memory, offset, data)
	}
	if size < leastChunks*m.chunkBytes || m.stager == nil && !mapped {
		return driver.Copy(direction, memory, offset, data)
	}
	return m.move(job{direction, memory, offset, size, func(part []byte, at uint64) error {
		if direction == driver.ToDevice {
			copy(part, data[at:])
		} else {
			copy(data[at:], part)
		}
		return nil
	}})
}

// Fill sets size bytes from offset on to what fill gives.
func (m *Mover) Fill(memory driver.Memory, offset, size uint64, fill Host) error {
	return m.move(job{driver.ToDevice, memory, offset, size, fill})
}

func hostBytes(memory driver.Memory) []byte {
	if visible, ok := memory.(driver.VisibleMemory); ok {
		return visible.Visible()
	}
	return nil
}

func (m *Mover) move(j job) error {
	if data := hostBytes(j.memory); data != nil {
		return m.inPlace(data[j.offset:][:j.size], j.host)
	}
	if m.stager == nil || j.size < leastChunks*m.chunkBytes {
		return m.bounce(j, 0, j.size)
	}
	// Stages move whole words.
	from := -j.offset % wordBytes
	to := j.size - (j.offset+j.size)%wordBytes
	if err := cmp.Or(m.bounce(j, 0, from), m.bounce(j, to, j.size)); err != nil {
		return err
	}
	return m.staged(j, from, to)
}

// inPlace shares the chunks out among the threads.
func (m *Mover) inPlace(data []byte, host Host) error {
	var next atomic.Uint64
	var working sync.WaitGroup
	size := uint64(len(data))
	errs := make([]error, min(uint64(m.threads), size/m.chunkBytes+1))
	for thread := range errs {
		working.Go(func() {
			for errs[thread] == nil {
				at := next.Add(m.chunkBytes) - m.chunkBytes
				if at >= size {
					return
				}
				errs[thread] = host(data[at:min(at+m.chunkBytes, size)], at)
			}
			next.Store(size)
		})
	}
	working.Wait()
	return cmp.Or(errs...)
}

// bounce moves a range of the transfer through ordinary memory.
func (m *Mover) bounce(j job, from, to uint64) (err error) {
	chunk := make([]byte, min(to-from, m.chunkBytes))
	for at := from; at < to && err == nil; at += m.chunkBytes {
		part := chunk[:min(to-at, m.chunkBytes)]
		if j.direction == driver.ToHost {
			if err = j.memory.Read(j.offset+at, part); err == nil {
				err = j.host(part, at)
			}
		} else if err = j.host(part, at); err == nil {
			err = j.memory.Write(j.offset+at, part)
		}
	}
	return err
}
