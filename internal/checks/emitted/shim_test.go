package emitted

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/generated/msl"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/lower"
)

const shimProgram = `readwrite out []u32
workgroup tile [4]u32
kernel workgroup_size(2) {
	tile[local_id.x] += 7
	barrier
	atomic_compare_exchange(out[local_id.x], 0, tile[local_id.x^1])
}`

// runBroken runs shimProgram in one of msl's setups, with a part of its Metal code replaced.
func runBroken(t *testing.T, setupName, old, replacement string) (out [2]uint32, err error) {
	path := filepath.Join(t.TempDir(), "shim.iso")
	check(t, os.WriteFile(path, []byte(shimProgram), 0o600))
	result := lowered(t, path, "msl")
	if !bytes.Contains(result.Code, []byte(old)) {
		t.Fatalf("the code has no %q:\n%s", old, result.Code)
	}
	code := bytes.ReplaceAll(result.Code, []byte(old), []byte(replacement))
	execution := msl.Target.Table().Execution
	setups := execution.Setups()
	setup := setups[slices.IndexFunc(setups, func(s lower.Setup) bool { return s.Name == setupName })]
	if _, err := device.Probe(t.Context(), execution, setup); skip.Excused(err) {
		t.Skip(err)
	}
	if setup.Runner == lower.NoRunner {
		return out, device.Check(t.Context(), execution, setup, code, result.Manifest, device.Options{})
	}
	d, err := device.Open(t.Context(), execution, setup, device.Options{})
	check(t, err)
	defer d.Close()
	kernel, err := d.Compile(t.Context(), code, result.Manifest)
	if err != nil {
		return out, err
	}
	data := make([]byte, 8)
	_, err = kernel.Run(t.Context(), [3]uint32{1, 1, 1}, [][]byte{data})
	return [2]uint32{binary.LittleEndian.Uint32(data), binary.LittleEndian.Uint32(data[4:])}, err
}

const metalBarrier = "threadgroup_barrier(mem_flags::mem_device | mem_flags::mem_threadgroup);"

func TestShimRefusesWhatMetalWould(t *testing.T) {
	for _, fault := range []struct{ setup, old, replacement, want string }{
		{"shim", "threadgroup_position_in_grid", "threadgroup_place_in_grid", "threadgroup_place_in_grid"},
		{"shim", "[[buffer(1)]]", "[[buffer(31)]]", "31 buffer slots"},
		{"shim", "mem_flags::mem_device | ", "", "weaker"},
		{"shim", "device atomic_uint", "device uint", "atomic_uint"},
		{"address-spaces", "device atomic_uint", "atomic_uint", "atomic_uint"},
		{"address-spaces", "constant uint *iso_params", "const uint *iso_params", "no viable conversion"},
		{"address-undefined", metalBarrier, "if (iso_local.x == 0u) " + metalBarrier, "the same barrier"},
		{"thread", metalBarrier, "", "data race"},
	} {
		t.Run(fault.setup, func(t *testing.T) {
			_, err := runBroken(t, fault.setup, fault.old, fault.replacement)
			if _, refused := errors.AsType[*device.DriverError](err); !refused || !strings.Contains(err.Error(), fault.want) {
				t.Errorf("with %q for %q: got %v, want an error with %q", fault.replacement, fault.old, err, fault.want)
			}
		})
	}
}

func TestShimShowsWhatMetalMight(t *testing.T) {
	for _, fault := range []struct {
		name, old, replacement string
		isRight                bool
	}{
		{"unchanged", metalBarrier, metalBarrier, true},
		{"no barrier", metalBarrier, "", false},
		{"no zeroing", "] = 0u;", "] = tile_0[3];", false},
		{"no retry", "while (", "if (", false},
	} {
		t.Run(fault.name, func(t *testing.T) {
			out, err := runBroken(t, "shim", fault.old, fault.replacement)
			if check(t, err); (out == [2]uint32{7, 7}) != fault.isRight {
				t.Errorf("got %#x", out)
			}
		})
	}
}
