package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/internal/testkit/skip"
)

// testFraction is the smallest that the record serves.
const testFraction = 4096

func openForTest(t *testing.T, name string) subject {
	t.Helper()
	s, err := open(t.Context(), name)
	skip.IfMissing(t, err)
	t.Cleanup(s.device.Close)
	return s
}

func builtInRecord(t *testing.T) record {
	t.Helper()
	rows, err := loadRecord("")
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func partNamed(t *testing.T, name string) part {
	t.Helper()
	parts, err := pickParts([]string{name})
	if err != nil {
		t.Fatal(err)
	}
	return parts[0]
}

func TestCMatchesTheRecord(t *testing.T) {
	var out strings.Builder
	s := sweep{subjects: []subject{openForTest(t, "c")}, fraction: testFraction, record: builtInRecord(t), source: "c", out: &out}
	if s.run(t.Context(), allParts()) > 0 || strings.Count(out.String(), " record ") != len(allParts()) {
		t.Error(out.String())
	}
}

func TestTheHostMatchesTheRecord(t *testing.T) {
	openForTest(t, "c")
	s := sweep{fraction: testFraction, record: builtInRecord(t), source: "c"}
	for _, p := range append(operators(), partNamed(t, "pow")) {
		if _, _, err := s.compute(t.Context(), p); err != nil {
			t.Errorf("%s: %v", p.name, err)
		}
	}
}

func TestWrongResultsAreCaught(t *testing.T) {
	// 0x9E377000 starts the second block.
	for _, c := range []struct {
		part, text, want string
		fraction         int
	}{
		{"negate", "f32_bits(-x) ^ (a == 0x9E377123)", "1 of 256 blocks differ; TEXT for 0x9E377123 gave 0x1E377122, want 0x1E377123", testFraction},
		{"from_u32", "f32_bits(f32(a ^ 1))", "for 0x00000000 gave 0x3F800000, want 0x00000000", blocks},
		{"fma", "f32_bits(x*y + z)", "blocks differ; TEXT for 0x", blocks / 16},
		{"div", "f32_bits(x * (1 / y))", "blocks differ; TEXT for 0x", blocks / 16},
		{"exp", "f32_bits(math.exp(x)) + 2*(a == 0x9E377123)", "over 1 ULP", blocks / 2},
		{"exp", "f32_bits(math.exp(x)) - (a == 0x9E377123)", "and the record has", testFraction},
	} {
		var out strings.Builder
		s := sweep{subjects: []subject{openForTest(t, "c")}, fraction: c.fraction, record: builtInRecord(t), source: "c", out: &out}
		p := partNamed(t, c.part)
		p.text = c.text
		if want := strings.ReplaceAll(c.want, "TEXT", c.text); s.run(t.Context(), []part{p}) != 1 || !strings.Contains(out.String(), want) {
			t.Errorf("%s gave\n%s\nwant a failure with %q", c.text, &out, want)
		}
	}
}

func TestARecordOnlyGrows(t *testing.T) {
	path := filepath.Join(t.TempDir(), "record.tsv")
	o := options{targets: "c", parts: "abs,rsqrt", source: "c", record: path, fraction: testFraction, recompute: true}
	openForTest(t, "c")
	write := func(rows record) {
		if err := os.WriteFile(path, []byte(rows.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	write(nil)
	if err := run(t.Context(), o, &out); err != nil {
		t.Fatal(err, &out)
	}
	rows, err := loadRecord(path)
	if err != nil || len(rows) != 2 || !slices.Contains(builtInRecord(t), rows[0]) || !slices.Contains(builtInRecord(t), rows[1]) {
		t.Fatalf("wrote %v, which the built-in record lacks: %v", rows, err)
	}
	rows[0].Digest = "0123456789abcdef"
	write(rows)
	err = run(t.Context(), o, &out)
	if after, _ := loadRecord(path); err == nil || !slices.Equal(after, rows) {
		t.Errorf("another digest gave the error %v and the record\n%v", err, after)
	}
}

func TestBadOptions(t *testing.T) {
	broken := filepath.Join(t.TempDir(), "broken.tsv")
	if err := os.WriteFile(broken, []byte(recordHeader+"abs\tone\t00\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for want, change := range map[string]func(*options){
		`no target "cc"`:        func(o *options) { o.targets = "c,cc" },
		`no part "sine"`:        func(o *options) { o.parts = "sine" },
		"-fraction is 0":        func(o *options) { o.fraction = 0 },
		"broken.tsv:2: this is": func(o *options) { o.record = broken },
		"main.go:1: this is":    func(o *options) { o.record = "main.go" },
	} {
		o := options{targets: isobyte.Reference, parts: "abs", source: "c", fraction: blocks}
		change(&o)
		if err := run(t.Context(), o, t.Output()); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "Fix: ") {
			t.Errorf("got %v, want %q and a fix", err, want)
		}
	}
}
