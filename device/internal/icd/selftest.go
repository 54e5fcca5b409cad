package icd

import (
	"context"
	"encoding/binary"
	"fmt"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/host/cache"
	"github.com/isobyte/isobyte/lower"
)

// selfTestPasses is past the 65,535 at which old versions of lavapipe silently end a shader's loops.
const selfTestPasses = 70_000

var selfTestManifest = lower.Manifest{
	EntryPoint: "main", WorkgroupSize: [3]uint32{1, 1, 1},
	Resources: []lower.Resource{
		{Kind: lower.BufferResource, Slot: 0, Writable: true, ElementBytes: 4},
		{Kind: lower.ParameterResource, Slot: 1},
	},
}

// SelfTest refuses a device that cuts long loops short. The code's entry point, main,
// takes the word n at binding 0 and replaces it with the result of n passes of
// x = 3x + i from 0. A pass is remembered for each driver version.
func SelfTest(ctx context.Context, device driver.Device, code []byte) error {
	name := device.Traits().Name
	passed, key := cache.Default(), cache.NewKey([]byte("self-test"), []byte(name), code)
	if _, ok := passed.Get(key); ok {
		return nil
	}
	got, err := runSelfTest(ctx, device, code)
	if err != nil {
		return fmt.Errorf("self-test of %s: %w", name, err)
	}
	var want uint32
	for i := range uint32(selfTestPasses) {
		want = 3*want + i
	}
	if got != want {
		return &refusal{fmt.Errorf("%s is refused, as it cuts long loops short: %d passes gave %#x, not %#x",
			name, selfTestPasses, got, want)}
	}
	passed.Put(key, nil)
	return nil
}

func runSelfTest(ctx context.Context, device driver.Device, code []byte) (uint32, error) {
	const size = 16
	kernel, err := device.Load(ctx, driver.Program{Manifest: &selfTestManifest, Code: code})
	if err != nil {
		return 0, err
	}
	defer kernel.Free()
	memory, err := device.Allocate(size)
	if err != nil {
		return 0, err
	}
	defer memory.Free()
	word := binary.LittleEndian.AppendUint32(nil, selfTestPasses)
	if err := memory.Write(0, word); err != nil {
		return 0, err
	}
	_, err = kernel.Run(ctx, []driver.Binding{{Memory: memory, Size: size}}, []driver.Launch{{Groups: [3]uint32{1, 1, 1}}})
	if err != nil {
		return 0, err
	}
	err = memory.Read(0, word)
	return binary.LittleEndian.Uint32(word), err
}
