package editor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
)

func TestProblemsHaveRanges(t *testing.T) {
	const mix = "proc twice(a []u32) {\r\n\ta[0] = wrong\r\n\ta[1] = worse\r\n}\r\n"
	open := map[string]*Document{"outer.iso": NewDocument("outer.iso", "import \"mix.iso\"\nproc run(a []u32) { mix.twice(a) }")}
	w := Workspace{Open: open, ReadFile: func(string) ([]byte, error) { return []byte("\uFEFF" + mix), nil }}
	for text, want := range map[string][]string{
		"readwrite a []u32\nkernel workgroup_size(1) {\n/* 😀é */ a[0] = nope\n}": {"main.iso 2:17-21"},
		"\uFEFFconst a = nope":                             {"main.iso 0:11-15"},
		"const a = 1\r\nconst b = 1 +* 2\r\n":              {"main.iso 1:13-14"},
		"readwrite a []u32\nkernel workgroup_size(1) {}\n": {"warning main.iso 0:0-11"},
		"const a\n": {"main.iso 0:7-7"},
		"":          {"main.iso 0:0-0"},
		"import \"math\"\nimport \"outer.iso\"\nreadwrite a []u32\nkernel workgroup_size(1) { outer.run(a) }": {
			"mix.iso 1:8-13", "mix.iso 2:8-13", "main.iso 1:0-18 from mix.iso 1:8-13",
		},
	} {
		report, err := NewDocument("main.iso", text).Check(t.Context(), w)
		var got []string
		for _, p := range report.Problems {
			line := describePlace(p.Location)
			if p.Warning {
				line = "warning " + line
			}
			if p.Cause != nil {
				line += " from " + describePlace(*p.Cause)
			}
			got = append(got, line)
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gives %q and %v, want %q", text, got, err, want)
		}
	}
}

func TestAMissingImportIsListed(t *testing.T) {
	report, _ := NewDocument("main.iso", `import "soon.iso"`).Check(t.Context(), Workspace{})
	if !slices.Equal(report.Imports, []string{"soon.iso"}) || len(report.Problems) != 1 {
		t.Errorf("%+v", report)
	}
}

func TestAStaleCheckGivesNoReport(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	w := Workspace{ReadFile: func(string) ([]byte, error) { cancel(); return nil, nil }}
	report, err := NewDocument("main.iso", "import \"a.iso\"\ntest \"t\" { _ = nope }").Check(ctx, w)
	if !errors.Is(err, context.Canceled) || report.Problems != nil {
		t.Errorf("%+v, %v", report, err)
	}
}

func TestFormat(t *testing.T) {
	for _, c := range []struct{ text, want, replaces string }{
		{"const a = 1\nconst b=2\nconst c = 3\n", "const a = 1\nconst b = 2\nconst c = 3\n", "[{{1 0} {2 0}}]"},
		{"\uFEFFconst a = 1\r\nconst b = 2\r\n", "\uFEFFconst a = 1\r\nconst b = 2\r\n", "[]"},
		{"const a = 1\r\nconst b='😀'", "const a = 1\r\nconst b = '😀'\r\n", "[{{1 0} {1 12}}]"},
		{"const a = 1\n\n\n\n", "const a = 1\n", "[{{1 0} {4 0}}]"},
		{"\n\n", "", "[{{0 0} {2 0}}]"},
	} {
		edits, err := NewDocument("main.iso", c.text).Format()
		got, replaces := c.text, []Range{}
		for _, edit := range edits {
			got, replaces = edit.Apply(got), append(replaces, edit.Range)
		}
		if err != nil || got != c.want || fmt.Sprint(replaces) != c.replaces {
			t.Errorf("%q gives %q by %v, and %v", c.text, got, replaces, err)
		}
	}
	if edits, err := NewDocument("main.iso", "const a =").Format(); err == nil {
		t.Errorf("bad syntax gives %v", edits)
	}
}
