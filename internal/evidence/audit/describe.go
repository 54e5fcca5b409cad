package audit

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/isobyte/isobyte/ir"
)

var (
	supportMarks  = map[Support]string{Native: "n", Expanded: "e", ByPasses: "p", Unsupported: "no", Unclaimed: "-"}
	evidenceMarks = map[Evidence]string{OnGPU: "G", Executed: "X", StandIn: "M", CompiledOnly: "C", Stale: "S", None: "?"}
	markLegend    = []string{
		"A cell holds the support, the evidence, + when proven, and the number of passing cases.",
		"Support: n native, e expanded into other rows, p by passes, no unsupported, - unclaimed.",
		"Evidence: G executed on a GPU, X executed, M emulated on a stand-in, C compiled only, S stale, ? none.",
	}
)

func (c *Cell) mark() string {
	mark := supportMarks[c.Support]
	if c.Support.Offered() {
		mark += evidenceMarks[c.Evidence]
	}
	if c.Proven {
		mark += "+"
	}
	if c.Cases > 0 {
		mark += fmt.Sprint(" ", c.Cases)
	}
	return mark
}

// Proof says in words whether the cell is proven.
func (c *Cell) Proof() string {
	switch {
	case c.Proven:
		return "proven, given " + c.Model
	case c.Model != "":
		return fmt.Sprintf("unproven in %s: %s", c.Model, c.Unproven)
	case c.Support.Offered():
		return "unproven: " + c.Unproven
	}
	return "-"
}

func outOf(part, whole int) string { return fmt.Sprintf("%d/%d", part, whole) }

// Document gives the matrix, or with long a line for each cell, and then the totals.
func (r *Report) Document(long bool) *Document {
	d := &Document{title: "Audit of spec " + joinVersions(r.Specs)}
	if long {
		d.add("Forms", r.cellTable())
	} else {
		d.add("Forms", r.matrix(), markLegend...)
	}
	if certificates := r.certificateTable(); len(certificates) > 1 {
		d.add("Certificates", certificates)
	}
	totals := [][]string{{"Target", "Claims", "Evidence", "Forms passed", "Operators and casts proven", "Barrier text", "Table", "Caveats"}}
	for _, t := range r.Targets {
		totals = append(totals, []string{
			t.Name, t.Claim(), t.Grade(), outOf(t.Backed(), t.Claimed), outOf(t.Proven, t.Provable), string(t.BarrierText), t.Source, t.caveats(),
		})
	}
	d.add("Targets", totals)
	return d
}

// Grade gives the target's evidence, and the setups for which that does not speak.
func (t *Target) Grade() string {
	if t.Evidence == Stale || len(t.StaleSetups) == 0 {
		return string(t.Evidence)
	}
	return fmt.Sprintf("%s; stale on %s", t.Evidence, strings.Join(t.StaleSetups, ", "))
}

func (t *Target) caveats() string { return cmp.Or(strings.Join(t.Caveats, " "), "-") }

func (r *Report) certificateTable() [][]string {
	table := [][]string{{"Target", "Setup", "Evidence", "Cases", "Skipped", "Date", "Platform", "Features", "Name", "Driver", "Stale because"}}
	for _, t := range r.Targets {
		for _, c := range t.Certificates {
			table = append(table, []string{
				t.Name, c.Setup, string(c.Evidence), fmt.Sprint(c.Cases), fmt.Sprint(c.Skipped), c.Date,
				cmp.Or(c.Platform, "-"), cmp.Or(strings.Join(c.Features, ", "), "-"), c.Name, c.Driver, cmp.Or(c.WhyStale(), "-"),
			})
		}
	}
	return table
}

func joinVersions(versions []ir.Version) string {
	var names []string
	for _, version := range versions {
		names = append(names, string(version))
	}
	return strings.Join(names, ", ")
}

func (r *Report) matrix() [][]string {
	table := [][]string{{"Form", "Since"}}
	for _, t := range r.Targets {
		table[0] = append(table[0], t.Name)
	}
	for _, f := range r.rows() {
		row := []string{f.Name, cmp.Or(string(f.Since), "-")}
		for _, cell := range f.Cells {
			row = append(row, cell.mark())
		}
		table = append(table, row)
	}
	return table
}

func (r *Report) cellTable() [][]string {
	table := [][]string{{"Form", "Since", "Target", "Support", "Table line", "Cases", "Evidence", "Certificate", "Note", "Case names"}}
	for _, f := range r.rows() {
		for _, c := range f.Cells {
			if f.Features != 0 && !c.Support.Offered() {
				continue
			}
			table = append(table, []string{
				f.Name, cmp.Or(string(f.Since), "-"), c.Target, c.Support.Words(), cmp.Or(c.Source, "-"), fmt.Sprint(c.Cases),
				string(c.Evidence), cmp.Or(c.Certificate, "-"), cmp.Or(c.Reason, c.Proof()), cmp.Or(some(c.CaseNames), "-"),
			})
		}
	}
	return table
}

// Document lists the additions, then each target's progress.
func (d *Diff) Document() *Document {
	document := &Document{title: fmt.Sprintf("Spec %s adds %d forms to %s", d.To, len(d.Forms), d.From)}
	added := [][]string{{"Addition", "Kind", "Signature", "Spec line"}}
	for _, name := range d.Types {
		added = append(added, []string{name, "type", "-", "-"})
	}
	for _, name := range d.Accesses {
		added = append(added, []string{name, "access mode", "-", "-"})
	}
	for _, f := range d.Forms {
		added = append(added, []string{f.Name, string(f.Kind), cmp.Or(f.Signature, "-"), f.Source})
	}
	if len(added) > 1 {
		document.add("Additions", added)
	}
	var lagging []string
	targets := [][]string{{"Target", "Claims", "Lowers", "Passed", "Missing"}}
	for _, p := range d.Targets {
		has := len(d.Forms) - len(p.Missing)
		targets = append(targets, []string{p.Name, p.target.Claim(), outOf(has, len(d.Forms)), outOf(has-len(p.Unbacked), len(d.Forms)), cmp.Or(some(p.Missing), "-")})
		if p.Lags {
			lagging = append(lagging, p.Name)
		}
	}
	document.add("Targets", targets, "Lagging: "+cmp.Or(strings.Join(lagging, ", "), "none")+".")
	return document
}

// Document gives the lowest spec, the reasons for it, and each target's answer.
func (n *Needs) Document(name string) *Document {
	d := &Document{title: fmt.Sprintf("%s needs spec %s, and declares %s", name, n.Lowest, n.Declares)}
	features := [][]string{{"Feature", "Since", "First use"}}
	for _, f := range n.Features {
		features = append(features, []string{f.Name, string(f.Since), cmp.Or(f.Source, "-")})
	}
	if len(features) > 1 {
		d.add("Features", features)
	}
	targets := [][]string{{"Target", "Claims", "Takes it", "Weakest evidence", "Caveats"}}
	for _, fit := range n.Targets {
		answer, evidence := "yes", string(fit.Evidence)
		if !fit.Accepts {
			answer, evidence = "no: it lacks "+fit.Rejects, "-"
		}
		targets = append(targets, []string{fit.Name, fit.target.Claim(), answer, evidence, fit.target.caveats()})
	}
	d.add("Targets", targets)
	return d
}
