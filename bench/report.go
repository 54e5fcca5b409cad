package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"
)

// report is what was measured of one target on one family.
type report struct {
	target, driver, baseline string
	family                   family
	results                  []result
}

type result struct {
	Target     string  `json:"target"`
	Workload   string  `json:"workload"`
	MS         float64 `json:"ms"`
	BaselineMS float64 `json:"baseline_ms"`
	ISPCMS     float64 `json:"ispc_ms,omitempty"`
}

func (r result) speed() float64 { return r.BaselineMS / r.MS }

func (r result) speedOverISPC() float64 { return r.ISPCMS / r.MS }

func (r *report) mean(speed func(result) float64) float64 {
	logs := 0.0
	for _, result := range r.results {
		logs += math.Log(speed(result))
	}
	return math.Exp(logs / float64(len(r.results)))
}

func writeJSON(w io.Writer, reports []*report) error {
	var results []result
	for _, r := range reports {
		results = append(results, r.results...)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(results)
}

func writeTables(w io.Writer, reports []*report) error {
	var text strings.Builder
	for i, r := range reports {
		if i > 0 {
			text.WriteString("\n")
		}
		fmt.Fprintf(&text, "%s (%s) against %s\n", r.target, r.driver, r.baseline)
		hasISPC := r.results[0].ISPCMS > 0
		line := func(always, withISPC string) {
			if hasISPC {
				always += withISPC
			}
			text.WriteString(always + "\n")
		}
		line(fmt.Sprintf("%-18s %11s %11s %7s", "workload", "ms", "baseline ms", "speed"), fmt.Sprintf(" %11s %7s", "ISPC ms", "speed"))
		for _, row := range r.results {
			line(fmt.Sprintf("%-18s %11.4f %11.4f %7.3f", row.Workload, row.MS, row.BaselineMS, row.speed()),
				fmt.Sprintf(" %11.4f %7.3f", row.ISPCMS, row.speedOverISPC()))
		}
		line(fmt.Sprintf("%-42s %7.3f", "geometric mean", r.mean(result.speed)), fmt.Sprintf(" %19.3f", r.mean(result.speedOverISPC)))
		if r.baseline == untunedC.name && !hasISPC {
			text.WriteString("ISPC is skipped: it is not installed. Fix: run `scripts/tools.sh ispc`\n")
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}
