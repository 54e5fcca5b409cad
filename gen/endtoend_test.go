package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/host/toolchain"
	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/internal/testkit/skip"
)

const (
	// binary ends in .exe so that Windows runs it too.
	binary = "isobyte.exe"
	// unavailable is the exit status for a target that cannot run on this machine.
	unavailable = 3
)

// TestEditingYAMLAlone makes several edits to one copy of the repository, since building it is slow.
func TestEditingYAMLAlone(t *testing.T) {
	if testing.Short() {
		t.Skip("SKIPPED: builds a copy of the repository")
	}
	copied := copySources(t)
	copied.write("spec/targets/acme.yaml", copied.read("spec/targets/wgsl.yaml"))
	copied.edit("spec/targets/acme.yaml", `^name: .*`, "name: acme")
	copied.edit("spec/targets/wgsl.yaml", `^claims: .*`, `claims: "1.0"`)
	copied.write("spec/9.0/operators.yaml", inventedVersion)
	copied.write("spec/9.0/types.yaml", inventedTypes)
	copied.edit("spec/targets/spirv.yaml", `^claims: .*`, `claims: "9.0"`)
	copied.edit("spec/targets/spirv.yaml", `^operators:\n`, "operators:\n  Midpoint: {unsupported: it is invented}\n")
	copied.edit("spec/targets/c.yaml", `^claims: .*`, `claims: "9.0"`)
	copied.edit("spec/targets/c.yaml", `^operators:\n`, "operators:\n  Midpoint: ($a & $b) + (($a ^ $b) >> 1)\n")
	addSpelledTarget(copied)
	copied.must(generateTree(copied.root))
	build := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-gcflags=./...=-N -l", "-ldflags=-s", "-o", binary, "./cmd/isobyte")
	build.Dir = copied.root
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for name, test := range map[string]func(tree){"invented operator": inventedOperator, "invented types": inventedTypesRun, "older claim": olderClaim, "copied target": copiedTarget, "spelled target": spelledTargetLowers} {
		t.Run(name, func(t *testing.T) { test(tree{t, copied.root}) })
	}
}

// copySources leaves out the generated folder, which the generator must make from nothing.
func copySources(t *testing.T) tree {
	repository, copied := tree{t, ".."}, tree{t, t.TempDir()}
	copied.must(fs.WalkDir(os.DirFS(repository.root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
		case entry.IsDir() && (slices.Contains(ownedFolders, name) || name == "dist" || entry.Name() == "node_modules" || path.Base(name)[0] == '.'):
			return fs.SkipDir
		case entry.Type().IsRegular() && name != "isobyte" && name != ".git":
			copied.write(name, repository.read(name))
		}
		return err
	}))
	return copied
}

// isobyte runs the copy's binary, and expects an exit status and a pattern in its output.
func (t tree) isobyte(arguments string, status int, pattern string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), t.path(binary), strings.Fields(arguments)...)
	command.Dir = t.root
	output, err := command.CombinedOutput()
	if exit := (*exec.ExitError)(nil); !errors.As(err, &exit) {
		t.must(err)
	}
	got := command.ProcessState.ExitCode()
	if got == unavailable && !toolchain.Required() {
		t.Skipf("SKIPPED: isobyte %s: %s", arguments, output)
	}
	if got != status || !regexp.MustCompile(pattern).Match(output) {
		t.Errorf("isobyte %s: want status %d and %s, got %d:\n%.3000s", arguments, status, pattern, got, output)
	}
}

func rejection(target, variant, spec string) string {
	return regexp.QuoteMeta(fmt.Sprintf("lowering %s: unsupported IR variant `%s`. Fix: implement this variant or do not claim support for spec %s.", target, variant, spec))
}

func jsonProgram(spec, buffers, entry string) string {
	return fmt.Sprintf(`{"spec": %q, "workgroup_size": [1, 1, 1], "buffers": [%s], "entry": [%s]}`, spec, buffers, entry)
}

func let(value string) string { return `{"Let": {"name": "_", "value": ` + value + `}}` }

func inventedOperator(t tree) {
	if !strings.Contains(t.read("docs/language.md"), "### Midpoint\n\nGives the mean") {
		t.Error("the language reference lacks the operator")
	}
	t.write("mean.iso", "readwrite a []u32\n\nkernel workgroup_size(1) {\n\ta[0] = midpoint(a[0], a[1])\n}\n")
	t.isobyte("fmt mean.iso --to json -o mean.json", 0, "")
	t.isobyte("check mean.json", 0, "")
	for _, target := range []string{"ptx", "glsl", "wgsl", "acme"} {
		t.isobyte("lower mean.json --target "+target, 1, rejection(target, "Midpoint", "9.0"))
	}
	t.edit("mean.json", `"9.0"`, `"1.1"`)
	t.isobyte("check mean.json", 1, "V028: `Midpoint` needs spec 9.0")
	for _, target := range []string{"reference", "c"} {
		t.isobyte("run mean.iso --groups 1 --set a=4294967295,1 --print a --target "+target, 0, `2147483648\b`)
	}
	t.isobyte("conform --target c --match Midpoint --json", 0, `"Midpoint.U32": [1-9]`)
	t.isobyte("fuzz --target c --seed 1 --count 4", 0, `c +executed +4 `)
	t.isobyte("audit --diff 1.1 9.0 --target c,wgsl", 0, `(?s)Midpoint.U32.*Lagging: .*wgsl`)
}

func olderClaim(t tree) {
	const (
		one    = `{"LitU32": 1}`
		buffer = `{"name": "b", "element": "U32", "access": `
	)
	refused := func(variant, buffers, entry string) {
		t.write("newer.json", jsonProgram("1.1", buffers, entry))
		t.isobyte("lower newer.json --target wgsl", 1, rejection("wgsl", variant, "1.1"))
	}
	refused("Break", "", `{"Loop": {"var": "i", "from": `+one+`, "to": `+one+`, "body": ["Break"]}}`)
	refused("LitU64", "", let(`{"LitU64": "1"}`))
	refused("Vector", "", let(`{"Vector": [`+one+`, `+one+`]}`))
	refused("Lane", "", let(`{"Lane": {"value": `+operand("U64")+`, "lane": 0}}`))
	refused("NumWorkgroups", "", let(`{"NumWorkgroups": {"axis": 0}}`))
	refused("Private", buffer+`"Private", "count": 1}`, "")
	refused("Constant", buffer+`"Constant", "values": [1]}`, "")
	refused("Atomic.Workgroup", buffer+`"Workgroup", "count": 1}`, let(`{"Atomic": {"op": "Or", "buffer": "b", "index": `+one+`, "value": `+one+`}}`))
	spec, err := tables.LoadSpec(os.DirFS(t.path("spec")))
	t.must(err)
	for _, f := range spec.Forms {
		switch {
		case f.Since != "1.1":
		case f.Row.Kind == kind.Binary:
			refused(f.Feature, "", let(fmt.Sprintf(`{"BinOp": {"op": %q, "left": %s, "right": %s}}`, f.Row.Name, operand(f.Operands[0]), operand(f.Operands[1]))))
		case f.Row.Kind == kind.Unary:
			refused(f.Feature, "", let(fmt.Sprintf(`{"UnOp": {"op": %q, "operand": %s}}`, f.Row.Name, operand(f.Operands[0]))))
		}
	}
	t.write("older.json", jsonProgram("1.1", "", let(one)))
	t.isobyte("lower older.json --target wgsl", 0, "@compute")
	t.Run("conform", func(sub *testing.T) {
		skip.UnlessThorough(sub)
		tree{sub, t.root}.isobyte("conform --target wgsl --brief --json", 0, `"Popcount.U32": [1-9]`)
	})
}

func operand(of string) string {
	return fmt.Sprintf(`{"Cast": {"target": %q, "value": {"LitU32": 1}}}`, of)
}

func copiedTarget(t tree) {
	t.write("count.iso", "readwrite a []u32\n\nkernel workgroup_size(1) {\n\ta[0] = max(popcount(a[0]), 7) * 100\n}\n")
	t.isobyte("audit --json --target acme", 0, `"name": "acme"`)
	t.isobyte("run count.iso --groups 1 --set a=4095 --print a --target acme", 0, `1200\b`)
	t.isobyte("conform --target acme --match Popcount --json", 0, `"Popcount.U64": [1-9]`)
}
