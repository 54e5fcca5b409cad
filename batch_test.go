package isobyte_test

import (
	"testing"

	"github.com/isobyte/isobyte"
)

const addScaled = `
readonly from []u32
readwrite to []u32
param scale u32
kernel workgroup_size(2) { to[invocation_id.x] += scale * from[invocation_id.x] }`

func TestBatchStepsSeeEachOther(t *testing.T) {
	onBoth(t, func(t *testing.T, device *isobyte.Device) {
		kernel, batch := compile(t, device, addScaled), device.NewBatch()
		a, b := []uint32{1, 2}, []uint32{0, 0}
		batch.Add(kernel, isobyte.Groups(1), isobyte.Slice("from", a), isobyte.Slice("to", b), isobyte.Param("scale", 10))
		batch.Add(kernel, isobyte.Groups(1), isobyte.Slice("from", b), isobyte.Slice("to", a), isobyte.Param("scale", 2))
		batch.AddPipeline(compilePipeline(t, device, accumulate), isobyte.Slice("data", b), isobyte.Param("passes", 2))
		noError(t, batch.Run(t.Context()))
		wantWords(t, a, 21, 42)
		wantWords(t, b, 13, 23)
		noError(t, batch.Run(t.Context()))
		wantWords(t, b, 13+210+3, 23+420+3)
		noError(t, device.NewBatch().Run(t.Context()))
	})
}

func TestBatchRefusals(t *testing.T) {
	onBoth(t, func(t *testing.T, device *isobyte.Device) {
		kernel, data := compile(t, device, addScaled), []uint32{1, 2, 3, 4}
		ones, scale := isobyte.Slice("from", []uint32{1, 1}), isobyte.Param("scale", 1)
		// run puts a step that writes to written before one with the other arguments.
		run := func(written isobyte.Arg, other *isobyte.Kernel, args ...isobyte.Arg) error {
			batch := device.NewBatch()
			batch.Add(kernel, isobyte.Groups(1), ones, written, scale)
			batch.Add(other, isobyte.Groups(1), args...)
			return batch.Run(t.Context())
		}
		whole, spare := isobyte.Slice("to", data), isobyte.Slice("to", []uint32{0})
		expect[*isobyte.InputError](t, run(whole, kernel, ones, whole), "step 2 of the batch", "`scale` is not given")
		expect[*isobyte.InputError](t, run(whole, kernel, isobyte.Slice("from", data[1:]), spare, scale), "share memory")
		expect[*isobyte.InputError](t, run(whole, kernel, ones, spare, isobyte.Slice("param.scale", data[3:])), "share memory")
		buffer, err := device.NewBuffer(4)
		noError(t, err)
		expect[*isobyte.InputError](t, run(buffer.As("to"), kernel, ones, spare, buffer.As("param.scale")), "gives the param `scale`")
		elsewhere, err := isobyte.Open(t.Context(), isobyte.Reference)
		noError(t, err)
		expect[*isobyte.InputError](t, run(whole, compile(t, elsewhere, addScaled), ones, spare, scale), "another device")
		wantWords(t, data, 1, 2, 3, 4)
	})
}
