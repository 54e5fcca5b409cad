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
}

func (r result) speed() float64 { return r.BaselineMS / r.MS }

func (r *report) meanSpeed() float64 {
	logs := 0.0
	for _, result := range r.results {
		logs += math.Log(result.speed())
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
		fmt.Fprintf(&text, "%-18s %11s %11s %7s\n", "workload", "ms", "baseline ms", "speed")
		for _, result := range r.results {
			fmt.Fprintf(&text, "%-18s %11.4f %11.4f %7.3f\n", result.Workload, result.MS, result.BaselineMS, result.speed())
		}
		fmt.Fprintf(&text, "%-42s %7.3f\n", "geometric mean", r.meanSpeed())
	}
	_, err := io.WriteString(w, text.String())
	return err
}
