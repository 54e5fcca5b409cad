package main

import (
	"os"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/gen/internal/lock"
)

func TestReleasedRowsAreFrozen(t *testing.T) {
	const operators = "spec/1.0/operators.yaml"
	for name, test := range map[string]struct{ file, pattern, replacement, want string }{
		"meaning":       {operators, `ite\(b == 0, 0, a / b\)`, "a / b", `operators.yaml:\d+: .Div.U32. of the released spec 1.0 has changed`},
		"symbol":        {operators, `symbol: "%"`, "", "`Mod` of the released"},
		"cast":          {"spec/1.0/casts.yaml", `-\(a0 >> 31\)`, "0", "`Cast.I32.U64` of the released"},
		"atomic":        {"spec/1.0/atomics.yaml", `old \| value`, "old + value", "`Atomic.Or.Workgroup` of the released spec 1.1"},
		"loop":          {"spec/1.0/library.yaml", `range 47`, "range 40", "`primitive.math.gcd` of the released"},
		"field order":   {"spec/1.0/expressions.yaml", `left: expr, right: expr`, "right: expr, left: expr", "`BinOp` of the released"},
		"limit":         {"spec/1.1/nodes.yaml", `4096`, "8192", "`Private` of the released"},
		"removed":       {"spec/1.0/library.yaml", row("primitive.math.lcm"), "", `spec.lock:\d+: released rows are missing: .primitive.math.lcm`},
		"removed, used": {operators, row("Popcount"), "", "missing: `Popcount.U32`"},
		"added":         {"spec/1.1/operators.yaml", `^binary:\n`, inventedVersion, "`Midpoint.U32` is new, but spec 1.2 is released"},
		"moved":         {"spec/1.0/memory.yaml", `^  Workgroup:\n`, "  Workgroup:\n    atomics: true\n", "released in spec 1.1, and cannot move to 1.0"},
	} {
		t.Run(name, func(t *testing.T) {
			tree := copyTables(t)
			tree.edit(test.file, test.pattern, test.replacement)
			tree.refuses(test.want, "add a version")
		})
	}
}

func TestWordingIsFree(t *testing.T) {
	tree := copyTables(t)
	tree.edit("spec/1.0/operators.yaml", `Adds, wrapping\.`, "Sums.")
	tree.edit("spec/1.0/operators.yaml", `ite\(b == 0, 0, a / b\)`, "ite( b==0x0,0,(a/b) ) // guarded")
	tree.edit("spec/1.0/operators.yaml", `\[1, 2, 3\]`, "[1, 2, 3], [2, 2, 4]")
	tree.write(lock.Path, strings.ReplaceAll(tree.read(lock.Path), "\n", "\r\n"))
	_, _, err := checkFrozen(tree.root)
	tree.must(err)
}

func TestNewVersionIsFreeUntilReleased(t *testing.T) {
	const file = "spec/9.0/operators.yaml"
	tree := copyTables(t)
	before := tree.read(lock.Path)
	tree.write(file, inventedVersion)
	tree.edit(file, `>>1`, ">>2")
	_, _, err := checkFrozen(tree.root)
	tree.must(err)
	tree.write(file, inventedVersion)
	tree.must(release(tree.root, "9.0"))
	if added, kept := strings.CutPrefix(tree.read(lock.Path), before); !kept || !strings.Contains(added, "9.0 Midpoint.U32 (U32, U32) U32 = ((a & b) + ((a ^ b) >> 0x1))\n") {
		t.Errorf("releasing wrote:\n%s", added)
	}
	tree.must(os.RemoveAll(tree.path(generatedFolder)))
	tree.edit(file, `>>1`, ">>2")
	tree.refuses("`Midpoint.U32` of the released spec 9.0 has changed")
}

func TestLostLockDoesNotUnfreeze(t *testing.T) {
	tree := copyTables(t)
	tree.must(os.Remove(tree.path(lock.Path)))
	if err := generateTree(tree.root); err == nil || !strings.Contains(err.Error(), "restore the file") {
		t.Errorf("got %v", err)
	}
}
