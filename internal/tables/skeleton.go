package tables

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// loadTypes merges the attributes of the register types. Each needs the same ones, `name` among them.
func (t *targetLoader) loadTypes() {
	t.Attributes = map[string][]string{"name": make([]string, len(Registers))}
	given := map[[2]string]bool{}
	for _, file := range slices.Backward(t.chain) {
		for _, register := range file.Types {
			if !t.oneOf("register type", register.Key, register.Pos, Registers) {
				continue
			}
			for _, attribute := range register.Value {
				if t.Attributes[attribute.Key] == nil {
					t.Attributes[attribute.Key] = make([]string, len(Registers))
				}
				t.Attributes[attribute.Key][slices.Index(Registers, register.Key)] = attribute.Value
				given[[2]string{register.Key, attribute.Key}] = true
			}
		}
	}
	for _, register := range Registers {
		if !t.needsType(register) {
			continue
		}
		pos := t.top
		if entry := t.chain[0].Types.Find(register); entry != nil {
			pos = entry.Pos
		}
		for _, attribute := range slices.Sorted(maps.Keys(t.Attributes)) {
			if !given[[2]string{register, attribute}] {
				t.faults.Add(pos, fmt.Sprintf("the type %s has no `%s`", register, attribute), "give every entry of `types:` the same attributes")
			}
		}
	}
}

// needsType reports whether the target's code can hold one of the Registers.
func (t *targetLoader) needsType(register string) bool {
	if t.spec.Form(widenRow+"."+register) != nil {
		return t.convertsNarrow(widenRow, register)
	}
	if register == F32 {
		return t.givesLowered(t.spec.Form(AsFloatRow))
	}
	return register != U64 || !t.split
}

// readTemplate gives a file of the templates folder, with its place. It reports one that is missing.
func (t *targetLoader) readTemplate(name yamlx.Text) (yamlx.Text, bool) {
	shown := path.Join("templates", name.Value)
	data, err := fs.ReadFile(t.library.Templates, name.Value)
	if err == nil {
		data, err = source.Normalize(shown, data)
	}
	if fault := (*source.Error)(nil); errors.As(err, &fault) {
		*t.faults = append(*t.faults, fault)
	} else if err != nil {
		t.faults.Add(name.Pos, fmt.Sprintf("cannot read the template `%s`", name.Value), "name a file by its path within the templates folder")
	}
	return yamlx.Text{Value: strings.TrimRight(string(data), "\n") + "\n", Pos: source.Pos{File: shown, Line: 1}}, err == nil
}

func (t *targetLoader) loadSkeleton() {
	named := scope{instruction: true, result: true, typed: true}
	t.Declare = t.template(t.inherited(func(f *TargetFile) yamlx.Text { return f.Declare }), named)
	t.Discard = t.template(t.inherited(func(f *TargetFile) yamlx.Text { return f.Discard }), named)
	named.extra = map[string][]string{"value": {""}}
	if t.Define = t.template(t.inherited(func(f *TargetFile) yamlx.Text { return f.Define }), named); t.Define != nil && (!t.Define.Has("r") || !t.Define.Has("value")) {
		t.faults.Add(t.Define.Pos, "`define` lacks $r or $value", "write it like `let $r = $value;`")
	}
	t.loadOperand()
	t.loadDeclarations()
	t.loadElements()
	t.loadHelpers()
	module := t.inherited(func(f *TargetFile) yamlx.Text { return f.Module })
	if t.matching("module", module, `.*`, "name the skeleton, as in wgsl/module.wgsl"); !module.Given() {
		return
	}
	text, ok := t.readTemplate(module)
	if !ok {
		return
	}
	var lists []string
	for _, list := range t.Declarations {
		lists = append(lists, list.Name)
	}
	t.Module = t.template(text, scope{blocks: []string{"body", "helpers", "preambles"}, extra: map[string][]string{"each": lists}, wholeFile: true})
	if !t.Module.Has("body") || t.Format != InstructionFormat && t.usesHelpers() && !t.Module.Has("helpers") {
		t.faults.Add(text.Pos, "the skeleton lacks $body or $helpers", "put each on a line of its own")
	}
	t.checkLocalsArePlaced()
}
