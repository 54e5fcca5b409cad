package prove

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/evidence/prove/smt"
)

// Status is what became of a check.
type Status string

// The statuses. Failed has operands that show the fault; Unproven has neither those nor a proof.
const (
	Proven   Status = "proven"
	Unproven Status = "unproven"
	Failed   Status = "failed"
)

// Kind is what a result is about.
type Kind string

// The kinds of result: six of the spec, then three of a target.
const (
	Vector    Kind = "vector"
	Law       Kind = "law"
	Expansion Kind = "expansion"
	Rewrite   Kind = "rewrite"
	Range     Kind = "range"
	Lemma     Kind = "lemma"
	Operator  Kind = "operator"
	Cast      Kind = "cast"
	// Form is any other form that proofs cover: a library op, Select, a literal or a lowered form.
	Form Kind = "form"
)

// Result is one thing that was to be proven.
type Result struct {
	Kind   Kind       `json:"kind"`
	Name   string     `json:"name"`
	Pos    source.Pos `json:"position"`
	Status Status     `json:"status"`
	// Methods is empty for a form that is proven through the forms under it.
	Methods  []smt.Method `json:"methods,omitempty"`
	Reason   string       `json:"reason,omitempty"`
	Operands []Operand    `json:"operands,omitempty"`
}

// Operand is one value of a counterexample.
type Operand struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Target holds a result for each form that proofs cover and the target provides.
type Target struct {
	Name   string   `json:"name"`
	Model  string   `json:"model"`
	Digest string   `json:"digest"`
	Forms  []Result `json:"forms"`
}

// Report is all that a run found.
type Report struct {
	Solver  string   `json:"solver"`
	Spec    []Result `json:"spec"`
	Targets []Target `json:"targets"`
}

// Count gives how many results have a status.
func (r *Report) Count(status Status) int {
	total := count(r.Spec, status)
	for _, target := range r.Targets {
		total += count(target.Forms, status)
	}
	return total
}

func count(results []Result, status Status) (n int) {
	for _, result := range results {
		if result.Status == status {
			n++
		}
	}
	return n
}

func share(results []Result, kinds ...Kind) string {
	results = slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return !slices.Contains(kinds, r.Kind) })
	return fmt.Sprintf("%d/%d", count(results, Proven), len(results))
}

// Text gives how much is proven, then each result that is not, with the failed ones last.
func (r *Report) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "spec: %s vectors, %s laws, %s expansions, %s rewrites, %s ranges, %s lemmas\n\n",
		share(r.Spec, Vector), share(r.Spec, Law), share(r.Spec, Expansion), share(r.Spec, Rewrite), share(r.Spec, Range), share(r.Spec, Lemma))
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "TARGET\tMODEL\tOPERATORS\tCASTS\tOTHER FORMS")
	for _, t := range r.Targets {
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", t.Name, cmp.Or(t.Model, "-"), share(t.Forms, Operator), share(t.Forms, Cast), share(t.Forms, Form))
	}
	_ = table.Flush()
	text.WriteByte('\n')
	for _, status := range []Status{Unproven, Failed} {
		writeResults(&text, "", r.Spec, status)
		for _, target := range r.Targets {
			writeResults(&text, target.Name, target.Forms, status)
		}
	}
	fmt.Fprintf(&text, "%d proven, %d unproven, %d failed (%s)\n", r.Count(Proven), r.Count(Unproven), r.Count(Failed), r.Solver)
	return text.String()
}

func writeResults(text *strings.Builder, target string, results []Result, status Status) {
	if len(results) > 1 && !slices.ContainsFunc(results, func(r Result) bool { return r.Status != status || r.Reason != results[0].Reason }) {
		fmt.Fprintf(text, "every form of %s is %s: %s\n", target, status, results[0].Reason)
		return
	}
	for _, r := range results {
		if r.Status != status {
			continue
		}
		verdict := map[Status]string{Unproven: "is unproven", Failed: "is wrong"}[status]
		for i, operand := range r.Operands {
			verdict += fmt.Sprintf("%s %s = %s", [...]string{" for", ","}[min(i, 1)], operand.Name, operand.Value)
		}
		fmt.Fprintf(text, "%s: %s %s %s: %s\n", r.Pos, cmp.Or(target, string(r.Kind)), r.Name, verdict, r.Reason)
	}
}
