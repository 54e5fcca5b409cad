//go:build !js

package runplan

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/lower/write"
)

// faulty is a target with one text of its code replaced, where that starts a word.
type faulty struct {
	lower.Target
	old, replacement string
}

func (f faulty) Emit(kernel *write.Kernel) []byte {
	return regexp.MustCompile(`\b`+f.old).ReplaceAllLiteral(f.Target.Emit(kernel), []byte(f.replacement))
}

// compareFaulty runs a program on a c whose code has another text for 777.
func compareFaulty(t *testing.T, p *ir.Program, zero, replacement string) (Verdict, error) {
	planned, err := Plan(t.Context(), p, &Request{Groups: "1", Zero: []string{zero}})
	if err != nil {
		t.Fatal(err)
	}
	expected, err := planned.Examine(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return expected.Compare(t.Context(), "c", func(prepare func(*isobyte.Device) error) (*isobyte.Device, error) {
		d, err := isobyte.OpenTarget(t.Context(), faulty{targets.Find("c"), "777", replacement}, isobyte.Options{})
		if err != nil {
			return nil, err
		}
		return d, prepare(d)
	})
}

func TestCompareFindsAFaultyTarget(t *testing.T) {
	for _, test := range []struct {
		body, replacement string
		status            Status
		detail            string
		want              []Difference
	}{
		{"out[local_id.x+1] = 777", "778", Differs, "No atomic was contended", []Difference{{"out", 1, "", "777", "778", 2}}},
		{"atomic_add(out[2], 777)", "778", Differs, "A contended atomic could be the cause", []Difference{{"out", 2, "", "1554", "1556", 1}}},
		{"out[local_id.x] = 777", "seven", Failed, "seven", nil},
	} {
		p, err := isobyte.Parse("k.iso", []byte("readwrite out []u32\nkernel workgroup_size(2) { "+test.body+" }"))
		if err != nil {
			t.Fatal(err)
		}
		verdict, err := compareFaulty(t, p, "out=3", test.replacement)
		if diff := cmp.Diff(test.want, verdict.Differences); err != nil || diff != "" || verdict.Status != test.status || !strings.Contains(verdict.Detail, test.detail) {
			t.Errorf("%s: %+v, %v\n%s", test.body, verdict, err, diff)
		}
	}
}

// Struct 349,525 of 12 bytes lies across the first two chunks of the copy.
func TestCompareNamesTheFieldOfAStruct(t *testing.T) {
	p, err := isobyte.Parse("k.iso", []byte("readwrite out []u32\nkernel workgroup_size(1) { out[3*349525+2] = 777 }"))
	if err != nil {
		t.Fatal(err)
	}
	p.Buffers[0].Struct = &ir.Struct{Name: "S", Fields: []ir.Field{{Name: "a", Type: ir.F32}, {Name: "b", Type: ir.I32, Lengths: []uint32{2}}}}
	verdict, err := compareFaulty(t, p, "out=349527", "-1")
	if want := "field `b[1]` of element 349525 of buffer `out`: expected 777, actual -1 (1 in all)"; err != nil || !strings.Contains(verdict.Detail, want) {
		t.Errorf("got %+v, %v", verdict, err)
	}
}
