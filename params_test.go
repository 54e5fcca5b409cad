package isobyte_test

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/ir/irjson"
	"github.com/isobyte/isobyte/lower"
)

const paramsAndLength = `param key u64
readwrite out []u64
param small i32
kernel workgroup_size(1) {
	out[0] = key
	out[1] = u64(u32(small))
	out[2] = byte_len(out)
}`

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A param is the first element of whatever is passed for it, whether it is bound or packed.
func TestAParamMayBeAnyBuffer(t *testing.T) {
	p, err := isobyte.Parse("params.iso", []byte(paramsAndLength))
	noError(t, err)
	stored, err := irjson.Format(p)
	noError(t, err)
	old, err := lower.Lower(p, targets.Find("c"), lower.Options{})
	noError(t, err)
	manifest, err := json.Marshal(old.Manifest)
	noError(t, err)
	released := &isobyte.Embedded{Program: string(stored), Lowered: []isobyte.Lowered{{Target: "c", Manifest: string(manifest), Code: string(old.Code)}}}
	fresh := &isobyte.Embedded{Program: string(stored)}

	for name, on := range map[string]struct {
		target  string
		program *isobyte.Embedded
	}{"reference": {isobyte.Reference, fresh}, "c": {"c", fresh}, "spirv": {"spirv", fresh}, "c in format 1": {"c", released}} {
		t.Run(name, func(t *testing.T) {
			d, err := isobyte.Open(t.Context(), on.target)
			skip.IfMissing(t, err)
			defer d.Close()
			kernel, err := on.program.Kernel(t.Context(), d)
			noError(t, err)
			out := make([]uint64, 3)
			run := func(key isobyte.Arg) error {
				return kernel.Run(t.Context(), isobyte.Groups(1), key, isobyte.Slice("out", out), isobyte.Slice("param.small", []int32{-2, 1, 1}))
			}
			expect := func(what string, key isobyte.Arg, want uint64) {
				noError(t, run(key))
				if !slices.Equal(out, []uint64{want, 0xFFFFFFFE, 24}) {
					t.Errorf("%s gives %x", what, out)
				}
			}
			resident, err := isobyte.Upload(d, []uint64{1<<40 + 5, 6})
			noError(t, err)
			empty, err := d.NewBuffer(0)
			noError(t, err)
			expect("a value", isobyte.Param("key", uint64(1<<63+1)), 1<<63+1)
			expect("an empty slice", isobyte.Slice("param.key", []uint64{}), 0)
			expect("a long slice", isobyte.Slice("param.key", []uint64{3, 4}), 3)
			expect("part of an element", isobyte.Padded("param.key", []byte{1, 2}), 0x201)
			expect("an empty buffer", empty.As("param.key"), 0)
			expect("a buffer", resident.As("param.key"), 1<<40+5)
			_, err = resident.WriteAt([]byte{9}, 0)
			noError(t, err)
			expect("a buffer that has changed", resident.As("param.key"), 1<<40+9)
			resident.Close()
			if err := run(resident.As("param.key")); !errors.Is(err, isobyte.ErrClosed) {
				t.Errorf("a closed buffer gives %v", err)
			}
		})
	}
}
