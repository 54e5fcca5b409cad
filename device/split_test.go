package device

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
)

func TestSplitCoversEachWorkgroupOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		groups := [3]uint32(rapid.SliceOfN(rapid.Uint32Range(0, 9), 3, 3).Draw(t, "groups"))
		limit := [3]uint32(rapid.SliceOfN(rapid.Uint32Range(1, 4), 3, 3).Draw(t, "limit"))
		visits := map[[3]uint32]int{}
		for first, launch := range split(groups, &driver.Traits{Limits: Limits{Groups: limit}}) {
			for id := range corners(launch, [3]uint32{1, 1, 1}) {
				for axis := range id {
					if id[axis] += first[axis]; id[axis] >= groups[axis] || launch[axis] > limit[axis] {
						t.Fatalf("launch %v at %v passes the dispatch or the limit", launch, first)
					}
				}
				if visits[id]++; visits[id] > 1 {
					t.Fatalf("workgroup %v runs twice", id)
				}
			}
		}
		if uint64(len(visits)) != dispatch.Product(groups) {
			t.Fatalf("%d workgroups ran", len(visits))
		}
	})
}

func TestSplitDoesNotWrap(t *testing.T) {
	groups := [3]uint32{math.MaxUint32, 3, 1}
	var total uint64
	for _, launch := range split(groups, &driver.Traits{Limits: Limits{Groups: groups}}) {
		if total += dispatch.Product(launch); dispatch.Product(launch) > math.MaxInt32 || total > dispatch.Product(groups) {
			t.Fatalf("launch %v is too large", launch)
		}
	}
	if total != dispatch.Product(groups) {
		t.Errorf("%d workgroups ran, want %d", total, dispatch.Product(groups))
	}
}

func TestSizesAtTheEdges(t *testing.T) {
	if dispatch.CheckSize("words", 4*math.MaxUint32, 4, 0) != nil || dispatch.CheckSize("words", 4<<32, 4, 0) == nil {
		t.Error("a buffer must be refused from exactly 2^32 elements")
	}
	size := [3]uint32{1, 64, 1}
	if checkGroups([3]uint32{1, 1 << 26, 1}, size) != nil || checkGroups([3]uint32{1, 1<<26 + 1, 1}, size) == nil {
		t.Error("a dispatch must be refused from exactly id 2^32")
	}
}
