package main

import (
	"errors"
	"io/fs"
	"os"
	"testing"
	"testing/fstest"

	"github.com/isobyte/isobyte/gen/internal/emit"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/spec"
	"github.com/isobyte/isobyte/templates"
)

func requirePlacesAndFixes(t *testing.T, err error) {
	t.Helper()
	var faults source.ErrorList
	if !errors.As(err, &faults) {
		t.Fatalf("not a list of faults: %v", err)
	}
	for _, fault := range faults {
		if fault.Pos.File == "" || fault.Fix == "" {
			t.Errorf("no place or no fix: %v", fault)
		}
	}
}

// A version's table is either refused with places and fixes, or gives Go that parses.
func FuzzSpec(f *testing.F) {
	f.Add(inventedVersion)
	f.Add("types: {T: {doc: d, words: 2}}\ncasts: {T: {U32: {meaning: [a1], vectors: [[[1, 2], 2]]}}}\n")
	f.Add("atomics: {Nand: {doc: d, meaning: ^(old & value), vectors: [[0, 0, -1]]}}\naccess: {Private: {atomics: true}}\n")
	f.Add("library: {primitive.x.y: {doc: d, params: [a], meaning: Clz(a), vectors: [[0, 32]]}}\n")
	f.Add("unary: {Clz: {types: {I32: {like: U32, vectors: [[0, 32]]}}}}\nstatements: {S: {doc: d, fields: {a: expr}}}\n")
	released := fstest.MapFS{}
	if err := fs.WalkDir(spec.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			released[name] = &fstest.MapFile{}
			released[name].Data, err = spec.Files.ReadFile(name)
		}
		return err
	}); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, table string) {
		released["9.0/new.yaml"] = &fstest.MapFile{Data: []byte(table)}
		loaded, err := tables.LoadSpec(released)
		if err != nil {
			requirePlacesAndFixes(t, err)
			return
		}
		for _, emitter := range emit.Emitters {
			if _, err := emitter(&emit.Input{Spec: loaded}); err != nil {
				t.Fatalf("%.500v", err)
			}
		}
	})
}

// A target file is either refused with places and fixes, or gives Go that parses.
func FuzzTarget(f *testing.F) {
	loaded, err := tables.LoadSpec(spec.Files)
	if err != nil {
		f.Fatal(err)
	}
	parent, err := os.ReadFile("../spec/targets/wgsl.yaml")
	if err != nil {
		f.Fatal(err)
	}
	f.Add("name: child\nclaims: \"1.0\"\nextends: wgsl\noperators:\n  Add: {U32: \"f($a, ${b})\"}\n  Clz: {unsupported: none}\n")
	f.Add("name: child\nclaims: \"1.1\"\nextends: wgsl\npasses: [split-u64]\nstatements:\n  Loop: |\n    for $r $from $to {\n      $body\n    }\n")
	f.Fuzz(func(t *testing.T, table string) {
		var faults source.ErrorList
		library := &tables.Library{Spec: loaded, Templates: templates.Files}
		library.Add("wgsl.yaml", parent, &faults)
		var target *tables.Target
		if file := library.Add("child.yaml", []byte(table), &faults); file != nil {
			target = library.Check(file, &faults)
		}
		if len(faults) > 0 {
			requirePlacesAndFixes(t, faults)
		} else if _, err := emit.Target(target, "child", tables.PackageName(target.Name)); err != nil {
			t.Fatalf("%.500v", err)
		}
	})
}
