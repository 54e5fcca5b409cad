package session

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"
)

const adder = `readonly a []u8
readonly b []u8
readwrite out []u8
define EXTRA = 0
kernel workgroup_size(1) {
	i := invocation_id.x
	out[i] = a[i] + b[i] + EXTRA
	print("at", i)
}`

func prepare(t *testing.T, p Program) *Run {
	t.Helper()
	run, err := p.Prepare()
	if err != nil {
		t.Fatalf("%s: %s", p.Flags, p.Explain(err))
	}
	return run
}

func TestEachExampleHasFlagsThatFitIt(t *testing.T) {
	catalog, err := NewCatalog()
	if err != nil || len(catalog.Examples) == 0 {
		t.Fatal(catalog, err)
	}
	for _, example := range catalog.Examples {
		t.Run(example.Name, func(t *testing.T) { prepare(t, Program{example.Source, example.Flags}) })
	}
}

func TestRunsAndSummarizes(t *testing.T) {
	for flag, preview := range map[string]string{"": "111 122", "--hex out": "6f7a"} {
		run := prepare(t, Program{adder, "-n a --set a=1,2\n--set b=10,20 --zero out=a -D EXTRA=100 " + flag})
		var prints strings.Builder
		if err := run.OnReference(&prints); err != nil || !strings.HasSuffix(prints.String(), "at 1\n") {
			t.Fatal(err, prints.String())
		}
		want := Summary{Digest: fmt.Sprintf("%x", sha256.Sum256([]byte{111, 122})), ElementType: "u8", Elements: 2, Preview: preview}
		if got := run.Summarize(2, run.Buffers[2].Bytes); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestRandomInputsDifferAndRepeat(t *testing.T) {
	p := Program{adder, "-n 1 --in a=random:1KiB --in b=random:1024B --zero out=0"}
	first, second := prepare(t, p).Buffers, prepare(t, p).Buffers
	if len(first[0].Bytes) != 1024 || bytes.Equal(first[0].Bytes, first[1].Bytes) || !bytes.Equal(first[1].Bytes, second[1].Bytes) {
		t.Errorf("a is %.8x, and b %.8x and then %.8x", first[0].Bytes, first[1].Bytes, second[1].Bytes)
	}
}

func TestBadInputGivesAFix(t *testing.T) {
	const rest = " --set b=1 --zero out=1"
	for want, p := range map[string]Program{
		"unknown flag: --out":   {adder, "--out out=x"},
		"`isobyte` is no flag":  {adder, "isobyte run"},
		"--define cannot take":  {adder, "-D EXTRA"},
		"size of the dispatch":  {adder, "--set a=1" + rest},
		"the page has no files": {adder, "-n 1 --in a=session_test.go" + rest},
		"pass 256 MiB":          {adder, "-n 1 --in a=random:999999999MiB" + rest},
		"most in a page":        {adder, "-n 1 --zero a=4000000000" + rest},
		"is not given":          {adder, "-n 1" + rest},
		"cannot import":         {`import "../../../../../examples/reduce.iso"` + "\n" + adder, ""},
		"| oops":                {"oops", ""},
	} {
		_, err := p.Prepare()
		if got := p.Explain(err); !strings.Contains(got, want) || !strings.Contains(got, "Fix: ") {
			t.Errorf("%q gave %q, want %q", p.Flags, got, want)
		}
	}
}
