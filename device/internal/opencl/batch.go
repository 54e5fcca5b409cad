package opencl

import (
	"cmp"
	"context"
	"time"
	"unsafe"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/host/ffi"
)

func (k *kernel) Run(ctx context.Context, bindings []driver.Binding, launches []driver.Launch) (time.Duration, error) {
	return k.device.RunBatch(ctx, driver.BatchOf(k, bindings, launches))
}

// submission holds what a batch's commands need until the queue, which runs them in order, is idle.
type submission struct {
	device *device
	events []handle
	// regions holds the sub-buffers of the bindings that start within their memory.
	regions map[driver.Binding]handle
}

// RunBatch sums the commands' own times, since PoCL may compile between two.
func (d *device) RunBatch(_ context.Context, batch *driver.Batch) (total time.Duration, err error) {
	defer ffi.KeepSignals()() // PoCL compiles again at the first launch.
	s := &submission{device: d, regions: map[driver.Binding]handle{}}
	for i := 0; i < len(batch.Commands) && err == nil; i++ {
		command := &batch.Commands[i]
		call := batch.Calls[command.Call]
		if call.Kernel == nil {
			err = s.clear(call.Bindings[0])
			continue
		}
		k := call.Kernel.(*kernel)
		if i == 0 || batch.Commands[i-1].Call != command.Call {
			err = s.bind(k, call.Bindings)
		}
		if err == nil {
			err = s.launch(k, &command.Launch, len(call.Bindings))
		}
	}
	err = cmp.Or(err, s.wait())
	for _, event := range s.events {
		total += runningTime(event)
		cl.ReleaseEvent(event)
	}
	for _, region := range s.regions {
		cl.ReleaseMemObject(region)
	}
	return total, err
}

func (s *submission) wait() error {
	if len(s.events) == 0 {
		return nil
	}
	return cmp.Or(cl.WaitForEvents(uint32(len(s.events)), &s.events[0]), cl.Finish(s.device.queue)).of("running the kernel on OpenCL")
}

func (s *submission) bufferOf(binding driver.Binding) (handle, error) {
	whole, status := binding.Memory.(*memory).buffer, success
	if binding.Offset == 0 {
		return whole, nil
	}
	if s.regions[binding] == 0 {
		region := cl.CreateSubBuffer(whole, memoryReadWrite, bufferRegion, &[2]uintptr{uintptr(binding.Offset), uintptr(binding.Size)}, &status)
		if status != success {
			return 0, status.of("clCreateSubBuffer")
		}
		s.regions[binding] = region
	}
	return s.regions[binding], nil
}

func (s *submission) clear(binding driver.Binding) error {
	var event handle
	if err := binding.Memory.(*memory).clear(binding.Offset, binding.Size, &event).of("clEnqueueFillBuffer"); err != nil {
		return err
	}
	s.events = append(s.events, event)
	return nil
}

func (s *submission) bind(k *kernel, bindings []driver.Binding) error {
	for i, binding := range bindings {
		buffer, err := s.bufferOf(binding)
		if err == nil {
			err = k.setArgument(i, buffer)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (k *kernel) setArgument(index int, buffer handle) error {
	return cl.SetKernelArg(k.kernel, uint32(index), unsafe.Sizeof(buffer), &buffer).of("clSetKernelArg")
}

func (s *submission) launch(k *kernel, launch *driver.Launch, parameterIndex int) error {
	status := success
	parameters := cl.CreateBuffer(s.device.context, memoryReadOnly|memoryCopyHost, uintptr(launch.ParameterBytes), launch.AppendParameters(nil), &status)
	if status != success {
		return status.of("clCreateBuffer")
	}
	defer cl.ReleaseMemObject(parameters) // The queue keeps it while it is needed.
	if err := k.setArgument(parameterIndex, parameters); err != nil {
		return err
	}
	if k.launched {
		return s.enqueue(k, launch.Groups)
	}
	// A kernel's first launch runs alone, so that the time to compile it can be told.
	k.launched = true
	if err := s.wait(); err != nil {
		return err
	}
	k.begin()
	defer k.end()
	if err := s.enqueue(k, launch.Groups); err != nil {
		return err
	}
	k.follow(s.events[len(s.events)-1])
	return s.wait()
}

func (s *submission) enqueue(k *kernel, groups [3]uint32) error {
	var global, local [3]uintptr
	for axis, size := range k.size {
		local[axis], global[axis] = uintptr(size), uintptr(size)*uintptr(groups[axis])
	}
	var event handle
	if err := cl.EnqueueNDRangeKernel(s.device.queue, k.kernel, 3, nil, &global, &local, 0, nil, &event).of("clEnqueueNDRangeKernel"); err != nil {
		return err
	}
	s.events = append(s.events, event)
	return nil
}
