package lir_test

import (
	"testing"

	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/lir"
)

func TestScratchNeverWraps(t *testing.T) {
	for count, fits := range map[uint32]bool{1<<28 - 8: true, 1<<28 - 7: false, 1 << 29: false} {
		k := &lir.Kernel{}
		k.AddBuffer(&lir.Buffer{Access: variant.Private, Element: lir.Wide, Count: count})
		k.LayOutScratch([]variant.Access{variant.Private})
		if k.Failed() == fits {
			t.Errorf("%d elements of 8 bytes: the block has %d bytes, and the excess is %q", count, k.ScratchBytes, k.Excess)
		}
	}
}
