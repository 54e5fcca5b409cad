package audit

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/isobyte/isobyte/internal/base/source"
)

// Document is a report as words and tables, to be spelled for a terminal or as Markdown.
type Document struct {
	title    string
	sections []section
}

type section struct {
	title string
	lines []string
	// table starts with its heading.
	table [][]string
}

func (d *Document) add(title string, table [][]string, lines ...string) {
	d.sections = append(d.sections, section{title, lines, table})
}

// Text spells the document for a terminal.
func (d *Document) Text() string {
	var text strings.Builder
	fmt.Fprintln(&text, source.Printable(d.title))
	for _, s := range d.sections {
		fmt.Fprintf(&text, "\n%s\n", s.title)
		for _, line := range s.lines {
			fmt.Fprintf(&text, "  %s\n", source.Printable(line))
		}
		table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		for i, row := range s.table {
			cells := mapped(row, source.Printable)
			if i == 0 {
				cells = mapped(cells, strings.ToUpper)
			}
			_, _ = fmt.Fprintf(table, "  %s\n", strings.Join(cells, "\t"))
		}
		_ = table.Flush()
	}
	return text.String()
}

// Markdown spells the document with GitHub's tables.
func (d *Document) Markdown() string {
	var text strings.Builder
	fmt.Fprintf(&text, "# %s\n", escapeMarkdown(d.title))
	for _, s := range d.sections {
		fmt.Fprintf(&text, "\n## %s\n", s.title)
		for _, line := range s.lines {
			fmt.Fprintf(&text, "\n%s\n", escapeMarkdown(line))
		}
		for i, row := range s.table {
			cells := strings.Join(mapped(row, escapeMarkdown), " | ")
			if i == 0 {
				fmt.Fprintf(&text, "\n| %s |\n|%s\n", cells, strings.Repeat(" --- |", len(row)))
			} else {
				fmt.Fprintf(&text, "| %s |\n", cells)
			}
		}
	}
	return text.String()
}

func escapeMarkdown(text string) string {
	var escaped strings.Builder
	for _, r := range source.Printable(text) {
		if strings.ContainsRune("\\`*_[]<>|&~$", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

func mapped(texts []string, change func(string) string) []string {
	changed := slices.Clone(texts)
	for i, text := range texts {
		changed[i] = change(text)
	}
	return changed
}
