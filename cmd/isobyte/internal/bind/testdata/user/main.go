// This program is built outside the checkout, with what bind writes for each .iso file here.
// The first release wrote twice_iso.go.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/isobyte/isobyte"
)

// These names are the user's, although the lowered code has them too.
var bits, math, spread, view, Run, Vec2 int

var ctx = context.Background()

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	for _, name := range os.Args[1:] {
		device := open(name)
		fmt.Println("device:", device.Target())
		passSlices(device)
		shareBuffers(device)
		cancel(device)
		device.Close()
		fmt.Println("closed:", errors.Is(Spin(ctx, device, isobyte.Groups(1), []uint32{1}), isobyte.ErrClosed))
	}
}

func open(name string) *isobyte.Device {
	if name != "last" {
		return must(isobyte.Open(ctx, name))
	}
	return must(isobyte.OpenAuto(ctx, isobyte.Options{}, func(d *isobyte.Device) error {
		if d.Target() != isobyte.Reference {
			return errors.New("declined")
		}
		return nil
	}))
}

func passSlices(device *isobyte.Device) {
	// Most of the eight invocations pass the end of some buffer.
	data, bodies := []uint32{1, 2, 3, 4, 5}, []Body{{Mass: 2, Id: 10}, {Mass: 8, Id: 1 << 40}}
	err := Mix(ctx, device, isobyte.Groups(2), data, []int8{-1, 2, -3}, bodies, 1.5, -1)
	kernel := must(MixProgram.Kernel(ctx, device))
	fmt.Println("kernel:", kernel.Target(), strings.HasSuffix(kernel.Driver(), " in process"), data, bodies, err)
	fmt.Println("empty:", Mix(ctx, device, isobyte.Groups(1), nil, nil, nil, 0, 0))
	fmt.Println("refused:", errors.As(Mix(ctx, device, isobyte.Groups(1<<31), data, nil, nil, 0, 0), new(*isobyte.InputError)))

	data = []uint32{10, 20, 30}
	err = Steps(ctx, device, data, 2)
	fmt.Println("pipeline:", must(StepsProgram.Pipeline(ctx, device)).Target(), data, err)
}

// shareBuffers passes one buffer through bound code, a compiled program and the first release's code.
func shareBuffers(device *isobyte.Device) {
	buffer := must(isobyte.Upload(device, []uint32{10, 20, 30}))
	defer buffer.Close()
	steps := must(StepsProgram.Pipeline(ctx, device))
	before := steps.Run(ctx, buffer.As("data"), isobyte.Param("passes", 1))

	program := must(isobyte.Parse("next.iso", []byte("readwrite data []u32\nkernel workgroup_size(3) { data[local_id.x]++ }")))
	next, err := device.Compile(ctx, program)
	if missing, ok := errors.AsType[*isobyte.UnavailableError](err); ok {
		fmt.Println("shared:", missing.Problem)
		return
	}
	batch := device.NewBatch()
	batch.Add(must(next, err), isobyte.Groups(1), buffer.As("data"))
	batch.Add(must(TwiceProgram.Kernel(ctx, device)), isobyte.Groups(2), buffer.As("data"), isobyte.Param("by", 2))
	batch.AddPipeline(steps, buffer.As("data"), isobyte.Param("passes", 1))
	err = errors.Join(before, batch.Run(ctx))
	fmt.Println("shared:", next.Target(), must(isobyte.Download[uint32](buffer)), err)
}

func cancel(device *isobyte.Device) {
	must(SpinProgram.Kernel(ctx, device))
	brief, stop := context.WithTimeoutCause(ctx, 20*time.Millisecond, errors.New("enough"))
	defer stop()
	endless, short := []uint32{0, 0, 0}, []uint32{1, 0, 0}
	fmt.Println("cancelled:", Spin(brief, device, isobyte.Groups(1), endless), endless, Spin(ctx, device, isobyte.Groups(1), short), short)
}
