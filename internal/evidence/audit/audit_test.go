package audit_test

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/certificates"
	"github.com/isobyte/isobyte/conformance"
	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/evidence/audit"
	"github.com/isobyte/isobyte/internal/testkit/certified"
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
		for id := range form.Count {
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

// certify makes a fresh certificate with 7 cases for every text, and then changes it.
func certify(t *testing.T, target lower.Target, change func(*certificates.Certificate)) *certificates.Certificate {
	if fresh[target] == nil {
		fresh[target] = certified.EachSetup(t, target)[0]
	}
	c := *fresh[target]
	c.Forms = maps.Clone(c.Forms)
	change(&c)
	return &c
}

var fresh = map[lower.Target]*certificates.Certificate{}

func newReport(t *testing.T, targets []lower.Target, all []*certificates.Certificate) *audit.Report {
	t.Helper()
	r, err := audit.New(t.Context(), targets, all)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func unchanged(*certificates.Certificate) {}

func cellOf(r *audit.Report, name string) *audit.Cell {
	all := slices.Concat(r.Forms, r.FeatureTexts)
	return all[slices.IndexFunc(all, func(f *audit.Form) bool { return f.Name == name })].Cells[0]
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
		"other tables":   {func(c *certificates.Certificate) { c.TableDigest, c.SpecDigest = "0", "0" }, audit.Executed, 7, ""},
		"other cases":    {func(c *certificates.Certificate) { c.Ran.Cases = "0" }, audit.Stale, 0, "the cases have changed"},
		"other platform": {func(c *certificates.Certificate) { c.Platform = "windows/amd64" }, audit.Stale, 0, "the runner has changed"},
		"more cases":     {func(c *certificates.Certificate) { c.Exhaustive = true }, audit.Stale, 0, "the cases have changed"},
		"older claim":    {func(c *certificates.Certificate) { c.Claim = "1.0" }, audit.Stale, 0, "now claims"},
		"format 1":       {func(c *certificates.Certificate) { c.Format = 1 }, audit.Stale, 0, "format 1"},
		"lost setup":     {func(c *certificates.Certificate) { c.Setup = "gone" }, audit.Stale, 0, "are stale"},
		"lost feature":   {func(c *certificates.Certificate) { c.Features = []string{"gone"} }, audit.Stale, 0, "a feature"},
		"another target": {func(c *certificates.Certificate) { c.Target = "acme" }, audit.None, 0, "no certificate"},
		"one form short": {func(c *certificates.Certificate) { delete(c.Forms, "Div.U32") }, audit.None, 0, "for Div.U32: no case"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newReport(t, []lower.Target{target}, []*certificates.Certificate{certify(t, target, test.change)})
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
	r := newReport(t, []lower.Target{target}, []*certificates.Certificate{
		certify(t, target, func(c *certificates.Certificate) { c.GPU, c.Ran.Code = true, "0" }),
		certify(t, target, unchanged),
		certify(t, target, func(c *certificates.Certificate) { c.GPU, c.Forms = true, map[string]int{"Add.U32": 2} }),
	})
	if add, div := cellOf(r, "Add.U32"), cellOf(r, "Div.U32"); add.Evidence != audit.OnGPU || add.Cases != 2 || div.Evidence != audit.Executed {
		t.Errorf("got %+v and %+v", add, div)
	}
}

func TestAFreshOpinionDoesNotHideAStaleSetup(t *testing.T) {
	target := targets.Find("wgsl")
	all := certified.EachSetup(t, target)
	stale := *all[0]
	stale.Ran.Build = "0"
	r := newReport(t, []lower.Target{target}, []*certificates.Certificate{&stale, all[1]})
	if err := r.Check(); err == nil || !strings.Contains(err.Error(), "setup wgpu: a build command") || r.Targets[0].Grade() != "executed; stale on wgpu" {
		t.Errorf("the grade is %q, and Check gives %v", r.Targets[0].Grade(), err)
	}
	if err := newReport(t, []lower.Target{target}, append(all, &stale)).Check(); err != nil {
		t.Errorf("with a fresh certificate of each setup: %v", err)
	}
}

func TestATextThatFeaturesGuardHasItsOwnEvidence(t *testing.T) {
	const guarded = "Div.U64 with int64"
	target := targets.Find("glsl")
	portable := certify(t, target, func(c *certificates.Certificate) {
		c.Features, c.GPU = nil, true
		maps.DeleteFunc(c.Forms, func(label string, _ int) bool { return strings.Contains(label, " with ") })
	})
	withFeatures := portable.Ran
	var err error
	if portable.Ran, err = conformance.NewSubject(target).Digests(t.Context(), portable); err != nil || portable.Ran.Code == withFeatures.Code {
		t.Fatalf("the code of the features is not digested: %v", err)
	}
	r := newReport(t, []lower.Target{target}, []*certificates.Certificate{portable})
	if err := r.Check(); err == nil || cellOf(r, guarded).Evidence != audit.None || len(r.Targets[0].Unbacked) > 0 {
		t.Errorf("with a portable run alone, got %+v and %v", cellOf(r, guarded), err)
	}
	needs, err := r.Needs(kerneltest.Parse(t, "readwrite out []u64\nkernel workgroup_size(1) { out[0] = out[1] / out[2] }", nil))
	if err != nil || !slices.Contains(needs.Targets[0].Unbacked, guarded) {
		t.Errorf("a program's audit lacks the text: %+v, %v", needs, err)
	}
	both := certify(t, target, unchanged)
	r = newReport(t, []lower.Target{target}, []*certificates.Certificate{portable, both})
	if cell := cellOf(r, guarded); r.Check() != nil || cell.Certificate != both.Name() || cellOf(r, "Div.U64").Certificate != portable.Name() {
		t.Errorf("got %+v and %v", cell, r.Check())
	}
}

func TestACellNamesItsCasesCertificateAndModel(t *testing.T) {
	target := targets.Find("wgsl")
	c := certify(t, target, func(c *certificates.Certificate) { c.Skipped = []string{"law/Popcount.U32"} })
	r := newReport(t, []lower.Target{target}, []*certificates.Certificate{c}).Matching(regexp.MustCompile("^Popcount.U32$"))
	if err := r.NameCases(t.Context()); err != nil {
		t.Fatal(err)
	}
	text := r.Document(true).Text()
	for _, want := range []string{c.Name(), "  parity/Popcount.U32, "} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in\n%s", want, text)
		}
	}
	if cell := cellOf(r, "Popcount.U32"); cell.Model != "spec/models/wgsl.yaml" || !strings.Contains(text, cell.Model) {
		t.Errorf("the model is %q in\n%s", cell.Model, text)
	}
	names := cellOf(r, "Popcount.U32").CaseNames
	if !slices.Contains(names, "parity/Popcount.U64") || slices.Contains(names, "law/Popcount.U32") || slices.Contains(names, "parity/Add.U32") {
		t.Errorf("got the cases %q", names)
	}
}

func TestCaveatsAndBarriers(t *testing.T) {
	novel := vary("novel", func(table *lower.Table) {
		table.Execution.Extension = ".novel"
		table.Caveats = []string{"It has met no device."}
	})
	r := newReport(t, []lower.Target{targets.Find("wgsl"), targets.Find("c"), novel}, nil)
	for i, want := range []audit.BarrierText{audit.BarrierChecked, audit.NoBarrierText, audit.BarrierUnchecked} {
		if got := r.Targets[i].BarrierText; got != want {
			t.Errorf("the barrier text of %s is %s, not %s", r.Targets[i].Name, got, want)
		}
	}
	text := r.Document(false).Text()
	if !regexp.MustCompile(`novel .* none .* unchecked .*It has met no device. No case checks`).MatchString(text) {
		t.Errorf("got\n%s", text[strings.Index(text, "\nTargets"):])
	}
}

func TestOnlyJSONCallsAnExpansionEmulated(t *testing.T) {
	r := newReport(t, []lower.Target{targets.Find("wgsl")}, nil).Matching(regexp.MustCompile("^Div.U64$"))
	data, err := json.Marshal(r)
	if err != nil || !strings.Contains(string(data), `"support":"emulated"`) {
		t.Errorf("got %s: %v", data, err)
	}
	if text := r.Document(true).Text(); strings.Contains(text, "emulated") || !strings.Contains(text, "expanded") {
		t.Errorf("got\n%s", text)
	}
}

func TestEveryFormIsListedWithItsLine(t *testing.T) {
	r := newReport(t, targets.All(), nil)
	if len(r.Forms) != int(form.Count)-1 {
		t.Errorf("the report has %d forms of %d", len(r.Forms), form.Count-1)
	}
	for _, f := range r.Forms {
		for _, cell := range f.Cells {
			// A target needs no row for a form that the spec can build from others.
			// The rule for a new type's cast may stand in an older version.
			bySpec := cell.Support != audit.Native && (strings.HasPrefix(cell.Source, "spec/"+string(f.Since)+"/") ||
				strings.HasPrefix(f.Name, "Cast.") && strings.Contains(cell.Source, "/conversions.yaml:"))
			if cell.Claimed && !bySpec && !strings.HasPrefix(cell.Source, "spec/targets/") {
				t.Errorf("%s on %s has the line %q", f.Name, cell.Target, cell.Source)
			}
		}
	}
}

func TestDiffNamesAdditionsAndLaggards(t *testing.T) {
	r := newReport(t, []lower.Target{targets.Find("wgsl"), oldTarget()}, nil)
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
	withoutClz := certify(t, wgsl, func(c *certificates.Certificate) { delete(c.Forms, "Clz.U32") })
	r := newReport(t, []lower.Target{wgsl, oldTarget(), partialTarget("no such instruction")}, []*certificates.Certificate{withoutClz})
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
	r := newReport(t, []lower.Target{target}, []*certificates.Certificate{certify(t, target, func(c *certificates.Certificate) { c.Driver = hostile })})
	document := r.Matching(regexp.MustCompile("^Popcount.U32$")).Document(true)
	if text := document.Text(); strings.Contains(text, "\x1b") || strings.Contains(text, "\nnext") || !strings.Contains(text, string(target.Table().Claims)+" (partial)") {
		t.Errorf("got %q", text)
	}
	if markdown := document.Markdown(); strings.Count(markdown, `a\|b \<img src=x\> \[c\](d)`) != 2 || strings.Contains(markdown, "\nnext") {
		t.Errorf("got %q", markdown)
	}
}
