package reference

import (
	"runtime"
	"testing"

	"github.com/isobyte/isobyte/ir/text"
)

// The kernel uses every element in all four ways, and its atomics make Examine try each schedule.
const everyUse = `
readwrite data []u32
readwrite ticket []u32
kernel workgroup_size(64) {
	for i in invocation_id.x..len(data) step 128 {
		data[i] = data[i] + 1
		atomic_compare_exchange(data[i], 7, 8)
		atomic_add(data[i], 1)
	}
	atomic_exchange(ticket[0], 1)
}`

func TestExamineKeepsWithinCheckingBytes(t *testing.T) {
	const size, fixed = 1 << 20, 400 << 10
	p, err := text.Parse("k.iso", []byte(everyUse))
	if err != nil {
		t.Fatal(err)
	}
	k, err := Compile(p)
	if err != nil {
		t.Fatal(err)
	}
	buffers := [][]byte{make([]byte, size), make([]byte, 4)}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	findings, err := Examine(t.Context(), p, [3]uint32{2, 1, 1}, buffers)
	runtime.ReadMemStats(&after)
	if err != nil || !findings.orderMayShow {
		t.Fatalf("got %+v, %v", findings, err)
	}
	taken, promised := after.TotalAlloc-before.TotalAlloc, k.CheckingBytes([]uint64{size, 4})
	if taken > promised+fixed || promised > 5*size {
		t.Errorf("%d bytes of buffers took %d more, and CheckingBytes gives %d", size, taken, promised)
	}
}
