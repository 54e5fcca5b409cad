package text_test

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text"
)

func filesMatching(t testing.TB, pattern string) map[string]string {
	t.Helper()
	names, _ := filepath.Glob(pattern)
	if len(names) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	files := map[string]string{}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = string(data)
	}
	return files
}

func formatted(t testing.TB, source string) string {
	t.Helper()
	out, err := text.Format("k.iso", []byte(source))
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	return string(out)
}

func TestFormat(t *testing.T) {
	files := filesMatching(t, filepath.Join("testdata", "*.iso"))
	want := files[filepath.Join("testdata", "tidy.iso")]
	for name, source := range files {
		if diff := cmp.Diff(want, formatted(t, source)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestLibraryIsFormatted(t *testing.T) {
	for name, source := range filesMatching(t, "../../internal/language/library/*.iso") {
		if diff := cmp.Diff(source, formatted(t, source)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestGuide(t *testing.T) {
	for _, name := range []string{"kernels.md", "structs.md"} {
		path := filepath.Join("..", "..", "docs", name)
		blocks := regexp.MustCompile("(?s)```iso\n(.*?)```").FindAllStringSubmatch(filesMatching(t, path)[path], -1)
		if len(blocks) == 0 {
			t.Fatal("the guide has no code")
		}
		for _, block := range blocks {
			if warnings := ir.Warnings(kerneltest.Parse(t, block[1], nil)); len(warnings) > 0 {
				t.Error(warnings)
			}
			if diff := cmp.Diff(block[1], formatted(t, block[1])); diff != "" {
				t.Error(diff)
			}
		}
	}
}

func TestExamplesSurvivePrinting(t *testing.T) {
	for name, source := range filesMatching(t, "../../examples/*.iso") {
		job, err := text.Options{}.ParseJob(name, []byte(source))
		if err != nil {
			t.Fatal(err)
		}
		roundTrip(t, kerneltest.LastKernel(job))
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const source = "// é\nreadwrite é []u32\n\nkernel workgroup_size(1) {\n\té[0] = 1\n}\n"
	crlf := strings.ReplaceAll(source, "\n", "\r\n")
	wide := func(order binary.ByteOrder, s string) string {
		data, _ := binary.Append(nil, order, utf16.Encode([]rune(s)))
		return string(data)
	}
	want := kerneltest.Parse(t, source, nil)
	for _, saved := range []string{"\uFEFF" + source, crlf, strings.TrimSpace(source), wide(binary.LittleEndian, "\uFEFF"+crlf), wide(binary.BigEndian, source)} {
		if diff := cmp.Diff(want, kerneltest.Parse(t, saved, nil)); diff != "" || formatted(t, saved) != source {
			t.Errorf("%q reads differently: %s", saved, diff)
		}
	}
	expectFault(t, faults(t, text.Options{}, "k.iso", "// ok\n// \xE9\n"), "k.iso:2:4: the file is not UTF-8")
}
