package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/spec"
	"github.com/isobyte/isobyte/templates"
)

const exampleFolder = "../examples/llvm-target/llvm"

func TestExampleTargetIsCurrent(t *testing.T) {
	fresh := tree{t, t.TempDir()}
	fresh.must(os.CopyFS(fresh.root, os.DirFS(exampleFolder)))
	committed := map[string]string{}
	for _, name := range []string{"table.go", "lowerer.go", tables.TargetSchemaFile} {
		committed[name] = fresh.read(name)
		fresh.must(os.Remove(fresh.path(name)))
	}
	t.Chdir(fresh.root)
	fresh.must(outside{file: "llvm.yaml"}.generate())
	for name, content := range committed {
		if fresh.read(name) != content {
			t.Errorf("the example's %s is stale. Fix: run `go generate ./...`", name)
		}
	}
}

func TestMisusedKeys(t *testing.T) {
	own := tree{t, t.TempDir()}
	own.write("unmarked.c", "// Helpers.\nint iso_one(void);\n")
	own.write("stray.c", "// Helpers.\n\n#include <math.h>\n// helper iso_one\nint iso_one(void);\n")
	own.write("marked.ll", "; Helpers.\n\n; helper iso_one\ndeclare i32 @iso_one()\n")
	loaded, err := tables.LoadSpec(spec.Files)
	own.must(err)
	library := tables.Library{Spec: loaded, Templates: overlay{os.DirFS(own.root), templates.Files}}
	library.AddFolder(spec.Files, &source.ErrorList{})
	const load = "\nexpressions: {Load: {bare: $offset + $index}}"
	// The keys start on line 3.
	for _, c := range []struct{ keys, fault, warning string }{
		{keys: "extends: c\nedition: 3", fault: "child.yaml:1: there is no edition 3"},
		{keys: "extends: c\nedition: 2\nhelpers: [unmarked.c]", fault: "templates/unmarked.c:1: the helpers file has no marker"},
		{keys: "extends: c\nhelpers: [unmarked.c]", warning: "templates/unmarked.c:1: the helpers file has no marker"},
		{keys: "extends: c\nedition: 2\nhelpers: [stray.c]", fault: "templates/stray.c:3: this stands before the first marker"},
		{keys: "extends: c\nedition: 2\nhelpers: [marked.ll]"},
		{keys: "extends: c\nhelpers: [marked.ll]", warning: "has no marker"},
		{keys: "extends: c\nedition: 2\nexpressions: {LitU32: \"(\\n$n)\"}", fault: "child.yaml:5: `LitU32` stands within a line"},

		{keys: "extends: c\nexpressions: {Call: {by: passes}}"},
		{keys: "extends: c\nexpressions: {Call: f()}", fault: "child.yaml:4: `Call` never reaches a target"},
		{keys: "extends: opencl\npasses: [invocation-loops]"},
		{keys: "extends: c\npasses: []", fault: "has no row for `Barrier`"},

		{keys: "extends: c\noperand: x", fault: "child.yaml:4: `operand` lacks $r"},
		{keys: "extends: c\noperand: $r $a", fault: "child.yaml:4: unknown placeholder `$a`"},
		{keys: "extends: c\noperand: \"(\\n$r)\"", fault: "child.yaml:4: `operand` stands within a line"},
		{keys: "extends: spirv\noperand: $r", fault: "child.yaml:4: `operand` does not serve `format: instructions`"},

		{keys: "extends: c\nelements: $type", fault: "child.yaml:4: `elements` has no text that shows the element"},
		{keys: "extends: c\nelements: {per: byte}", fault: "child.yaml:4: `elements` has no text"},
		{keys: "extends: c\nelements: $value $values", fault: "child.yaml:4: unknown placeholder `$values`"},
		{keys: "extends: c\nelements: {each: $hex, per: bit}", fault: "child.yaml:4: unknown unit `bit`"},
		{keys: "extends: c\nelements: $value\ndeclarations: {globals: {Constant: $buffer}}", fault: "child.yaml:4: `elements` would never be used"},

		{keys: "extends: c\ndeclarations: {locals: {Variable: $type x;}}", fault: "child.yaml:4: the declaration of `Variable` lacks $r"},
		{keys: "extends: c\ndeclarations: {locals: {Value: $r $buffer}}", fault: "child.yaml:4: unknown placeholder `$buffer`"},
		{keys: "extends: c\ndeclarations: {top: {Counter: $r}}", fault: "templates/c/module.c:1: the skeleton lacks ${each.top}"},
		{keys: "extends: spirv\ndeclarations: {top: {Variable: $r}}", fault: "child.yaml:4: instruction lists cannot declare `Variable`"},

		{keys: "extends: c\nscratch: [ReadWrite]", fault: "child.yaml:4: unknown kind of scratch memory `ReadWrite`"},
		{keys: "extends: c\nscratch: [Private, Private]", fault: "child.yaml:4: `Private` is given twice"},
		{keys: "extends: opencl\nscratch: [Workgroup, Private]", fault: "child.yaml:4: one block cannot hold both"},
		{keys: "extends: c\nscratch: [Workgroup, Private, Constant]" + load, fault: "child.yaml:5: `$offset` stands in a text for memory outside"},
		{keys: "extends: c\nscratch: [Private]\ndeclarations: {members: {Workgroup: $offset}}", fault: "child.yaml:5: `$offset` stands in a text for memory outside"},
		{keys: "extends: c\nscratch: [Workgroup]\natomics: {Or: {Workgroup: {bare: $offset $index $value}}}"},
		{keys: "extends: c\nscratch: [Constant]\ndeclarations: {globals: {}}", fault: "nothing declares a buffer of `Constant`"},
		{keys: "extends: c\ndiscard: $r $scratch_bytes", fault: "child.yaml:4: the target has no scratch block"},
	} {
		var faults source.ErrorList
		withChild := library
		child := withChild.Check(withChild.Add("child.yaml", []byte("name: child\nclaims: \"1.1\"\n"+c.keys+"\n"), &faults), &faults)
		for _, list := range []struct{ got, want string }{{faults.Error(), c.fault}, {child.Warnings.Error(), c.warning}} {
			if !strings.Contains(list.got, list.want) || list.want == "" && list.got != "" {
				t.Errorf("%q: got %q, want %q", c.keys, list.got, list.want)
			}
		}
	}
}

// spelledTarget uses each key that languages unlike C need. Its code is only read.
const spelledTarget = `name: spelled
claims: "1.2"
edition: 2
extends: c
passes: [invocation-loops]
scratch: [Constant, Workgroup, Private]
module: spelled/module.txt
operand: get<$type>($r)
elements: {each: "$index:$hex", separator: " ", per: byte}
declarations:
  top:
    Constant: table at $offset = $values
    Workgroup Private: $bytes bytes at $offset
    Variable: variable $r
    Counter: counter $r
    Value: value $type $r
`

func addSpelledTarget(t tree) {
	t.write("spec/targets/spelled.yaml", spelledTarget)
	t.write("templates/spelled/module.txt", "scratch $scratch_bytes\n${each.top}\nbody\n$body\n$helpers\n")
}

func spelledTargetLowers(t tree) {
	t.write("spelled.iso", `readwrite a []u32
private own [3]u32
workgroup tile [17]u32
constant steps = []u64{0x0102030405060708, 0xFF}

kernel workgroup_size(2) {
	sum := a[0]
	for i in 0..a[1] { sum += own[i] + tile[i] + u32(steps[i]) }
	own[sum] = 1
	tile[sum] = 1
	a[local_id.x] = sum + 7 + own[a[2]]
}
`)
	// Each array starts at a multiple of 64, and each of the two invocations has a part of the private one.
	for _, lines := range []string{
		"scratch 256\n24 bytes at 192\n68 bytes at 64\n",
		"table at 0 = 0:08 1:07 2:06 3:05 4:04 5:03 6:02 7:01 8:ff 9:00 10:00 11:00 12:00 13:00 14:00 15:00\n",
	} {
		t.isobyte("lower spelled.iso --target spelled", 0, regexp.QuoteMeta(lines))
	}
	t.isobyte("lower spelled.iso --target spelled", 0, `(?s)\nvariable sum_0\n.*\ncounter i_0\n.*\nvalue u64 t\d+\n.*\nbody\n.* sum_0 = get<u32>\(t\d+\);.* = get<u32>\(sum_\d\) \+ 7u;`)
}
