package driver

import "context"

// RunNothing launches no workgroups over small buffers. It makes a driver that compiles at the
// first launch do so now.
func RunNothing(ctx context.Context, device Device, kernel Kernel, buffers int) error {
	const size = 16
	bindings := make([]Binding, buffers)
	for i := range bindings {
		memory, err := device.Allocate(size)
		if err != nil {
			return err
		}
		defer memory.Free()
		bindings[i] = Binding{Memory: memory, Size: size}
	}
	_, err := kernel.Run(ctx, bindings, []Launch{{}})
	return err
}
