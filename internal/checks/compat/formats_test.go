package compat

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/certificates"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/irjson"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/spec"
	"github.com/isobyte/isobyte/templates"
)

const formats = "testdata/formats/"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// sample reads a stored file. When recording, it first stores what make gives if there is none:
// a sample stays as the release that first had it wrote it.
func sample(t *testing.T, name string, make func() []byte) []byte {
	t.Helper()
	if _, err := os.Stat(formats + name); err != nil && Recording() {
		if err := os.MkdirAll(filepath.Dir(formats+name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(formats+name, make(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return must(os.ReadFile(formats + name))
}

func indented[T any](value T) []byte { return append(must(json.MarshalIndent(value, "", "  ")), '\n') }

// leaves lists each value of a JSON document with its path.
func leaves(data json.RawMessage, path string) (lines []string) {
	var object map[string]json.RawMessage
	var list []json.RawMessage
	if json.Unmarshal(data, &object) != nil && json.Unmarshal(data, &list) != nil {
		return []string{path + " = " + string(data)}
	}
	for key, value := range object {
		lines = append(lines, leaves(value, path+"."+key)...)
	}
	for i, value := range list {
		lines = append(lines, leaves(value, fmt.Sprintf("%s[%d]", path, i))...)
	}
	slices.Sort(lines)
	return lines
}

// keeps fails when today's document lacks a value of the stored one.
func keeps(t *testing.T, stored, today []byte) {
	t.Helper()
	for _, line := range Broken(strings.Join(leaves(stored, ""), "\n"), leaves(today, "")) {
		t.Errorf("no longer holds: %s", line)
	}
}

// withJSON gives a sample's job from its text and from its stored JSON, by the files' names.
func withJSON[J ir.Job](t *testing.T, stem string, load func(string, ...isobyte.Define) (J, error)) map[string]J {
	t.Helper()
	job := must(load(formats + stem + ".iso"))
	stored := sample(t, stem+".json", func() []byte { return must(irjson.FormatJob(job)) })
	keeps(t, stored, must(irjson.FormatJob(must(irjson.ParseJob(stem+".json", stored)))))
	return map[string]J{stem + ".iso": job, stem + ".json": must(load(formats + stem + ".json"))}
}

func TestPrograms(t *testing.T) {
	ctx, data := t.Context(), isobyte.Padded("data", []byte("the same bytes, for good"))
	device := must(isobyte.Open(ctx, isobyte.Reference))
	var results []string
	note := func(name string, err error, outputs string) {
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		results = append(results, name+" gives "+outputs)
	}
	for name, program := range withJSON(t, "program", isobyte.Load) {
		out, counts := make([]uint64, 6), make([]uint32, 2)
		err := must(device.Compile(ctx, program)).Run(ctx, isobyte.Groups(2), data,
			isobyte.Slice("out", out), isobyte.Slice("counts", counts), isobyte.Param("bias", -2))
		note(name, err, fmt.Sprintf("%x %x", out, counts))
	}
	for name, program := range withJSON(t, "floats", isobyte.Load) {
		points, halves, wide := make([]byte, 4*16), make([]byte, 4*2), make([]int64, 4)
		err := must(device.Compile(ctx, program)).Run(ctx, isobyte.Groups(1), data,
			isobyte.Slice("points", points), isobyte.Slice("halves", halves), isobyte.Slice("wide", wide), isobyte.Param("scale", float32(0.7)))
		note(name, err, fmt.Sprintf("%x %x %x", points, halves, wide))
	}
	for name, pipeline := range withJSON(t, "pipeline", isobyte.LoadPipeline) {
		out := []uint32{1, 2, 3, 4}
		err := must(device.CompilePipeline(ctx, pipeline)).Run(ctx, data, isobyte.Slice("out", out), isobyte.Param("passes", 3))
		note(name, err, fmt.Sprintf("%x", out))
	}
	// So many terms take several workgroups.
	terms, floats, words := make([]float32, 9000), make([]float32, 8), make([]uint32, 8)
	for i := range terms {
		terms[i] = float32(i*i%1009-300) / 7
	}
	err := must(device.CompilePipeline(ctx, must(isobyte.LoadPipeline(formats+"algorithms.iso")))).Run(ctx,
		isobyte.Slice("data", terms), isobyte.Slice("floats", floats), isobyte.Slice("words", words))
	note("algorithms.iso", err, fmt.Sprint(floats, words))
	Check(t, formats+"results.txt", results)
}

func TestManifests(t *testing.T) {
	wgsl := targets.Find("wgsl")
	manifest := func(file string, abi lower.ABI) []byte {
		return indented(must(lower.Lower(must(isobyte.Load(formats+file)), wgsl, lower.Options{ABI: abi})).Manifest)
	}
	for name, today := range map[string][]byte{
		"manifest.json":   manifest("program.iso", 0),
		"manifest-2.json": manifest("floats.iso", lower.ABI2),
		"bundle.json":     indented(must(lower.Pipeline(must(isobyte.LoadPipeline(formats+"pipeline.iso")), wgsl, lower.Options{})).WithoutCode()),
	} {
		t.Run(name, func(t *testing.T) { keeps(t, sample(t, name, func() []byte { return today }), today) })
	}
}

func TestCertificates(t *testing.T) {
	for _, folder := range []string{"certificates", "certificates-2"} {
		stored := sample(t, folder+"/sample.json", func() []byte {
			first := *must(certificates.All())[0]
			first.Forms = map[string]int{"Add.U32": first.Forms["Add.U32"]}
			return indented(first)
		})
		keeps(t, stored, indented(must(certificates.Load(os.DirFS(formats + folder)))[0]))
	}
}

func TestTargetFiles(t *testing.T) {
	// The second is of edition 2, and has binary rows.
	for file, target := range map[string]string{"target.yaml": "wgsl", "target-2.yaml": "wasm"} {
		stored := sample(t, file, func() []byte {
			sampleTemplates(t, target)
			_, table, _ := strings.Cut(string(must(spec.Files.ReadFile("targets/"+target+".yaml"))), "\n")
			return []byte(table)
		})
		library := &tables.Library{Spec: must(tables.LoadSpec(spec.Files)), Templates: os.DirFS(formats + "templates")}
		var faults source.ErrorList
		if added := library.Add(file, stored, &faults); added != nil {
			library.Check(added, &faults)
		}
		if err := faults.Err(); err != nil {
			t.Error(err)
		}
	}
}

func sampleTemplates(t *testing.T, target string) {
	for _, name := range must(fs.Glob(templates.Files, target+"/*")) {
		sample(t, "templates/"+name, func() []byte {
			if filepath.Ext(name) == ".mjs" {
				return []byte("// A support file, which the generator only copies.\n")
			}
			return must(templates.Files.ReadFile(name))
		})
	}
}
