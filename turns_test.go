package isobyte_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/isobyte/isobyte"
)

func TestWaitingForATurnEndsWithTheContext(t *testing.T) {
	onBoth(t, func(t *testing.T, device *isobyte.Device) {
		endless := compile(t, device, "readwrite out []u32\nkernel workgroup_size(1) { for i in 0..out[1] { for j in 0..out[1] { out[0] = out[0]*3 + j } } }")
		add := compile(t, device, addSource)
		hog, release := context.WithTimeout(t.Context(), time.Minute)
		defer release()
		hogged := make(chan error, 1)
		go func() { hogged <- endless.Run(hog, isobyte.Groups(1), isobyte.Slice("out", []uint32{1, 0xFFFFFFFF})) }()

		// Runs succeed until the endless one has the turn.
		cause := errors.New("tired of waiting")
		var err error
		for err == nil && hog.Err() == nil {
			ctx, cancel := context.WithTimeoutCause(t.Context(), 200*time.Millisecond, cause)
			err = add.Run(ctx, isobyte.Groups(1), isobyte.Slice("a", []uint32{1}), isobyte.Slice("out", []uint32{0}), isobyte.Param("n", 1))
			cancel()
		}
		ctx, cancel := context.WithTimeoutCause(t.Context(), 20*time.Millisecond, cause)
		defer cancel()
		again := add.Run(ctx, isobyte.Groups(1), isobyte.Slice("a", []uint32{1}), isobyte.Slice("out", []uint32{0}), isobyte.Param("n", 1))
		if !errors.Is(err, cause) || !errors.Is(again, cause) || hog.Err() != nil {
			t.Errorf("got %v and %v, and the endless run's context is at %v", err, again, hog.Err())
		}
		release()
		<-hogged
	})
}
