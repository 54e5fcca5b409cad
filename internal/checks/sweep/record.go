package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

//go:embed record.tsv
var recordText string

const recordHeader = "part\tfraction\tdigest\tworst_ulp\tinput\n"

// recordedFractions are those for which the record has rows.
var recordedFractions = []int{1, 16, 256, 4096}

// row is what the host found for one part in Fraction of the blocks. An operator has no Worst and no Input.
type row struct {
	Part     string
	Fraction int
	Digest   string
	Worst    float64
	Input    string
}

// worstText rounds up, so that the figure is a bound.
func (r row) worstText() string { return fmt.Sprintf("%.4f", math.Ceil(r.Worst*1e4-1e-9)/1e4) }

type record []row

func parseRecord(file, text string) (rows record, err error) {
	body, ok := strings.CutPrefix(text, recordHeader)
	if !ok {
		return nil, fmt.Errorf("%s:1: this is no record of a sweep\nFix: name one, or a file that does not exist", file)
	}
	for line := range strings.Lines(body) {
		r, ok := parseRow(strings.Fields(line))
		if !ok {
			return nil, fmt.Errorf("%s:%d: this is no row of a record\nFix: delete the line", file, len(rows)+2)
		}
		rows = append(rows, r)
	}
	return rows, nil
}

func parseRow(fields []string) (r row, ok bool) {
	if len(fields) != 3 && len(fields) != 5 {
		return r, false
	}
	var err error
	r.Part, r.Digest = fields[0], fields[2]
	r.Fraction, err = strconv.Atoi(fields[1])
	if err == nil && len(fields) == 5 {
		r.Input = fields[4]
		r.Worst, err = strconv.ParseFloat(fields[3], 64)
	}
	return r, err == nil
}

func (rows record) find(part string, fraction int) (row, bool) {
	i := slices.IndexFunc(rows, func(r row) bool { return r.Part == part && r.Fraction == fraction })
	if i < 0 {
		return row{}, false
	}
	return rows[i], true
}

// with adds a row. It refuses to change a digest, since results are a promise.
func (rows record) with(r row) (record, error) {
	old, found := rows.find(r.Part, r.Fraction)
	if !found {
		return append(rows, r), nil
	}
	if old.Digest != r.Digest {
		return rows, fmt.Errorf("the digest of 1/%d is %s, and the record has %s", r.Fraction, r.Digest, old.Digest)
	}
	return rows, nil
}

func (rows record) String() string {
	sorted := slices.SortedFunc(slices.Values(rows), func(a, b row) int {
		return cmp.Or(cmp.Compare(a.Fraction, b.Fraction), cmp.Compare(a.Part, b.Part))
	})
	var text strings.Builder
	text.WriteString(recordHeader)
	for _, r := range sorted {
		fmt.Fprintf(&text, "%s\t%d\t%s", r.Part, r.Fraction, r.Digest)
		if r.Input != "" {
			fmt.Fprintf(&text, "\t%s\t%s", r.worstText(), r.Input)
		}
		text.WriteString("\n")
	}
	return text.String()
}
