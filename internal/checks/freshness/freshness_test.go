package freshness

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/evidence/audit"
	"github.com/isobyte/isobyte/internal/generated/request"
	"github.com/isobyte/isobyte/internal/testkit/certified"
)

const (
	code   = "the lowered code has changed"
	build  = "a build command or support file has changed"
	runner = "the runner has changed"
)

// audited is a draft's audit of certificates that are fresh for the repository as it stands.
type audited struct {
	audit.Report
	// complaints is what --strict said.
	complaints string
	binary     string
}

func (d draft) audit() *audited {
	folder := d.TempDir()
	for _, target := range targets.All() {
		for _, c := range certified.EachSetup(d.T, target) {
			_, err := c.Save(folder)
			d.must(err)
		}
	}
	var complaints bytes.Buffer
	binary := d.build()
	command := exec.CommandContext(d.Context(), binary, "audit", "--json", "--strict", "--certificates", folder)
	command.Stderr = &complaints
	output, err := command.Output()
	a := &audited{complaints: complaints.String(), binary: binary}
	if json.Unmarshal(output, &a.Report) != nil || len(a.Targets) != len(targets.All()) || (err == nil) != (a.complaints == "") {
		d.Fatalf("audit: %v\n%s", err, a.complaints)
	}
	return a
}

// expect holds each certificate that the test made to the changes that it should show.
func (a *audited) expect(t *testing.T, want func(target, setup string) []string) {
	t.Helper()
	for _, target := range a.Targets {
		own := slices.DeleteFunc(target.Certificates, func(c audit.Certificate) bool { return c.Driver != certified.Driver })
		if len(own) != len(targets.Find(target.Name).Table().Execution.Setups()) {
			t.Errorf("%s has %d certificates", target.Name, len(own))
		}
		for _, c := range own {
			changes := want(target.Name, c.Setup)
			if diff := cmp.Diff(changes, c.Changes); diff != "" || (c.Evidence == audit.Stale) != (changes != nil) {
				t.Errorf("%s on %s is %s (-want +got):\n%s", target.Name, c.Setup, c.Evidence, diff)
			}
			if complained := strings.Contains(a.complaints, "--target "+target.Name+" --setup "+c.Setup+" "); complained != (changes != nil) {
				t.Errorf("%s on %s has the changes %q, and --strict says:\n%s", target.Name, c.Setup, changes, a.complaints)
			}
		}
	}
}

// lostProofs names the cells that are proven in this build, and not in the draft's.
func (a *audited) lostProofs(t *testing.T) (lost []string) {
	before, err := audit.New(t.Context(), targets.All(), nil)
	if err != nil {
		t.Fatal(err)
	}
	after := map[string]*audit.Form{}
	for _, f := range slices.Concat(a.Forms, a.FeatureTexts) {
		after[f.Name] = f
	}
	for _, f := range slices.Concat(before.Forms, before.FeatureTexts) {
		for i, cell := range f.Cells {
			if cell.Proven && !after[f.Name].Cells[i].Proven {
				lost = append(lost, f.Name+" on "+cell.Target)
			}
		}
	}
	return lost
}

// The audit says which part changed, so one build can hold a change to each.
func TestChangedCodeMakesStaleWhatItTouches(t *testing.T) {
	d := newDraft(t)
	d.edit("internal/compiler/passes/zero.go", `^.*\.Emit\(lir\.Barrier.*\n`, "")
	d.edit("spec/targets/c.yaml", `-O3`, "-Ofast")
	d.edit("templates/msl/shim_fibers.h", `\z`, "#define ISOBYTE_CHANGED\n")
	d.edit("device/encoder.go", `(ParameterFirstGroup:\], first)\[:\]`, "$1[:1]")
	a := d.audit()
	a.expect(t, func(target, setup string) (changes []string) {
		// Where invocations are loops, another pass does the zeroing.
		passes := targets.Find(target).Table().Passes
		if slices.Contains(passes, string(request.ZeroWorkgroup)) && !slices.Contains(passes, string(request.InvocationLoops)) {
			changes = append(changes, code)
		}
		if target == "msl" || target == "c" && setup == "native" {
			changes = append(changes, build)
		}
		return append(changes, runner)
	})
	if lost := a.lostProofs(t); lost != nil {
		t.Errorf("these lost their proofs: %q", lost)
	}
}

// laterVersion adds a type, an element type, and forms to an old row and a new one.
const laterVersion = `types:
  Long: {kind: signed, bits: 64, register: U64, doc: A long signed integer.}
  Short:
    kind: signed
    bits: 16
    register: I32
    doc: A short signed element.
    load: {meaning: "(a&0xFFFF ^ 0x8000) - 0x8000", vectors: [[7, 7], [0x8000, -32768]]}
    store: {meaning: a & 0xFFFF, vectors: [[-2, 0xFFFE], [0x12345, 0x2345]]}
atomics:
  Least:
    doc: Keeps the lesser.
    types:
      I32: {meaning: "ite(slt(value, old), value, old)", expansion: "Min.I32(old, value)", vectors: [[5, -3, -3]]}
binary:
  Add:
    types:
      Long: {like: U64, vectors: [[-5, 3, -2]]}
  Midpoint:
    doc: Gives the mean, rounded down.
    types:
      U32:
        meaning: (a & b) + (a ^ b)>>1
        laws: ["Midpoint(a, a) == a"]
        vectors: [[2, 7, 4], [0x12345678, 0xFFFFFFFD, 0x891A2B3A]]
`

func TestCommentsVersionsAndOtherTargetsMakeNothingStale(t *testing.T) {
	d := newDraft(t)
	for _, name := range []string{"spec/1.0/operators.yaml", "spec/lowered.yaml", "spec/models/c.yaml", "spec/targets/c.yaml"} {
		d.edit(name, `\A`, "# A remark.\n")
	}
	for _, name := range []string{
		"internal/compiler/passes/zero.go", "device/split.go", "device/internal/native/c/pool.c",
		"templates/c/module.c", "templates/msl/shim.cpp", "templates/go/runner.go", "templates/wgsl/tint.mjs",
	} {
		d.edit(name, `^}$`, "}\n\n// A remark.")
	}
	d.write("spec/9.0/operators.yaml", []byte(laterVersion))
	d.edit("spec/targets/cuda.yaml", `^claims: .*`, `claims: "9.0"`)
	d.edit("spec/targets/cuda.yaml", `^operators:\n`, "operators:\n  Midpoint: ($$a & $$b) + (($$a ^ $$b) >> 1)\n")
	d.edit("spec/targets/wgsl.yaml", `countOneBits`, "countLeadingZeros")
	d.edit("device/internal/opencl/kernel.go", `\z`, "\nconst changed = 1\n")
	a := d.audit()
	if !slices.Contains(a.Specs, "9.0") {
		t.Errorf("the draft has only the versions %q", a.Specs)
	}
	a.expect(t, func(target, _ string) []string {
		return map[string][]string{"wgsl": {code}, "opencl": {runner}, "cuda": {"the target now claims 9.0"}}[target]
	})
	page, err := exec.CommandContext(t.Context(), a.binary, "audit", "--html", "--target", "cuda", "--match", "Long|Short|Atomic.*I32").CombinedOutput()
	if err != nil || !bytes.Contains(page, []byte(`data-form="Encode.Short"`)) {
		t.Errorf("the page lacks the later version's forms: %v\n%.500s", err, page)
	}
	for _, lost := range a.lostProofs(t) {
		if !strings.HasSuffix(lost, " on wgsl") {
			t.Errorf("%s lost its proof", lost)
		}
	}
}
