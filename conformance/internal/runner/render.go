package runner

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// The terminal gets this much of each part; the JSON form has it all.
const (
	shownLines = 40
	shownWords = 8
	shownCases = 4
)

// WriteText writes the report for a person: a line that sums it up, then what needs attention.
func (r *Report) WriteText(w io.Writer) error {
	var b strings.Builder
	verdict := "ok  "
	if !r.Passed() {
		verdict = "FAIL"
	}
	fmt.Fprintf(&b, "%s %s (%s), spec %s: %s; %s on %s (%.1f s)\n", verdict, r.Target, r.Setup, r.Claim, r.counts(), r.Level, r.Driver, r.Seconds)
	if r.Note != "" {
		fmt.Fprintf(&b, "     %s: %s\n", r.Level, r.Note)
	}
	if r.Dropped != "" {
		fmt.Fprintf(&b, "     %s\n", r.Dropped)
	}
	for _, c := range r.Cases {
		if c.Status == Limited {
			fmt.Fprintf(&b, "     skipped %s: %s\n", c.Name, strings.ReplaceAll(c.Detail, "\n", " "))
		}
	}
	explained := 0
	for _, failure := range r.Failures {
		b.WriteString("\n" + failure.String())
		explained += 1 + len(failure.Also)
	}
	if rest := r.Count(Failed) - explained; rest > 0 {
		fmt.Fprintf(&b, "\n%d more cases fail for other reasons; mend the above first.\n", rest)
	}
	for _, gap := range r.Unreached {
		fmt.Fprintf(&b, "%s: no passing case uses this text. Fix: add a case that reaches it, or remove it.\n", gap)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func (r *Report) counts() string {
	var parts []string
	for _, status := range statuses {
		if count := r.Count(status); count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, status))
		}
	}
	return strings.Join(parts, ", ")
}

func (f Failure) String() string {
	var b strings.Builder
	mode := "on"
	if !f.Optimized {
		mode = "off"
	}
	if f.ABI != 0 {
		mode += fmt.Sprintf(", in ABI %d", f.ABI)
	}
	if f.Features != 0 {
		mode += ", and with " + f.Features.String()
	}
	fmt.Fprintf(&b, "%s fails with optimization %s\n%s", f.Case, mode, indented("  ", f.Problem))
	for i, suspect := range f.Suspects {
		fmt.Fprintf(&b, "  %s %s\n", []string{"look at", "or at  "}[min(i, 1)], suspect)
	}
	if len(f.Also) > 0 {
		fmt.Fprintf(&b, "  also fails: %s\n", firstOf(f.Also, shownCases, ", "))
	}
	if f.Inputs != nil {
		fmt.Fprintf(&b, "  groups %d,%d,%d\n", f.Groups[0], f.Groups[1], f.Groups[2])
	}
	for _, name := range slices.Sorted(maps.Keys(f.Inputs)) {
		fmt.Fprintf(&b, "  %q starts as %s\n", name, hexWords(f.Inputs[name]))
	}
	return b.String() + "\n" + indented("    ", f.Program)
}

func indented(margin, text string) string {
	lines := margin + firstOf(strings.Split(strings.TrimSpace(text), "\n"), shownLines, "\n"+margin) + "\n"
	return strings.ReplaceAll(lines, "\n"+margin+"\n", "\n\n")
}

func firstOf(items []string, most int, separator string) string {
	if len(items) > most {
		items = append(items[:most:most], fmt.Sprintf("(and %d more)", len(items)-most))
	}
	return strings.Join(items, separator)
}

func hexWords(list []uint32) string {
	if len(list) == 0 {
		return "nothing"
	}
	spelled := make([]string, len(list))
	for i, word := range list {
		spelled[i] = fmt.Sprintf("%#x", word)
	}
	return firstOf(spelled, shownWords, " ")
}
