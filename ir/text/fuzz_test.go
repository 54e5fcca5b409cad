package text_test

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text"
)

var noFiles = text.Options{ReadFile: func(string) ([]byte, error) { return nil, fs.ErrNotExist }}

func addSeeds(f *testing.F) {
	for _, pattern := range []string{"testdata/*.iso", "testdata/errors/*.iso", "../../examples/[hnpr]*.iso"} {
		for _, seed := range filesMatching(f, pattern) {
			f.Add(seed)
		}
	}
	for _, test := range meanings {
		f.Add(kernelOf(test.declarations, test.body))
	}
	f.Add(kernelOf(pairs+"private p [2][2]Box\nconst t = []Pair{{1, 2}, {b: 'x'}}",
		`i := in[0]; switch b := p[i][0]; b.pair { case t[i], Pair{}: p[0][1].counts[i]++; default: print("a" + b, "bc"[i]); assert(b != p[1][1]) }`) +
		`test "t" workgroup_size(2) { private q [2]Pair; q[0] = t[local_id.x]; assert(q[0].a, clamp(q[1].b, 1, 2)) }`)
}

// Any text gives faults with fixes, or else a program that survives printing.
func FuzzParse(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, input string) {
		got := faults(t, noFiles, "k.iso", input)
		if strings.Contains(got.Error(), "%faulty") && !strings.Contains(input, "faulty") {
			t.Fatalf("a stand-in shows: %v", got)
		}
		if p, err := noFiles.Parse("k.iso", []byte(input)); err == nil && len(got) == 0 {
			roundTrip(t, p)
		}
		tests, _ := noFiles.Tests("k.iso", []byte(input))
		for _, test := range tests {
			roundTrip(t, test.Program)
		}
	})
}

// Formatting changes only white space, keeps the program, and is done after one pass.
func FuzzFormat(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, input string) {
		once, err := text.Format("k.iso", []byte(input))
		if err != nil {
			return
		}
		if twice := formatted(t, string(once)); twice != string(once) {
			t.Fatalf("first:\n%s\nthen:\n%s", once, twice)
		}
		normal, _ := source.Normalize("k.iso", []byte(input))
		if squeeze := strings.NewReplacer(" ", "", "\t", "", "\n", "").Replace; squeeze(string(normal)) != squeeze(string(once)) {
			t.Fatalf("more than white space changed:\n%s", once)
		}
		before, beforeErr := noFiles.Parse("k.iso", []byte(input))
		after, afterErr := noFiles.Parse("k.iso", once)
		if (beforeErr == nil) != (afterErr == nil) {
			t.Fatalf("before: %v\nafter: %v", beforeErr, afterErr)
		}
		if beforeErr == nil && ir.Validate(before) == nil && differ(t, before, after) != "" {
			t.Fatal(differ(t, before, after))
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for name, source := range filesMatching(b, "../../examples/*.iso") {
		b.Run(name[strings.LastIndexAny(name, `/\`)+1:], func(b *testing.B) {
			b.ReportAllocs()
			for data := []byte(source); b.Loop(); {
				if _, err := (text.Options{}).ParseJob(name, data); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
