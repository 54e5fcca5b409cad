package main

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/isobyte/isobyte/bench/internal/twins"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text"
)

//go:embed workloads baselines
var files embed.FS

// suite and workload are the entries of workloads/suites.yaml, which describes their fields.
type suite struct {
	Words     int
	Runs      int
	Workloads []*workload
}

type workload struct {
	Name, Source  string
	Defines       map[string]string
	Groups        [3]uint32
	Out           int
	Adds          bool
	Sample, Lanes int
	Inputs        map[string]contents

	suite  *suite
	folder fs.FS
}

// family is the workloads that share baselines and a geometric mean.
type family string

const (
	integers family = "integers"
	floats   family = "floats"
	narrow   family = "bytes"
	untuned  family = "untuned"
)

var families = []family{integers, floats, narrow, untuned}

// jobOf gives what a workload computes. One called sgemm/small is another kernel for sgemm.
func jobOf(name string) string {
	job, _, _ := strings.Cut(name, "/")
	return job
}

func familyOf(name string) family {
	if _, hasTwin := twins.Kernels[jobOf(name)]; hasTwin {
		return untuned
	}
	if slices.Contains(libraryJobs, name) {
		return library
	}
	if slices.Contains(transferJobs, jobOf(name)) {
		return transfers
	}
	return cmp.Or(checkedJobs[jobOf(name)].family, integers)
}

func jobs() []string {
	return slices.Concat(slices.Sorted(maps.Keys(plainWorkloads)), slices.Sorted(maps.Keys(checkedJobs)), slices.Sorted(maps.Keys(twins.Kernels)))
}

// loadSuites reads a folder like workloads, or the built-in one when from is empty.
func loadSuites(from string) (suites map[string]*suite, err error) {
	folder := os.DirFS(from)
	if from == "" {
		if folder, err = fs.Sub(files, "workloads"); err != nil {
			return nil, err
		}
	}
	data, err := fs.ReadFile(folder, "suites.yaml")
	if err != nil {
		return nil, err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(&suites); err != nil {
		return nil, fmt.Errorf("suites.yaml: %w", err)
	}
	for name, s := range suites {
		if s == nil || s.Runs < 1 || s.Words < 1 || slices.Contains(s.Workloads, nil) {
			return nil, fmt.Errorf("suites.yaml: %s lacks words, runs or a workload", name)
		}
		for _, w := range s.Workloads {
			if !slices.Contains(jobs(), jobOf(w.Name)) || w.Out < 1 || w.Out > 2*s.Words {
				return nil, fmt.Errorf("suites.yaml: %s: %q is no workload, or its out is not from 1 to twice its words", name, w.Name)
			}
			w.suite, w.folder, w.Source = s, folder, cmp.Or(w.Source, path.Join(name, jobOf(w.Name)+".iso"))
		}
	}
	return suites, nil
}

func (w *workload) program() (*ir.Program, error) {
	source, err := fs.ReadFile(w.folder, w.Source)
	if err != nil {
		return nil, err
	}
	return text.Options{Defines: w.Defines}.Parse(w.Source, source)
}

// firstOutput gives the output as a workload finds it. The pattern shows a word that was left out.
func (w *workload) firstOutput() []byte {
	output := newBuffer(4 * w.Out)
	if !w.Adds {
		for i := range output {
			output[i] = 0xA5
		}
	}
	return output
}
