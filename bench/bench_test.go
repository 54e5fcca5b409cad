package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/bench/internal/twins"
	"github.com/isobyte/isobyte/ir"
)

func TestEveryWorkloadIsValid(t *testing.T) {
	suites, err := loadSuites("")
	if err != nil {
		t.Fatal(err)
	}
	for name, s := range suites {
		want := len(jobs()) - len(twins.Kernels)
		if name == string(untuned) {
			want = len(twins.Kernels)
		}
		if len(s.Workloads) != want {
			t.Errorf("%s has %d workloads, want %d", name, len(s.Workloads), want)
		}
		for _, w := range s.Workloads {
			p, err := w.program()
			if err == nil {
				err = ir.Validate(p)
			}
			if err != nil {
				t.Errorf("%s/%s: %v", name, w.Name, err)
			}
		}
	}
}

func TestWrongUsage(t *testing.T) {
	for _, line := range []string{"--target nope", "--workload nope", "--suite nope", "--setup nope", "--rounds 0", "--from nope", "c"} {
		var stderr strings.Builder
		status := exitStatus(run(t.Context(), strings.Fields(line), io.Discard), &stderr)
		if status != exitUsage || !strings.Contains(stderr.String(), "Fix:") {
			t.Errorf("%s: status %d, %s", line, status, &stderr)
		}
	}
}

func TestChart(t *testing.T) {
	var svg strings.Builder
	err := writeChart(&svg, strings.NewReader(`[{"target": "<c>", "workload": "xor", "ms": 2, "baseline_ms": 1}]
		[{"target": "go", "workload": "xor", "ms": 1, "baseline_ms": 9}]`))
	for _, want := range []string{"&lt;c&gt;", `width="50"`, ">0.50<", `width="200"`, ">9.00<"} {
		if err != nil || !strings.Contains(svg.String(), want) {
			t.Errorf("error %v, and no %s in:\n%s", err, want, &svg)
		}
	}
	for _, bad := range []string{"", "[", `[{"ms": 0}]`} {
		if err := writeChart(io.Discard, strings.NewReader(bad)); err == nil {
			t.Errorf("%q gave a chart", bad)
		}
	}
}

// The times are never judged here: only that a right result is reported, and a wrong one is not.
func TestDigestsAreChecked(t *testing.T) {
	s, err := newSession(&options{workloads: []string{"sum", "histogram"}, rounds: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer s.close()
	s.suites["cpu"].Runs = 1
	for _, w := range s.suites["cpu"].Workloads {
		if w.Name == "histogram" {
			w.Groups[0]--
		}
	}
	reports, err := s.measure(t.Context(), "go")
	if err == nil || !strings.HasPrefix(err.Error(), "histogram: the digest is") {
		t.Fatalf("a dispatch that is one workgroup short gave %v", err)
	}
	var printed strings.Builder
	if err := writeJSON(&printed, reports); err != nil {
		t.Fatal(err)
	}
	var rows []struct {
		Workload string  `json:"workload"`
		MS       float64 `json:"ms"`
		Baseline float64 `json:"baseline_ms"`
	}
	if err := json.Unmarshal([]byte(printed.String()), &rows); err != nil || len(rows) != 1 || rows[0].Workload != "sum" || rows[0].MS <= 0 || rows[0].Baseline <= 0 {
		t.Errorf("got %v from %s", err, &printed)
	}
}

// A small suite holds the GPU's float and byte kernels to plain Go. The last entry is one workgroup short.
const smallSuite = `
small:
  words: 1048576
  runs: 1
  workloads:
    - {name: fsum, source: gpu/fsum.iso, groups: [16, 1, 1], out: 12, adds: true}
    - {name: sgemm, source: gpu/sgemm.iso, defines: {DIM: "256", CHUNK: "4"}, groups: [2, 2, 1], out: 65536, sample: 1000}
    - {name: nbody, source: gpu/nbody.iso, defines: {BODIES: "512"}, groups: [2, 1, 1], out: 2048}
    - {name: softmax, source: gpu/softmax.iso, groups: [4, 1, 1], out: 16384, lanes: 4}
    - {name: stencil, source: gpu/stencil.iso, defines: {SIDE: "1024"}, groups: [4, 256, 1], out: 1048576}
    - {name: base64, source: gpu/base64.iso, groups: [342, 1, 1], out: 1398104}
    - {name: igemm, source: gpu/igemm.iso, defines: {DIM: "128"}, groups: [1, 2, 1], out: 16384}
    - {name: nbody/short, source: gpu/nbody.iso, defines: {BODIES: "512"}, groups: [1, 1, 1], out: 2048, sample: 8}
`

func TestOutputsAreHeldToPlainGo(t *testing.T) {
	folder := t.TempDir()
	if err := errors.Join(os.CopyFS(filepath.Join(folder, "gpu"), os.DirFS("workloads/gpu")), os.WriteFile(filepath.Join(folder, "suites.yaml"), []byte(smallSuite), 0o600)); err != nil {
		t.Fatal(err)
	}
	for _, subnormals := range []bool{false, true} {
		s, err := newSession(&options{from: folder, rounds: 1, subnormals: subnormals})
		if err != nil {
			t.Fatal(err)
		}
		defer s.close()
		subject, err := s.open(t.Context(), "reference")
		if err != nil {
			t.Fatal(err)
		}
		none := baseline{run: func(context.Context, *session, []*workload) (map[string]timing, error) { return nil, nil }}
		results, err := s.compare(t.Context(), subject, none, s.suites["small"], s.suites["small"].Workloads)
		if len(results) != len(checkedJobs) || err == nil || !strings.HasPrefix(err.Error(), "nbody/short: the digest is") {
			t.Errorf("with subnormals %t, got %v and %v", subnormals, results, err)
		}
	}
}

// The second kernel is one workgroup short.
func TestUntunedKernelsAreHeldToTheirTwins(t *testing.T) {
	s, err := newSession(&options{workloads: []string{"gcd", "primes"}, rounds: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer s.close()
	small := s.suites["untuned"]
	small.Runs, small.Words = 1, 1024
	for _, w := range small.Workloads {
		w.Out, w.Groups[0] = 256, map[string]uint32{"gcd": 1, "primes": 3}[w.Name]
	}
	s.suite = "untuned"
	reports, err := s.measure(t.Context(), "reference")
	if len(reports) != 1 || reports[0].results[0].Workload != "gcd" || err == nil || !strings.HasPrefix(err.Error(), "primes: the digest is") {
		t.Errorf("got %v and %v", reports, err)
	}
}
