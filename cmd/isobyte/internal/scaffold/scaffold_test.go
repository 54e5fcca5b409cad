package scaffold

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestExampleTargetHasNoGoOfItsOwn(t *testing.T) {
	plan := &Plan{Files: map[string][]byte{}}
	plan.addPackage("llvm")
	t.Chdir("../../../../examples/llvm-target")
	names, err := filepath.Glob("llvm/*.go")
	if err != nil || len(names) == 0 {
		t.Fatalf("no Go files: %v", err)
	}
	for _, name := range names {
		code, err := os.ReadFile(name)
		if err != nil || !bytes.Equal(code, plan.Files[name]) && !bytes.Contains(code, []byte("DO NOT EDIT.")) {
			t.Errorf("%s is neither generated nor what `isobyte target new` writes (%v)", name, err)
		}
	}
}
