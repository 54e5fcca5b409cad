package isobyte_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/ir"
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
	old, err := lower.Lower(p, targets.Find("c"), lower.Options{})
	noError(t, err)
	released, fresh := embedded(t, p, old), embedded(t, p)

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

// olderRunner is a target whose outside runner has not asked for ABI 2.
type olderRunner struct {
	lower.Target
	table lower.Table
}

func (o *olderRunner) Table() *lower.Table { return &o.table }

func TestAnOutsideRunnerKeepsFormat1(t *testing.T) {
	c := targets.Find("c")
	target := &olderRunner{Target: c, table: *c.Table()}
	setup := lower.Setup{
		Name: "older", Runner: lower.CommandRunner, Command: lower.Command{"$output"},
		Build: lower.Command{"cc", "-pthread", "-DISOBYTE_ENTRY=$entry", "-o", "$output", "$source", "$dir/isobyte_runner.c"},
	}
	target.table.Execution.Run = setup
	p, err := isobyte.Parse("params.iso", []byte(paramsAndLength))
	noError(t, err)
	packed, err := lower.Lower(p, c, lower.Options{ABI: lower.ABI2})
	noError(t, err)

	bare, err := device.Open(t.Context(), target.table.Execution, setup, device.Options{})
	skip.IfMissing(t, err)
	defer bare.Close()
	if _, err := bare.Compile(t.Context(), packed.Code, packed.Manifest); err == nil || !strings.Contains(err.Error(), "`abi: 2`") {
		t.Errorf("a manifest of format 2 gives %v", err)
	}

	// Code that bind wrote in ABI 2 is set aside.
	d, err := isobyte.OpenTarget(t.Context(), target, isobyte.Options{})
	noError(t, err)
	defer d.Close()
	kernel, err := embedded(t, p, packed).Kernel(t.Context(), d)
	noError(t, err)
	out := make([]uint64, 3)
	noError(t, kernel.Run(t.Context(), isobyte.Groups(1), isobyte.Param("key", 7), isobyte.Slice("out", out), isobyte.Param("small", 5)))
	if !slices.Equal(out, []uint64{7, 5, 24}) {
		t.Errorf("got %d", out)
	}
}

func embedded(t *testing.T, p *ir.Program, results ...*lower.Result) *isobyte.Embedded {
	stored, err := irjson.Format(p)
	noError(t, err)
	e := &isobyte.Embedded{Program: string(stored)}
	for _, result := range results {
		manifest, err := json.Marshal(result.Manifest)
		noError(t, err)
		e.Lowered = append(e.Lowered, isobyte.Lowered{Target: result.Manifest.Target, Manifest: string(manifest), Code: string(result.Code)})
	}
	return e
}
