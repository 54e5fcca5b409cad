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

func TestPrograms(t *testing.T) {
	stored := sample(t, "program.json", func() []byte { return must(irjson.Format(must(isobyte.Load(formats + "program.iso")))) })
	keeps(t, stored, must(irjson.Format(must(irjson.Parse("program.json", stored)))))
	var results []string
	for _, name := range []string{"program.iso", "program.json"} {
		device := must(isobyte.Open(t.Context(), isobyte.Reference))
		kernel := must(device.Compile(t.Context(), must(isobyte.Load(formats+name))))
		out, counts := make([]uint64, 6), make([]uint32, 2)
		err := kernel.Run(t.Context(), isobyte.Groups(2), isobyte.Padded("data", []byte("the same bytes, for good")),
			isobyte.Slice("out", out), isobyte.Slice("counts", counts), isobyte.Param("bias", -2))
		if err != nil {
			t.Fatal(err)
		}
		results = append(results, fmt.Sprintf("%s gives %x %x", name, out, counts))
	}
	Check(t, formats+"results.txt", results)
}

func TestManifest(t *testing.T) {
	today := indented(must(lower.Lower(must(isobyte.Load(formats+"program.iso")), targets.Find("wgsl"), lower.Options{})).Manifest)
	keeps(t, sample(t, "manifest.json", func() []byte { return today }), today)
}

func TestCertificate(t *testing.T) {
	stored := sample(t, "certificates/sample.json", func() []byte {
		first := *must(certificates.All())[0]
		first.Forms = map[string]int{"Add.U32": first.Forms["Add.U32"]}
		return indented(first)
	})
	keeps(t, stored, indented(must(certificates.Load(os.DirFS(formats + "certificates")))[0]))
}

func TestTargetFile(t *testing.T) {
	stored := sample(t, "target.yaml", func() []byte {
		_, table, _ := strings.Cut(string(must(spec.Files.ReadFile("targets/wgsl.yaml"))), "\n")
		return []byte(table)
	})
	for _, name := range must(fs.Glob(templates.Files, "wgsl/*")) {
		if !Recording() {
			break
		}
		sample(t, "templates/"+name, func() []byte {
			if filepath.Ext(name) != ".wgsl" {
				return []byte("// A support file, which the generator only copies.\n")
			}
			return must(templates.Files.ReadFile(name))
		})
	}
	library := &tables.Library{Spec: must(tables.LoadSpec(spec.Files)), Templates: os.DirFS(formats + "templates")}
	var faults source.ErrorList
	if file := library.Add("target.yaml", stored, &faults); file != nil {
		library.Check(file, &faults)
	}
	if err := faults.Err(); err != nil {
		t.Error(err)
	}
}
