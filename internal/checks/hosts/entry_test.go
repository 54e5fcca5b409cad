package hosts

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/host/toolchain"
	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/lower"
)

// pick has a table and calls a helper, whose names must not meet those of a second copy.
const pick = `readwrite out []u32
param n u32
const table = [2]u32{FIRST, 1}
define FIRST = 0
kernel workgroup_size(1) {
	out[0] = table[n] + popcount(out[0])
}`

const caller = `#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef void kernel(void *const *, const uint32_t *, uint64_t, uint64_t, const volatile uint32_t *, void *);
kernel a, second;
uint64_t a_scratch(void), second_scratch(void);

int main(void) {
  _Alignas(64) uint32_t out[1] = {7};
  const uint32_t params[36] = {[4] = 1, 1, 1, [8] = 1}, stop = 0;
  void *buffers[] = {out};
  a(buffers, params, 0, 1, &stop, aligned_alloc(64, (a_scratch() + 63) / 64 * 64));
  printf("%u ", out[0]);
  second(buffers, params, 0, 1, &stop, aligned_alloc(64, (second_scratch() + 63) / 64 * 64));
  printf("%u", out[0]);
}
`

func TestTwoKernelsLinkIntoOneProgram(t *testing.T) {
	compiler, err := toolchain.Program("gcc")
	skip.IfMissing(t, err)
	folder := t.TempDir()
	sources := map[string][]byte{"main.c": []byte(caller)}
	for entry, first := range map[string]string{"a": "100", "second": "2000"} {
		p := kerneltest.Parse(t, pick, map[string]string{"FIRST": first})
		sources[entry+".c"] = must(lower.Lower(p, targets.Find("c"), lower.Options{ABI: lower.ABI2, Entry: entry}))(t).Code
	}
	build := exec.CommandContext(t.Context(), compiler, "-std=c11", "-Wall", "-Werror", "-o", "both.exe")
	build.Dir = folder
	for name, source := range sources {
		build.Args = append(build.Args, name)
		if err := os.WriteFile(filepath.Join(folder, name), source, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if log, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	// 7 has three bits set, and 103 has five.
	if got := must(exec.CommandContext(t.Context(), filepath.Join(folder, "both.exe")).Output())(t); string(got) != "103 2005" {
		t.Errorf("the program prints %q", got)
	}
}

// The name is the one that the table would get, so the passes must find another for that.
func TestARenamedEntryPointRuns(t *testing.T) {
	p := kerneltest.Parse(t, pick, map[string]string{"FIRST": "100"})
	for _, target := range targets.All() {
		table := target.Table()
		// The programs that run go and msl call the usual name.
		if table.FixedEntry || table.Name == "go" || table.Name == "msl" {
			continue
		}
		t.Run(table.Name, func(t *testing.T) {
			lowered := must(lower.Lower(p, target, lower.Options{ABI: lower.ABI2, Entry: "table_0"}))(t)
			kernel := must(kerneltest.Open(t, target).Compile(t.Context(), lowered.Code, lowered.Manifest))(t)
			data := [][]byte{{7, 0, 0, 0}, {0, 0, 0, 0}}
			must(kernel.Run(t.Context(), [3]uint32{1, 1, 1}, data))(t)
			if diff := cmp.Diff([]byte{103, 0, 0, 0}, data[0]); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestEntryNames(t *testing.T) {
	refused := map[string]string{
		"c": "int main memset u32 u32x4 uint32_t sqrtf iso_workgroup", "cuda": "class threadIdx u64 sin atomicAdd sm_75",
		"go": "func init len spread runWorkgroup Vec2 context", "opencl": "kernel float4 barrier dot get_local_id",
		"wgsl": "fn target select u32 workgroupBarrier", "hlsl": "float4x4 Pass lerp numthreads cbuffer", "msl": "kernel main uint3 metal",
		"ptx": "WARP_SZ sm_90", "glsl": "scale",
	}
	for _, target := range targets.All() {
		table := target.Table()
		malformed := []string{"9lives", "a b", "a-b", "é", "_a", "a__b", "a_", "a\n", "f() {} void g", strings.Repeat("a", 201)}
		for _, name := range append(malformed, strings.Fields(refused[table.Name])...) {
			if lower.CheckEntry(table, name) == nil {
				t.Errorf("%s takes %q", table.Name, name)
			}
		}
		for _, name := range []string{table.EntryPoint, "a", "b", "first", "second", "sum", "scale", "Blur", "my_kernel", "pass_1"} {
			if err := lower.CheckEntry(table, name); err != nil && (!table.FixedEntry || name == table.EntryPoint) {
				t.Error(err)
			}
		}
	}
}
