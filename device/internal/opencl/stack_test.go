package opencl

import (
	"bytes"
	"errors"
	"testing"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/lower"
)

func TestAKernelThatCouldPassTheStackIsRefused(t *testing.T) {
	d := &device{stackBytes: 8 << 20}
	// 1,000 vectors for each of 1,024 invocations are 16 MB.
	code := bytes.Repeat([]byte("const uint4 v = data[i];\n"), 1000)
	for invocations, refused := range map[uint32]bool{64: false, 1024: true} {
		err := d.checkStack(driver.Program{Code: code, Manifest: &lower.Manifest{WorkgroupSize: [3]uint32{invocations, 1, 1}}})
		if errors.As(err, new(*driver.LimitError)) != refused {
			t.Errorf("%d invocations gave %v", invocations, err)
		}
	}
}
