package lower_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/ptx"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/generated/wgsl"
	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

// edited is a target with a changed table.
type edited struct {
	lower.Target
	table lower.Table
}

func (e *edited) Table() *lower.Table { return &e.table }

func edit(target lower.Target, change func(*lower.Table)) lower.Target {
	e := &edited{Target: target, table: *target.Table()}
	e.table.Rows = slices.Clone(e.table.Rows)
	change(&e.table)
	return e
}

func kernel(t *testing.T, declarations, body string) *ir.Program {
	t.Helper()
	return kerneltest.Parse(t, fmt.Sprintf("readonly a []u32\nreadwrite out []u32\n%s\nkernel workgroup_size(64) {\n%s\n}\n", declarations, body), nil)
}

func mustLower(t *testing.T, p *ir.Program, target lower.Target, options lower.Options) *lower.Result {
	t.Helper()
	options.Verify = true
	result, err := lower.Lower(p, target, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func wantRejection(t *testing.T, p *ir.Program, target lower.Target, variant string) {
	t.Helper()
	result, err := lower.Lower(p, target, lower.Options{})
	want := fmt.Sprintf("lowering %s: unsupported IR variant `%s`. Fix: implement this variant or do not claim support for spec %s.", target.Table().Name, variant, p.Spec)
	if _, ok := errors.AsType[*ir.UnsupportedError](err); !ok || err.Error() != want || result != nil {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestUnknownVariantInDeadCode(t *testing.T) {
	p := &ir.Program{Spec: "2.0", WorkgroupSize: [3]uint32{1, 1, 1}, Entry: []ir.Stmt{&ir.Return{}, &ir.Unknown{Name: "Shuffle"}}}
	for _, target := range targets.All() {
		wantRejection(t, p, target, "Shuffle")
	}
}

func TestNewerSpecAloneIsNoError(t *testing.T) {
	p := kernel(t, "", "out[0] = a[0]")
	p.Spec = "2.0"
	if got := mustLower(t, p, wgsl.Target, lower.Options{}).Manifest.Spec; got != "2.0" {
		t.Errorf("the manifest's spec is %s", got)
	}
}

func TestPartialClaim(t *testing.T) {
	for _, c := range []struct {
		refused       form.ID
		variant, body string
	}{
		{form.PopcountU32, "Popcount", "out[0] = popcount(a[0])"},
		{form.PopcountU32, "Popcount", "_x := popcount(a[0])"},
		{form.DivI32, "Div.I32", "out[0] = u32(i32(a[0]) / i32(a[1]))"},
		{form.Barrier, "Barrier", "return\nbarrier"},
		{form.AtomicXorReadWrite, "Atomic.Xor", "atomic_xor(out[0], 1)"},
	} {
		partial := edit(wgsl.Target, func(table *lower.Table) { table.Rows[c.refused] = lower.Row{Support: lower.Unsupported} })
		wantRejection(t, kernel(t, "", c.body), partial, c.variant)
		mustLower(t, kernel(t, "", "out[0] = a[0]"), partial, lower.Options{})
	}
}

func TestManifest(t *testing.T) {
	p := kerneltest.Parse(t, `
workgroup tile [5]u32
uniform unused []u64 binding 7
readwrite out []vec4u32 binding 2
kernel workgroup_size(4, 2) {
	tile[local_id.x] = 1
	barrier
	out[0] = vec4u32(tile[local_id.y])
}`, nil)
	for target, slots := range map[lower.Target][3]uint32{wgsl.Target: {7, 2, 900}, ptx.Target: {0, 1, 2}} {
		want := &lower.Manifest{
			Format: 1, Target: target.Table().Name, Spec: "1.1", EntryPoint: target.Table().EntryPoint,
			WorkgroupSize: [3]uint32{4, 2, 1}, WorkgroupBytes: 32,
			Resources: []lower.Resource{
				{Kind: lower.BufferResource, Name: "unused", Slot: slots[0], ElementBytes: 8, MaxBytes: 65536},
				{Kind: lower.BufferResource, Name: "out", Slot: slots[1], ElementBytes: 16, Writable: true},
				{Kind: lower.ParameterResource, Name: "parameters", Slot: slots[2], ElementBytes: 4},
			},
		}
		if diff := cmp.Diff(want, mustLower(t, p, target, lower.Options{}).Manifest); diff != "" {
			t.Errorf("%s: %s", target.Table().Name, diff)
		}
	}
}

func TestNames(t *testing.T) {
	target := edit(wgsl.Target, func(table *lower.Table) { table.Reserved = []string{"taken_0", "gl_*"} })
	for name, want := range map[string]string{
		"total": "total_0", "taken": "taken_1", "gl_Position": "v_gl_position_0", "iso_params": "v_iso_params_0",
		"__x": "x_0", "a */ b": "a_b_0", "é": "v_0", "3d": "v_3d_0", strings.Repeat("n", 500): strings.Repeat("n", 32) + "_0",
	} {
		p := kernel(t, "", fmt.Sprintf("$%q := a[0] + 1\nout[0] = $%[1]q", name))
		if code := mustLower(t, p, target, lower.Options{}).Code; !bytes.Contains(code, []byte("let "+want+" = ")) {
			t.Errorf("%q is not spelled %s in\n%s", name, want, code)
		}
	}
}

func TestLoweringIsRepeatableAndLeavesTheProgram(t *testing.T) {
	const declarations, body = "workgroup tile [64]u64\nconstant k = []u64{1, 1<<40}", `
x := k[a[0]]
if local_id.x > a[1] { return }
for i in 0..a[2] { tile[local_id.x] = x; barrier; x = x/3 + tile[i]; barrier }
out[local_id.x] = x.y`
	p := kernel(t, declarations, body)
	for _, target := range targets.All() {
		if !bytes.Equal(mustLower(t, p, target, lower.Options{}).Code, mustLower(t, p, target, lower.Options{}).Code) {
			t.Errorf("%s gives other code the second time", target.Table().Name)
		}
	}
	if diff := cmp.Diff(kernel(t, declarations, body), p); diff != "" {
		t.Error(diff)
	}
}

func TestGuardsAreDroppedOnlyWhenIdle(t *testing.T) {
	for _, c := range []struct {
		body string
		form form.ID
		bare bool
	}{
		{"out[0] = tile[local_id.x]", form.LoadWorkgroup, true},
		{"out[0] = tile[local_id.x+1]", form.LoadWorkgroup, false},
		{"out[0] = tile[local_id.x-1]", form.LoadWorkgroup, false},
		{"out[0] = tile[a[0]&63]", form.LoadWorkgroup, true},
		{"out[0] = tile[a[0]%65]", form.LoadWorkgroup, false},
		{"if local_id.x < 32 { out[0] = tile[local_id.x+32] }", form.LoadWorkgroup, true},
		{"if local_id.x <= 32 { out[0] = tile[local_id.x+32] }", form.LoadWorkgroup, false},
		{"for i in 0..len(a) { out[0] += a[i] }", form.LoadReadOnly, true},
		{"for i in 0..len(out) { out[0] += a[i] }", form.LoadReadOnly, false},
		{"i := invocation_id.x\nif i >= len(a) { return }\nout[0] = a[i]", form.LoadReadOnly, true},
		{"i := invocation_id.x\nif i > len(a) { return }\nout[0] = a[i]", form.LoadReadOnly, false},
		// Returned invocations run on to the barrier, and with it the division that bounds the loop.
		{"n := a[0]\nif or(n == 0, local_id.x == 1) { return }\nfor i in 0..8/n { barrier }", form.DivU32, false},
		{"out[0] = a[0] / (a[1] | 1)", form.DivU32, true},
		{"out[0] = a[0] << (a[1] & 31)", form.ShlU32, true},
		{"out[0] = a[0] << (a[1] & 63)", form.ShlU32, false},
	} {
		p := kernel(t, "workgroup tile [64]u32", c.body)
		used := mustLower(t, p, wgsl.Target, lower.Options{}).Used
		if !slices.Contains(used, lower.Use{Form: c.form, Bare: c.bare}) || slices.Contains(used, lower.Use{Form: c.form, Bare: !c.bare}) {
			t.Errorf("%s: want only the text with bare = %v", c.body, c.bare)
		}
		if slices.Contains(mustLower(t, p, wgsl.Target, lower.Options{NoOptimize: true}).Used, lower.Use{Form: c.form, Bare: true}) {
			t.Errorf("%s: the guard is dropped with optimization off", c.body)
		}
	}
}

func TestPatternRowsNeedTheTargetsOwnText(t *testing.T) {
	p := kernel(t, "", "x := a[0]\nout[0] = x>>7 | x<<25")
	for target, want := range map[lower.Target]bool{ptx.Target: true, wgsl.Target: false} {
		if got := slices.Contains(mustLower(t, p, target, lower.Options{}).Used, lower.Use{Form: form.RotateRightU32}); got != want {
			t.Errorf("%s: rotates = %v", target.Table().Name, got)
		}
	}
}

func TestPrivateArraysWithConstantIndexesVanish(t *testing.T) {
	for body, stays := range map[string]bool{"w[1] = a[0]\nout[0] = w[1] + w[2]": false, "w[1] = a[0]\nout[0] = w[a[1]]": true} {
		used := mustLower(t, kernel(t, "private w [4]u32", body), ptx.Target, lower.Options{}).Used
		if got := slices.ContainsFunc(used, func(use lower.Use) bool { return use.Form == form.StorePrivate }); got != stays {
			t.Errorf("%s: stores to the array = %v", body, got)
		}
	}
}
