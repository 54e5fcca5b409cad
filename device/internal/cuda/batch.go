package cuda

import (
	"cmp"
	"context"
	"time"
	"unsafe"

	"github.com/isobyte/isobyte/device/internal/driver"
)

func (k *kernel) Run(ctx context.Context, bindings []driver.Binding, launches []driver.Launch) (time.Duration, error) {
	return k.device.RunBatch(ctx, driver.BatchOf(k, bindings, launches))
}

func addressOf(binding driver.Binding) uint64 {
	return binding.Memory.(*memory).address + binding.Offset
}

// argumentsOf points to each buffer's address, and leaves room for the parameter block.
func argumentsOf(call driver.Call) []unsafe.Pointer {
	arguments := make([]unsafe.Pointer, len(call.Bindings)+1)
	for i, binding := range call.Bindings {
		arguments[i] = unsafe.Pointer(new(addressOf(binding)))
	}
	return arguments
}

func (d *device) RunBatch(_ context.Context, batch *driver.Batch) (time.Duration, error) {
	arguments := make([][]unsafe.Pointer, len(batch.Calls))
	for i, call := range batch.Calls {
		arguments[i] = argumentsOf(call)
	}
	var milliseconds float32
	err := d.call("running the kernel on CUDA", func() result {
		status := cu.EventRecord(d.start, 0)
		for i := 0; i < len(batch.Commands) && status == success; i++ {
			command := &batch.Commands[i]
			if call := batch.Calls[command.Call]; call.Kernel == nil {
				status = cu.MemsetD8(addressOf(call.Bindings[0]), 0, call.Bindings[0].Size)
			} else {
				status = call.Kernel.(*kernel).launch(&command.Launch, arguments[command.Call])
			}
		}
		return cmp.Or(status, cu.EventRecord(d.end, 0), cu.EventSynchronize(d.end), cu.EventElapsedTime(&milliseconds, d.start, d.end))
	})
	return time.Duration(float64(milliseconds) * float64(time.Millisecond)), err
}

func (k *kernel) launch(launch *driver.Launch, arguments []unsafe.Pointer) result {
	const sharedBytes, stream, extra = 0, 0, 0
	arguments[len(arguments)-1] = unsafe.Pointer(&launch.Parameters)
	return result(cu.LaunchKernel.Call(uintptr(k.function),
		uintptr(launch.Groups[0]), uintptr(launch.Groups[1]), uintptr(launch.Groups[2]),
		uintptr(k.size[0]), uintptr(k.size[1]), uintptr(k.size[2]),
		sharedBytes, stream, uintptr(unsafe.Pointer(&arguments[0])), extra))
}
