package isobyte_test

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
)

func TestParseFS(t *testing.T) {
	files := fstest.MapFS{
		"kernels/k.iso":       {Data: []byte("import \"lib/mix.iso\"\ndefine N = 1\nreadwrite out []u32\nkernel workgroup_size(1) { out[0] = mix.f(N) }")},
		"kernels/lib/mix.iso": {Data: []byte("import \"../../base.iso\"\nfunc f(x u32) u32 { return x * base.ten }")},
		"base.iso":            {Data: []byte("const ten = 10")},
		// This file is on the disk, and must not be found there.
		"outside.iso": {Data: []byte("import \"internal/language/library/philox.iso\"\nkernel workgroup_size(1) {}")},
	}
	p, err := isobyte.ParseFS(files, "kernels/k.iso", isobyte.Define{Name: "N", Value: "7"})
	if err != nil {
		t.Fatal(err)
	}
	got := kerneltest.Reference(t, p)(1, kerneltest.Buffers{"out": make([]byte, 4)})
	kerneltest.Equal(t, "out", got["out"], kerneltest.Pack[uint32](70))

	if _, err := isobyte.ParseFS(files, "outside.iso"); err == nil || !strings.Contains(err.Error(), "outside.iso:1:1: cannot import") {
		t.Errorf("an import outside the file system gives %v", err)
	}
	if _, err := isobyte.ParseFS(files, "missing.iso"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
}
