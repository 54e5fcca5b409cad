package isobyte_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/lower/write"
)

// watched is a target whose code passes through a function.
type watched struct {
	lower.Target
	watch func(code []byte) []byte
}

func (w watched) Emit(kernel *write.Kernel) []byte { return w.watch(w.Target.Emit(kernel)) }

func TestACorruptedOperatorIsRefused(t *testing.T) {
	corrupt := watched{targets.Find("wgsl"), func(code []byte) []byte {
		return bytes.ReplaceAll(code, []byte("countOneBits("), []byte("countLeadingZeros("))
	}}
	sound, err := isobyte.Open(t.Context(), "wgsl")
	skip.IfMissing(t, err)
	sound.Close()
	_, err = isobyte.OpenTarget(t.Context(), corrupt, isobyte.Options{})
	expect[*isobyte.UnavailableError](t, err, "is refused", "u32-bits")
	allowed, err := isobyte.OpenTarget(t.Context(), corrupt, isobyte.Options{AllowRefused: true})
	if err != nil || allowed.Info().Verdict != device.Refused {
		t.Fatalf("the override gave %v", err)
	}
	allowed.Close()
}

func TestKernelsUseTheFeaturesUnlessPortable(t *testing.T) {
	for _, portable := range []bool{false, true} {
		var last []byte
		target := watched{targets.Find("glsl"), func(code []byte) []byte {
			last = bytes.Clone(code)
			return code
		}}
		d, err := isobyte.OpenTarget(t.Context(), target, isobyte.Options{Portable: portable})
		skip.IfMissing(t, err)
		defer d.Close()
		if !portable && !d.Info().Features.Has(feature.Int64) {
			t.Skip("the Vulkan device has no 64-bit integers")
		}
		words := []uint64{1<<63 + 9, 1<<32 + 1}
		err = compile(t, d, "readwrite w []u64\nkernel workgroup_size(1) { w[0] /= w[1] }").Run(t.Context(), isobyte.Groups(1), isobyte.Slice("w", words))
		if wide := bytes.Contains(last, []byte("uint64_t")); err != nil || words[0] != (1<<63+9)/(1<<32+1) || wide == portable {
			t.Errorf("portable %v: got %#x, %v, from\n%s", portable, words[0], err, last)
		}
	}
}

func TestOpenAutoMovesOn(t *testing.T) {
	var first string
	d, err := isobyte.OpenAuto(t.Context(), isobyte.Options{}, func(d *isobyte.Device) error {
		if first != "" {
			return nil
		}
		first = d.Target()
		_, err := d.NewBuffer(1 << 60)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	reasons := d.PassedOver()
	said := slices.ContainsFunc(reasons, func(reason string) bool { return strings.HasPrefix(reason, first+": device limit") })
	if d.Target() == first || !said {
		t.Errorf("after %s came %s, because of %q", first, d.Target(), reasons)
	}
}
