package audit_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/certificates"
	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/evidence/audit"
	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/lower"
)

// variation is a target with a changed table.
type variation struct {
	lower.Target
	table lower.Table
}

func (v *variation) Table() *lower.Table { return &v.table }

func vary(name string, change func(*lower.Table)) lower.Target {
	v := &variation{Target: targets.Find("wgsl"), table: *targets.Find("wgsl").Table()}
	v.table.Name, v.table.Rows = name, slices.Clone(v.table.Rows)
	change(&v.table)
	return v
}

func oldTarget() lower.Target {
	return vary("old", func(table *lower.Table) {
		table.Claims = "1.0"
		for id := form.None + 1; id < form.Count; id++ {
			if !table.Claims.Includes(form.Describe(id).Since) {
				table.Rows[id] = lower.Row{}
			}
		}
	})
}

func partialTarget(reason string) lower.Target {
	return vary("partial", func(table *lower.Table) {
		table.Rows[form.PopcountU32] = lower.Row{Support: lower.Unsupported, Reason: reason}
	})
}

// certify makes a fresh certificate with 7 cases for every form, and then changes it.
func certify(target lower.Target, change func(*certificates.Certificate)) *certificates.Certificate {
	table := target.Table()
	c := &certificates.Certificate{
		Target: table.Name, TableDigest: table.Digest, SpecDigest: certificates.SpecDigest(), Claim: table.Claims,
		Setup: "usual", Driver: "a driver", Level: device.Executed, Cases: 7, Forms: map[string]int{},
	}
	for id := form.None + 1; id < form.Count; id++ {
		c.Forms[form.Describe(id).Name] = 7
	}
	change(c)
	return c
}

func unchanged(*certificates.Certificate) {}

func cellOf(r *audit.Report, name string) *audit.Cell {
	return r.Forms[slices.IndexFunc(r.Forms, func(f *audit.Form) bool { return f.Name == name })].Cells[0]
}

func TestEvidence(t *testing.T) {
	target := targets.Find("wgsl")
	for name, test := range map[string]struct {
		change func(*certificates.Certificate)
		want   audit.Evidence
		cases  int
		fault  string
	}{
		"executed":       {unchanged, audit.Executed, 7, ""},
		"on a GPU":       {func(c *certificates.Certificate) { c.GPU = true }, audit.OnGPU, 7, ""},
		"emulated":       {func(c *certificates.Certificate) { c.Level = device.Emulated }, audit.StandIn, 7, ""},
		"compiled":       {func(c *certificates.Certificate) { c.Level = device.CompiledOnly }, audit.CompiledOnly, 7, "only compiled"},
		"unknown level":  {func(c *certificates.Certificate) { c.Level = "trusted" }, audit.None, 0, "no certificate"},
		"older table":    {func(c *certificates.Certificate) { c.TableDigest = "0" }, audit.Stale, 0, "stale"},
		"older spec":     {func(c *certificates.Certificate) { c.SpecDigest = "0" }, audit.Stale, 0, "stale"},
		"another target": {func(c *certificates.Certificate) { c.Target = "acme" }, audit.None, 0, "no certificate"},
		"one form short": {func(c *certificates.Certificate) { delete(c.Forms, "Div.U32") }, audit.None, 0, "for Div.U32: no case"},
	} {
		t.Run(name, func(t *testing.T) {
			r := audit.New([]lower.Target{target}, []*certificates.Certificate{certify(target, test.change)})
			if cell := cellOf(r, "Div.U32"); cell.Evidence != test.want || cell.Cases != test.cases {
				t.Errorf("got %q in %d cases, want %q in %d", cell.Evidence, cell.Cases, test.want, test.cases)
			}
			if err := r.Check(); (err == nil) != (test.fault == "") || err != nil && !strings.Contains(err.Error(), test.fault) {
				t.Errorf("Check gives %v, want %q", err, test.fault)
			}
		})
	}
}

func TestEachFormTakesItsStrongestFreshCertificate(t *testing.T) {
	target := targets.Find("wgsl")
	r := audit.New([]lower.Target{target}, []*certificates.Certificate{
		certify(target, func(c *certificates.Certificate) { c.GPU, c.TableDigest = true, "0" }),
		certify(target, unchanged),
		certify(target, func(c *certificates.Certificate) { c.GPU, c.Forms = true, map[string]int{"Add.U32": 2} }),
	})
	if add, div := cellOf(r, "Add.U32"), cellOf(r, "Div.U32"); add.Evidence != audit.OnGPU || add.Cases != 2 || div.Evidence != audit.Executed {
		t.Errorf("got %+v and %+v", add, div)
	}
}

func TestEveryFormIsListedWithItsLine(t *testing.T) {
	r := audit.New(targets.All(), nil)
	if len(r.Forms) != int(form.Count)-1 {
		t.Errorf("the report has %d forms of %d", len(r.Forms), form.Count-1)
	}
	for _, f := range r.Forms {
		for _, cell := range f.Cells {
			if cell.Claimed && !strings.HasPrefix(cell.Source, "spec/targets/") {
				t.Errorf("%s on %s has the line %q", f.Name, cell.Target, cell.Source)
			}
		}
	}
}

func TestDiffNamesAdditionsAndLaggards(t *testing.T) {
	r := audit.New([]lower.Target{targets.Find("wgsl"), oldTarget()}, nil)
	d, err := r.Diff("1.0", "1.1")
	if err != nil {
		t.Fatal(err)
	}
	text := d.Document().Text()
	for _, want := range []string{"Add.I32", "Break", "Private", "Atomic.Add.Workgroup", "Lagging: old."} {
		if !strings.Contains(text, want) {
			t.Errorf("the diff lacks %q", want)
		}
	}
	if strings.Contains(text, " Add.U32") || len(d.Targets[0].Missing) != 0 || len(d.Targets[1].Missing) != len(d.Forms) {
		t.Errorf("wrong diff:\n%s", text)
	}
	if _, err := r.Diff("1.1", "1.0"); err == nil {
		t.Error("a diff backwards was taken")
	}
	if _, err := r.Diff("1.0", "7.7"); err == nil {
		t.Error("an unknown version was taken")
	}
}

func TestNeeds(t *testing.T) {
	wgsl := targets.Find("wgsl")
	withoutClz := certify(wgsl, func(c *certificates.Certificate) { delete(c.Forms, "Clz.U32") })
	r := audit.New([]lower.Target{wgsl, oldTarget(), partialTarget("no such instruction")}, []*certificates.Certificate{withoutClz})
	for _, test := range []struct {
		value, lowest string
		rejects       []string
		evidence      audit.Evidence
	}{
		{"out[1] + 1", "1.0", []string{"", "", ""}, audit.Executed},
		{"clz(out[1])", "1.0", []string{"", "", ""}, audit.None},
		{"popcount(out[1])", "1.0", []string{"", "", "Popcount"}, audit.Executed},
		{"u32(i32(out[1]) + i32(out[2]))", "1.1", []string{"", "Add.I32", ""}, audit.Executed},
	} {
		p := kerneltest.Parse(t, "readwrite out []u32\nkernel workgroup_size(1) { out[0] = "+test.value+" }", nil)
		p.Spec = "1.0"
		n, err := r.Needs(p)
		if err != nil {
			t.Fatal(err)
		}
		rejects := []string{n.Targets[0].Rejects, n.Targets[1].Rejects, n.Targets[2].Rejects}
		if string(n.Lowest) != test.lowest || !slices.Equal(rejects, test.rejects) || n.Targets[0].Evidence != test.evidence {
			t.Errorf("%s: got\n%s", test.value, n.Document("it").Text())
		}
	}
}

func TestOutsideTextStaysText(t *testing.T) {
	const hostile = "a|b <img src=x> [c](d)\x1b[2J\nnext"
	target := partialTarget(hostile)
	r := audit.New([]lower.Target{target}, []*certificates.Certificate{certify(target, func(c *certificates.Certificate) { c.Driver = hostile })})
	document := r.Matching(regexp.MustCompile("^Popcount.U32$")).Document(true)
	if text := document.Text(); strings.Contains(text, "\x1b") || strings.Contains(text, "\nnext") || !strings.Contains(text, "1.1 (partial)") {
		t.Errorf("got %q", text)
	}
	if markdown := document.Markdown(); strings.Count(markdown, `a\|b \<img src=x\> \[c\](d)`) != 2 || strings.Contains(markdown, "\nnext") {
		t.Errorf("got %q", markdown)
	}
}
