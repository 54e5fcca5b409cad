package model

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/internal/tables/bv"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// File is the YAML of a model. docs/proofs.md describes each key.
type File struct {
	Extends     yamlx.Text                          `yaml:"extends"`
	Syntax      yamlx.Text                          `yaml:"syntax"`
	Promotes    *bool                               `yaml:"promotes"`
	Eager       *bool                               `yaml:"eager"`
	Types       yamlx.Map[[]string]                 `yaml:"types"`
	Literals    yamlx.Map[string]                   `yaml:"literals"`
	Zeros       []string                            `yaml:"zeros"`
	Needs       yamlx.Map[string]                   `yaml:"needs"`
	Reinterpret yamlx.Map[Reinterpretation]         `yaml:"reinterpret"`
	Assembly    yamlx.Text                          `yaml:"assembly"`
	Operations  yamlx.Map[operationYAML]            `yaml:"operations"`
	Generic     yamlx.Map[yamlx.Map[operationYAML]] `yaml:"generic"`
}

type operationYAML struct {
	Meaning   yamlx.Text `yaml:"meaning,short"`
	Second    yamlx.Text `yaml:"second"`
	Undefined yamlx.Text `yaml:"undefined"`
	Outputs   bool       `yaml:"outputs"`
	Code      uint32     `yaml:"code"`
	Only      string     `yaml:"only"`
}

// Load reads the models folder of the spec, and gives each model by its file's name.
func Load(spec fs.FS) (map[string]*Model, error) {
	found, err := tables.TableFiles(spec, "models")
	if err != nil {
		return nil, fmt.Errorf("reading the models: %w", err)
	}
	var faults source.ErrorList
	files := map[string]*File{}
	for _, name := range found {
		data, err := fs.ReadFile(spec, name)
		if err != nil {
			return nil, err
		}
		if file := new(File); yamlx.File(path.Join("spec", name), data, file, &faults) {
			files[strings.TrimSuffix(path.Base(name), path.Ext(name))] = file
		}
	}
	models := map[string]*Model{}
	for name := range files {
		models[name] = &Model{
			Name: name, Types: map[string]Type{}, Spellings: map[Type]string{}, Literals: map[string][]Type{},
			Needs: map[string]string{}, Reinterpret: map[Type]Reinterpretation{},
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		loader{Model: models[name], all: models, faults: &faults}.load(files[name], files)
	}
	return models, faults.Err()
}

type loader struct {
	*Model
	all    map[string]*Model
	faults *source.ErrorList
}

// fail reports a fault once, though each model that extends the file meets it again.
func (l loader) fail(pos source.Pos, message, fix string) {
	if !slices.ContainsFunc(*l.faults, func(e *source.Error) bool { return e.Pos == pos && e.Message == message }) {
		l.faults.Add(pos, message, fix)
	}
}

func (l loader) load(file *File, files map[string]*File) {
	chain := []*File{file}
	for file.Extends.Given() {
		extends := file.Extends
		if file = files[extends.Value]; file == nil || slices.Contains(chain, file) {
			l.fail(extends.Pos, fmt.Sprintf("`%s` is no model, or extends this one", extends.Value), "name another file of spec/models")
			return
		}
		chain = append(chain, file)
	}
	for _, file := range slices.Backward(chain) {
		l.loadRules(file)
	}
	for _, file := range slices.Backward(chain) {
		for _, group := range file.Generic {
			for generic := range strings.FieldsSeq(group.Key) {
				l.addAll(group.Value, generic)
			}
		}
		l.addAll(file.Operations, "")
		l.loadNeeds(file)
	}
}

func (l loader) loadNeeds(file *File) {
	for _, entry := range file.Needs {
		isType := slices.ContainsFunc(types, func(t Type) bool { return t.Float && t.String() == entry.Key })
		if !isType && !slices.ContainsFunc(l.Operations, func(o *Operation) bool { return o.String() == entry.Key }) {
			l.fail(entry.Pos, fmt.Sprintf("`%s` is no float type or operation of this model", entry.Key), "write it like `f32` or `sqrt(f32)`")
		}
		l.Needs[entry.Key] = entry.Value
	}
}

func (l loader) loadRules(file *File) {
	if l.Syntax = cmp.Or(Syntax(file.Syntax.Value), l.Syntax); file.Syntax.Given() && !slices.Contains([]Syntax{C, Go, WGSL, PTX, SPIRV, Stack}, l.Syntax) {
		l.fail(file.Syntax.Pos, fmt.Sprintf("unknown syntax `%s`", l.Syntax), "write c, go, wgsl, ptx, spirv or stack")
	}
	l.Promotes, l.Eager = *cmp.Or(file.Promotes, &l.Promotes), *cmp.Or(file.Eager, &l.Eager)
	l.Zeros = append(l.Zeros, file.Zeros...)
	for _, entry := range file.Types {
		t := l.typeOf(entry.Key, entry.Pos)
		for _, spelling := range entry.Value {
			l.Types[spelling], l.Spellings[t] = t, cmp.Or(l.Spellings[t], spelling)
		}
	}
	for _, entry := range file.Reinterpret {
		l.Reinterpret[l.typeOf(entry.Key, entry.Pos)] = entry.Value
	}
	if file.Assembly.Given() {
		l.Assembly = l.all[file.Assembly.Value]
		if l.Assembly == nil {
			l.fail(file.Assembly.Pos, fmt.Sprintf("`%s` is no model", file.Assembly.Value), "name another file of spec/models")
		}
	}
	for _, entry := range file.Literals {
		l.Literals[entry.Key] = nil
		for name := range strings.FieldsSeq(entry.Value) {
			l.Literals[entry.Key] = append(l.Literals[entry.Key], l.typeOf(name, entry.Pos))
		}
	}
}

func (l loader) typeOf(name string, pos source.Pos) Type {
	if i := slices.IndexFunc(types, func(t Type) bool { return t.String() == name }); i >= 0 {
		return types[i]
	}
	t, ok := l.Types[name]
	if !ok {
		l.fail(pos, fmt.Sprintf("unknown type `%s`", name), "use one of "+List(types))
		return U32
	}
	return t
}

var (
	signature   = regexp.MustCompile(`^([^(]+)\(([^)]+)\) (.+)$`)
	placeholder = regexp.MustCompile(`\bT\b`)
)

func (l loader) addAll(operations yamlx.Map[operationYAML], generic string) {
	for _, entry := range operations {
		parts := signature.FindStringSubmatch(placeholder.ReplaceAllLiteralString(entry.Key, cmp.Or(generic, "T")))
		if parts == nil || strings.Count(parts[2], ",") > 3 {
			l.fail(entry.Pos, fmt.Sprintf("`%s` is no signature", entry.Key), "write it like `min(u32, u32) u32`, with 1 to 4 parameters")
			continue
		}
		results := l.lists(parts[3], entry.Pos)[0]
		for _, params := range l.lists(parts[2], entry.Pos) {
			l.add(&Operation{Name: parts[1], Pos: entry.Pos, Params: params, Results: results, Outputs: entry.Value.Outputs, Code: entry.Value.Code, Only: entry.Value.Only}, entry.Value)
		}
	}
}

// lists gives each list of types that a text such as "u32, u32|i32" allows.
func (l loader) lists(text string, pos source.Pos) [][]Type {
	lists := [][]Type{nil}
	for choices := range strings.SplitSeq(text, ",") {
		var longer [][]Type
		for _, list := range lists {
			for name := range strings.SplitSeq(strings.TrimSpace(choices), "|") {
				longer = append(longer, append(slices.Clone(list), l.typeOf(name, pos)))
			}
		}
		lists = longer
	}
	return lists
}

// add replaces an inherited operation of the same signature. It drops one whose types the language lacks.
func (l loader) add(o *Operation, given operationYAML) {
	if slices.ContainsFunc(slices.Concat(o.Params, o.Results), func(t Type) bool { return t != Untyped && l.Spellings[t] == "" }) {
		return
	}
	if !given.Meaning.Given() || len(o.Results) > 2 || given.Second.Given() != (len(o.Results) == 2) {
		l.fail(o.Pos, fmt.Sprintf("`%s` needs a meaning for each result", o.Name), "write `meaning:`, and `second:` for a second result")
		return
	}
	for i, text := range []yamlx.Text{given.Meaning, given.Second}[:len(o.Results)] {
		o.meanings = append(o.meanings, l.parse(o, text, o.Results[i]))
	}
	if given.Undefined.Given() {
		o.undefined = l.parse(o, given.Undefined, Bool)
	}
	l.Operations = slices.DeleteFunc(l.Operations, func(old *Operation) bool { return old.Name == o.Name && slices.Equal(old.Params, o.Params) })
	l.Operations = append(l.Operations, o)
}

func sortOf(t Type) bv.Sort {
	switch t.Bits {
	case Bool.Bits:
		return bv.Bool
	case U32.Bits:
		return bv.Word
	}
	return bv.Wide
}

func (l loader) parse(o *Operation, text yamlx.Text, result Type) *bv.Func {
	var params []bv.Param
	for i, t := range o.Params {
		params = append(params, bv.Param{Name: "abcd"[i : i+1], Sort: sortOf(t)})
	}
	params = append(params, bv.Param{Name: "bits", Sort: bv.Word}, bv.Param{Name: "sign", Sort: max(params[0].Sort, bv.Word)})
	parsed, err := bv.Parse(text.Value, params, resolveDouble)
	switch {
	case err != nil:
		l.fail(text.Pos, err.Error(), "see the bit-vector language in docs/tables.md")
	case parsed.Result.Sort > sortOf(result):
		l.fail(text.Pos, fmt.Sprintf("this gives %s, which %s cannot hold", parsed.Result.Sort, result), "make it give "+sortOf(result).String())
	case o.Params[0].Bits > U64.Bits && !sameAtAnyWidth(parsed, o):
		l.fail(text.Pos, "the language has no values of 128 bits", "use only operators on the parameters, with no constant of their type")
	}
	return parsed
}

// sameAtAnyWidth reports whether a function, checked as if of 64 bits, may be given wider arguments.
func sameAtAnyWidth(f *bv.Func, o *Operation) bool {
	plain := !slices.Contains(o.Params, U64) && !slices.Contains(o.Params, I64)
	f.Walk(func(e *bv.Expr) {
		plain = plain && !slices.Contains([]bv.Op{bv.Hi, bv.Join, bv.Mulhi}, e.Op) && (e.Op != bv.Const || e.Sort != bv.Wide)
	})
	return plain
}
