package runplan

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/lower/write"
)

// faulty is a target with one text of its code replaced.
type faulty struct {
	lower.Target
	old, replacement string
}

func (f faulty) Emit(kernel *write.Kernel) []byte {
	return []byte(strings.ReplaceAll(string(f.Target.Emit(kernel)), f.old, f.replacement))
}

func TestCompareFindsAFaultyTarget(t *testing.T) {
	for _, test := range []struct {
		body, replacement string
		status            Status
		detail            string
		want              []Difference
	}{
		{"out[local_id.x+1] = 777", "778", Differs, "No atomic was contended", []Difference{{"out", 1, "777", "778", 2}}},
		{"atomic_add(out[2], 777)", "778", Differs, "A contended atomic could be the cause", []Difference{{"out", 2, "1554", "1556", 1}}},
		{"out[local_id.x] = 777", "seven", Failed, "seven", nil},
	} {
		p, err := isobyte.Parse("k.iso", []byte("readwrite out []u32\nkernel workgroup_size(2) { "+test.body+" }"))
		if err != nil {
			t.Fatal(err)
		}
		planned, err := Plan(t.Context(), p, &Request{Groups: "1", Zero: []string{"out=3"}})
		if err != nil {
			t.Fatal(err)
		}
		expected, err := planned.Examine(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		verdict, err := expected.Compare(t.Context(), "c", func(prepare func(*isobyte.Device) error) (*isobyte.Device, error) {
			d, err := isobyte.OpenTarget(t.Context(), faulty{targets.Find("c"), "777", test.replacement}, isobyte.Options{})
			if err != nil {
				return nil, err
			}
			return d, prepare(d)
		})
		if diff := cmp.Diff(test.want, verdict.Differences); err != nil || diff != "" || verdict.Status != test.status || !strings.Contains(verdict.Detail, test.detail) {
			t.Errorf("%s: %+v, %v\n%s", test.body, verdict, err, diff)
		}
	}
}
