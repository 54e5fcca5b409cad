package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"slices"
	"strings"
)

// The chart's measures, in pixels. A bar is cut off at fastestBar, so that 1.0 stays in the middle.
const (
	panelsPerRow = 3
	panelWidth   = 320
	labelWidth   = 80
	rowHeight    = 18
	unitWidth    = 100
	fastestBar   = 2
)

// readReports reads any number of JSON outputs, so that one chart can show several machines.
func readReports(r io.Reader) (reports []*report, err error) {
	for decoder := json.NewDecoder(r); decoder.More(); {
		var results []result
		if err := decoder.Decode(&results); err != nil {
			return nil, err
		}
		for _, result := range results {
			if result.MS <= 0 || result.BaselineMS <= 0 {
				return nil, errors.New("a time is missing")
			}
			f := familyOf(result.Workload)
			at := slices.IndexFunc(reports, func(r *report) bool { return r.target == result.Target && r.family == f })
			if at < 0 {
				at, reports = len(reports), append(reports, &report{target: result.Target, family: f})
			}
			reports[at].results = append(reports[at].results, result)
		}
	}
	if reports == nil {
		return nil, errors.New("there are none")
	}
	return reports, nil
}

// writeChart draws a panel of bars for each target and family, with a line where the baseline is.
func writeChart(w io.Writer, results io.Reader) error {
	reports, err := readReports(results)
	if err != nil {
		return fmt.Errorf("reading the results: %w. Fix: give what --json printed on standard input", err)
	}
	panelHeight := 0
	for _, r := range reports {
		panelHeight = max(panelHeight, (len(r.results)+3)*rowHeight)
	}
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12">`+"\n",
		min(len(reports), panelsPerRow)*panelWidth, (len(reports)+panelsPerRow-1)/panelsPerRow*panelHeight)
	svg.WriteString(`<rect width="100%" height="100%" fill="white"/>` + "\n")
	for i, r := range reports {
		fmt.Fprintf(&svg, `<g transform="translate(%d %d)">`+"\n", i%panelsPerRow*panelWidth+labelWidth, i/panelsPerRow*panelHeight+2*rowHeight)
		fmt.Fprintf(&svg, `<text y="-10" font-weight="bold">%s, %s: geometric mean %.2f</text>`+"\n", html.EscapeString(r.target), r.family, r.mean(result.speed))
		for row, result := range r.results {
			y, width := row*rowHeight, int(min(result.speed(), fastestBar)*unitWidth)
			fmt.Fprintf(&svg, `<text x="-6" y="%d" text-anchor="end">%s</text>`, y+12, html.EscapeString(result.Workload))
			fmt.Fprintf(&svg, `<rect y="%d" width="%d" height="%d" fill="#5b8db8"/>`, y+1, width, rowHeight-3)
			fmt.Fprintf(&svg, `<text x="%d" y="%d">%.2f</text>`+"\n", max(width, unitWidth)+4, y+12, result.speed())
		}
		fmt.Fprintf(&svg, `<path d="M%d -2v%d" stroke="black"/></g>`+"\n", unitWidth, len(r.results)*rowHeight+3)
	}
	_, err = io.WriteString(w, svg.String()+"</svg>\n")
	return err
}
