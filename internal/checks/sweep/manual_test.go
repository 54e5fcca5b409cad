package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the table of errors in docs/math.md from the record")

func TestTheManualShowsTheRecord(t *testing.T) {
	const (
		path   = "../../../docs/math.md"
		header = "| function | inputs | worst error | at | digest |\n| --- | --- | --- | --- | --- |\n"
	)
	inputs := map[int]string{1: "2³²", 16: "2²⁸", 256: "2²⁴", 4096: "2²⁰"}
	rows := builtInRecord(t)
	var table strings.Builder
	for _, p := range functions() {
		// The record is sorted, with the fullest rows first.
		i := slices.IndexFunc(rows, func(r row) bool { return r.Part == p.name })
		if i < 0 {
			t.Fatalf("the record lacks %s", p.name)
		}
		r := rows[i]
		fmt.Fprintf(&table, "| `%s` | %s | %s | `%s` | `%s` |\n", r.Part, inputs[r.Fraction], r.worstText(), r.Input, r.Digest)
	}
	page, err := os.ReadFile(path)
	before, rest, found := strings.Cut(string(page), header)
	if !found {
		t.Fatalf("%s has no table of errors: %v", path, err)
	}
	_, after, _ := strings.Cut(rest, "\n\n")
	want := before + header + table.String() + "\n" + after
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if string(page) != want {
		t.Error("docs/math.md differs from the record. Fix: go test ./internal/checks/sweep -run Manual -update")
	}
}
