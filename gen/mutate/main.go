// Command mutate breaks each text of the targets, each range rule and the Go of the guard-removing
// passes in turn, and expects the conformance suite to notice.
//
// Each mutant goes through the real loader and generator. What differs in its lowerer is merged
// into one copy of the original, behind a test of a variable, so that one Go build serves them all.
// The binary that this gives needs no Go and no checkout: see package conformance/internal/mutation.
//
// Run it from the repository's root, through `make mutate`.
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

type options struct {
	targets, match, output string
	sample                 int
	seed                   uint64
}

func main() {
	var o options
	flag.StringVar(&o.targets, "targets", "", "the targets to mutate, or `passes`, with commas between; all by default")
	flag.StringVar(&o.match, "match", "", "a regular expression that picks mutants by name")
	flag.IntVar(&o.sample, "sample", 0, "try only this many mutants, picked by the seed")
	flag.Uint64Var(&o.seed, "seed", 1, "the seed of the sample")
	flag.StringVar(&o.output, "o", "", "write the binary here, to run on another machine, and do not run it")
	flag.Parse()
	if err := run(o); err != nil {
		if _, told := errors.AsType[*exec.ExitError](err); !told {
			fmt.Fprintln(os.Stderr, err)
		}
		os.Exit(1)
	}
}

func run(o options) error {
	tree, err := loadTree(".")
	if err != nil {
		return err
	}
	mutants, err := pick(tree, o)
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "isobyte-mutate")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	binary := o.output
	if binary == "" {
		binary = filepath.Join(folder, "mutants.exe")
	}
	if err := build(tree, mutants, o, folder, binary); err != nil || o.output != "" {
		return err
	}
	return command(binary)
}

func pick(tree *tree, o options) (mutants []*mutant, err error) {
	match, err := regexp.Compile(o.match)
	if err != nil {
		return nil, err
	}
	wanted := strings.FieldsFunc(o.targets, func(r rune) bool { return r == ',' || r == ' ' })
	for _, name := range wanted {
		if name != passesName && !slices.ContainsFunc(tree.subjects, func(s *subject) bool { return s.Name == name }) {
			return nil, fmt.Errorf("there is no target %q. Fix: name one of spec/targets, or %s", name, passesName)
		}
	}
	for _, s := range tree.subjects {
		if len(wanted) == 0 || slices.Contains(wanted, s.Name) {
			mutants = append(mutants, tree.mutantsOf(s)...)
		}
	}
	if len(wanted) == 0 || slices.Contains(wanted, passesName) {
		ofPasses, err := tree.passMutants()
		if err != nil {
			return nil, err
		}
		mutants = append(mutants, ofPasses...)
	}
	mutants = slices.DeleteFunc(mutants, func(m *mutant) bool { return !match.MatchString(m.Name) })
	if len(mutants) == 0 {
		return nil, fmt.Errorf("no mutant matches %q. Fix: give a form's name, such as Popcount.U32", o.match)
	}
	if o.sample > 0 && o.sample < len(mutants) {
		// Drawing by name keeps the sample as it is when other rows change.
		draw := func(m *mutant) []byte {
			sum := sha256.Sum256(fmt.Append(nil, o.seed, m.subjectName(), m.Name))
			return sum[:]
		}
		slices.SortFunc(mutants, func(a, b *mutant) int { return bytes.Compare(draw(a), draw(b)) })
		mutants = mutants[:o.sample]
	}
	return mutants, nil
}

func command(words ...string) error {
	process := exec.Command(words[0], words[1:]...)
	process.Stdout, process.Stderr = os.Stdout, os.Stderr
	return process.Run()
}
