package isobyte_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/isobyte/isobyte"
)

func compilePipeline(t *testing.T, device *isobyte.Device, source string) *isobyte.Pipeline {
	t.Helper()
	p, err := isobyte.ParsePipeline("p.iso", []byte(source))
	noError(t, err)
	pipeline, err := device.CompilePipeline(t.Context(), p)
	noError(t, err)
	return pipeline
}

func wantWords[T comparable](t *testing.T, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Each pass adds into a temporary, which must start at zero although its memory is used again.
const accumulate = `
readwrite data []u32
param passes u32

kernel add_to(from, to []u32, extra u32) workgroup_size(4) {
	i := invocation_id.x
	to[i] += from[i] + extra
}

pipeline {
	assert(len(data) != 7, "not", len(data))
	for pass in 0..passes {
		temporary sums [len(data)]u32
		add_to(data, sums, pass) invocations(len(data))
		clear(data)
		add_to(sums, data, 1) invocations(len(data))
	}
}
`

func TestPipelineLoopsOverTemporaries(t *testing.T) {
	onBoth(t, func(t *testing.T, device *isobyte.Device) {
		pipeline := compilePipeline(t, device, accumulate)
		var group errgroup.Group
		// The last needs a longer plan than the first guess, and more steps than one submission has.
		for _, passes := range []uint32{0, 1, 3, 3, 17_000} {
			group.Go(func() error {
				data, added := []uint32{10, 20, 30, 40, 50}, passes*(passes+1)/2
				err := pipeline.Run(t.Context(), isobyte.Slice("data", data), isobyte.Param("passes", passes))
				wantWords(t, data, 10+added, 20+added, 30+added, 40+added, 50+added)
				return err
			})
		}
		noError(t, group.Wait())
		noError(t, pipeline.Run(t.Context(), isobyte.Slice("data", []uint32{}), isobyte.Param("passes", 2)))
	})
}

func TestPipelineRefusals(t *testing.T) {
	onBoth(t, func(t *testing.T, device *isobyte.Device) {
		pipeline, data := compilePipeline(t, device, accumulate), make([]uint32, 7)
		expect[*isobyte.InputError](t, pipeline.Run(t.Context(), isobyte.Slice("data", data), isobyte.Param("passes", 1)), "p.iso:11:2", "not 7")
		expect[*isobyte.InputError](t, pipeline.Run(t.Context(), isobyte.Slice("data", data)), "parameter `passes` is not given")
		wantWords(t, data, make([]uint32, 7)...)

		huge := compilePipeline(t, device, "kernel k(a []u32) workgroup_size(64) { a[0] = 1 }\npipeline {\ntemporary a [1]u32\nk(a) groups(1 << 30)\n}")
		expect[*isobyte.InputError](t, huge.Run(t.Context()), "p.iso:4:1", "invocation ids past")
		greedy := compilePipeline(t, device, "pipeline {\ntemporary _a [1<<32 - 1][1000]u64\n}")
		expect[*isobyte.LimitError](t, greedy.Run(t.Context()), "p.iso:2:1")

		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
		defer cancel()
		if err := compilePipeline(t, device, "pipeline {\nwhile true {}\n}").Run(ctx); err != context.DeadlineExceeded {
			t.Errorf("an endless schedule gave %v", err)
		}
		pipeline.Close()
		if err := pipeline.Run(t.Context(), isobyte.Slice("data", data[:1]), isobyte.Param("passes", 0)); err != isobyte.ErrClosed {
			t.Errorf("a closed pipeline gave %v", err)
		}
	})
}

func TestPipelinePassesEveryTypeOfValue(t *testing.T) {
	onBoth(t, func(t *testing.T, device *isobyte.Device) {
		pipeline := compilePipeline(t, device, `
readonly text []u32
readwrite out []i64
param half f16

kernel show(short []u8, a i32, b i64, c f32, d bool, e vec2f32, f vec4i32) workgroup_size(1) {
	out[0], out[1], out[2], out[3], out[4], out[5] = i64(a), b, i64(c), i64(u32(d)), i64(e.y), i64(f.w)
	out[6], out[7], out[8] = i64(byte_len(text)), i64(byte_len(short)), i64(half)
}

pipeline {
	temporary short [len(text) + 1]u8
	show(short, -1, -1<<40, -2*half, true, vec2f32(1, 7), vec4i32(1, 2, 3, -4)) groups(1)
}`)
		out := make([]int64, 9)
		noError(t, pipeline.Run(t.Context(), isobyte.Padded("text", []byte("hello")), isobyte.Slice("out", out), isobyte.Param("half", 3.0)))
		wantWords(t, out, -1, -1<<40, -6, 1, 7, -4, 5, 3, 3)
	})
}

// The temporaries of all the passes together would pass the most that stay idle.
func TestPipelineFreesTemporariesOfOtherSizes(t *testing.T) {
	onBoth(t, func(t *testing.T, device *isobyte.Device) {
		pipeline := compilePipeline(t, device, `
readwrite total []u32

kernel measure(a []u32) workgroup_size(1) {
	a[0] += len(a)
	total[0] += a[0]
}

pipeline {
	for n in 1..600 {
		temporary a [n]u32
		measure(a) groups(1)
	}
}`)
		total := []uint32{0}
		noError(t, pipeline.Run(t.Context(), isobyte.Slice("total", total)))
		wantWords(t, total, 599*600/2)
	})
}
