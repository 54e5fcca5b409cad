package oracle

import (
	"bytes"
	_ "embed"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/ir"
)

var (
	texts     = flag.Int("texts", 400, "the number of texts to compare with Go")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first text; the others count on from it")
)

//go:embed testdata/prelude.go
var prelude []byte

const (
	// batch is the number of programs in one Go build.
	batch = 400
	// runs is the number of inputs for each program.
	runs = 4
	// outputBytes covers noted, out and wide.
	outputBytes = 4 + 4*bufferLength + 8*bufferLength
)

// outcome is one run in Go.
type outcome struct {
	// cells is the buffer of structs before the run. The output has it after those of outputBytes.
	cells, output []byte
}

func TestTextsAgreeWithGo(t *testing.T) {
	if strconv.IntSize < 64 {
		t.Skip("structs have the layout of Go on 64-bit machines")
	}
	for done := 0; done < *texts; done += batch {
		first := *firstSeed + uint64(done)
		programs := make([]Program, min(batch, *texts-done))
		for i := range programs {
			programs[i] = Generate(first + uint64(i))
		}
		outputs := runInGo(t, first, programs)
		for i, p := range programs {
			seed := first + uint64(i)
			if err := compare(t, p, seed, outputs[i*runs:][:runs]); err != nil {
				t.Errorf("seed %d: %v", seed, err)
				if *texts == 1 {
					t.Logf("k.iso:\n%s\n%s:\n%s\nGo:\n%s", p.Text, p.Import, p.Imported, p.Go)
				}
			}
		}
		if t.Failed() {
			t.Fatal("to see a program: make oracle TEXTS=1 SEED=N")
		}
	}
	t.Logf("%d texts agree with Go, on %d inputs each", *texts, runs)
}

// inputs gives the param and then the words of `in`. Small ones make comparisons go both ways.
func inputs(seed uint64, run int) []uint32 {
	random := rand.New(rand.NewPCG(seed, uint64(run)+1))
	words := make([]uint32, 1+bufferLength)
	for i := range words {
		words[i] = random.Uint32() >> (run % 2 * 28)
	}
	return words
}

// runInGo builds the programs as one, without optimizing, and gives the output of each run.
func runInGo(t *testing.T, first uint64, programs []Program) (outcomes []outcome) {
	var source, table strings.Builder
	var input bytes.Buffer
	source.WriteString("package main\nimport (\"math\"; \"math/bits\")\nvar _, _ = math.Abs, bits.Add32\n")
	for i, p := range programs {
		seed := first + uint64(i)
		fmt.Fprintf(&source, "//line seed%d:1\nfunc seed%[1]d() {\n%s}\n", seed, p.Go)
		fmt.Fprintf(&table, "seed%d, ", seed)
		for run := range runs {
			input.Write(kerneltest.Pack(uint32(i)))
			input.Write(kerneltest.Pack(inputs(seed, run)...))
		}
	}
	fmt.Fprintf(&source, "var programs = []func(){%s}\n", &table)
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{"prelude.go": {Data: prelude}, "programs.go": {Data: []byte(source.String())}}); err != nil {
		t.Fatal(err)
	}
	binary := filepath.Join(dir, "programs.exe")
	build := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-N -l -dwarf=false", "-ldflags=-s -w", "-o", binary, "prelude.go", "programs.go")
	build.Dir = dir
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("Go refuses a program, which is the generator's fault: %v\n%s", err, output)
	}
	run := exec.CommandContext(t.Context(), binary)
	run.Stdin, run.Stderr = &input, t.Output()
	output, err := run.Output()
	if err != nil {
		t.Fatalf("the Go programs wrote %d bytes: %v", len(output), err)
	}
	for rest := bytes.NewBuffer(output); rest.Len() > 0; {
		size := int(kerneltest.Unpack[uint32](rest.Next(4))[0])
		outcomes = append(outcomes, outcome{cells: rest.Next(size), output: rest.Next(outputBytes + size)})
	}
	if len(outcomes) != len(programs)*runs {
		t.Fatalf("the Go programs made %d runs", len(outcomes))
	}
	return outcomes
}

func compare(t *testing.T, p Program, seed uint64, wanted []outcome) error {
	files := fstest.MapFS{"k.iso": {Data: []byte(p.Text)}, p.Import: {Data: []byte(p.Imported)}}
	parsed, err := isobyte.ParseFS(files, "k.iso")
	if err == nil {
		err = ir.Validate(parsed)
	}
	if err != nil {
		return fmt.Errorf("refused: %w", err)
	}
	kernel := kerneltest.Reference(t, parsed)
	for run, want := range wanted {
		words := inputs(seed, run)
		after := kernel(1, kerneltest.Buffers{
			"seed": kerneltest.Pack(words[0]), "in": kerneltest.Pack(words[1:]...),
			"cells": want.cells, "noted": make([]byte, 4), "out": make([]byte, 4*bufferLength), "wide": make([]byte, 8*bufferLength),
		})
		if got := slices.Concat(after["noted"], after["out"], after["wide"], after["cells"]); !bytes.Equal(got, want.output) {
			return fmt.Errorf("wrong answer for seed and in = %d:\n got %d\nwant %d", words, kerneltest.Unpack[uint32](got), kerneltest.Unpack[uint32](want.output))
		}
	}
	return nil
}

// A rule that never applies would leave its sugar untested without a sign.
func TestEveryRuleIsDrawn(t *testing.T) {
	uses := map[string]int{}
	for seed := range uint64(batch) {
		for name, count := range Generate(1 + seed).Rules {
			uses[name] += count
		}
	}
	wanted := []string{"untyped select", "redeclaration", "if with a statement", "switch without a tag",
		"keyed literal", "literal without its type", "equality", "func of any types", "lent place"}
	for _, r := range expressionRules {
		wanted = append(wanted, r.name)
	}
	for _, r := range statementRules {
		wanted = append(wanted, r.name)
	}
	for _, name := range wanted {
		if uses[name] < 10 {
			t.Errorf("the rule %q is drawn %d times", name, uses[name])
		}
	}
}
