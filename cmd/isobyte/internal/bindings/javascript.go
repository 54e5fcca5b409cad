package bindings

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/isobyte/isobyte/generated/wasm"
	"github.com/isobyte/isobyte/generated/wgsl"
	"github.com/isobyte/isobyte/internal/launch/qualify"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

var (
	moduleLinks = regexp.MustCompile(`(?m)^import .*\n|^/\*\* @import .*\n|^export `)
	laterWords  = regexp.MustCompile(`_[a-z]`)
)

var typedArrays = map[string]string{
	opaqueLane: "Uint8Array", "u8": "Uint8Array", "i8": "Int8Array", "u16": "Uint16Array", "i16": "Int16Array",
	"f16": "Uint16Array", "bf16": "Uint16Array", "bool": "Uint32Array", "u32": "Uint32Array", "i32": "Int32Array",
	"f32": "Float32Array", "u64": "BigUint64Array", "i64": "BigInt64Array",
}

// javaScriptFile fills the templates. A user's names are only those of exports and members, so they hide nothing.
type javaScriptFile struct {
	*description
	Runtime, Inputs, WGSL, Wasm, Exam, Digest string
}

// input is the Input of js/bound.mjs.
type input struct {
	Key        string     `json:"key"`
	Buffer     string     `json:"buffer"`
	IsParam    bool       `json:"isParam"`
	TakesBytes bool       `json:"takesBytes"`
	Type       *valueType `json:"type"`
}

func writeJavaScript(job ir.Job, o Options) ([][]byte, error) {
	// A module that exports `then` is taken for a promise when it is imported.
	exports := newScope(oneOf(append(wordsIn(Files, "js/keywords.txt"), "then", `\w*Array`,
		"InputError", "LimitError", "UnavailableError", "Options", "Outcome", "Counts", "Grid")...))
	camelCase := laterWords.ReplaceAllStringFunc(identifier(o.Stem), func(s string) string { return strings.ToUpper(s[1:]) })
	function, err := exports.function(o.Function, camelCase)
	if err != nil {
		return nil, err
	}
	f := &javaScriptFile{
		description: describe(job, o.File, naming{function: function, structs: exports, arguments: newScope(oneOf()), reservedField: oneOf()}),
		Runtime:     join(Files, moduleLinks, "js/runtime.mjs", "js/wasm.mjs", "js/webgpu.mjs", "js/exam.mjs", "js/values.mjs", "js/bound.mjs"),
	}
	if err := f.embed(job); err != nil {
		return nil, err
	}
	functions := template.FuncMap{"json": toJSON, "valueType": f.valueType, "argumentType": f.argumentType}
	module, err := render("js/module.tmpl", functions, f)
	if err != nil {
		return nil, err
	}
	declarations, err := render("js/declarations.tmpl", functions, f)
	return [][]byte{[]byte(module), []byte(declarations)}, err
}

func (f *javaScriptFile) embed(job ir.Job) (err error) {
	// Only the refusals matter here, since JavaScript follows the bundle itself.
	if _, err = tabulate(job, f.Arguments, wasm.Target); err != nil {
		return err
	}
	inputs := []input{}
	for _, a := range f.Given() {
		inputs = append(inputs, input{a.ID, a.Buffer, a.IsParam, a.TakesBytes(), a.Type})
	}
	if f.Inputs, err = toJSON(inputs); err != nil {
		return err
	}
	if f.WGSL, err = loweredJSON(job, wgsl.Target); err != nil {
		return err
	}
	if f.Wasm, err = loweredJSON(job, wasm.Target); err != nil {
		return err
	}
	f.Exam, err = Exam()
	f.Digest = fmt.Sprintf("%x", sha256.Sum256([]byte(f.Runtime+f.Exam)))
	return err
}

// Exam gives what qualify of js/exam.mjs takes.
func Exam() (string, error) {
	trials, err := qualify.Answered(wgsl.Target)
	if err != nil {
		return "", err
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	err = errors.Join(json.NewEncoder(packer).Encode(trials), packer.Close())
	return base64.StdEncoding.EncodeToString(packed.Bytes()), err
}

// loweredJSON gives a kernel's Part or a pipeline's Bundle.
func loweredJSON(job ir.Job, target lower.Target) (string, error) {
	if p, isPipeline := job.(*ir.Pipeline); isPipeline {
		bundle, err := lower.Pipeline(p, target, portable)
		if err != nil {
			return "", err
		}
		return toJSON(bundle)
	}
	result, err := lower.Lower(job.(*ir.Program), target, portable)
	if err != nil {
		return "", err
	}
	if target.Table().Binary {
		return toJSON(lower.Part{Manifest: result.Manifest, Binary: result.Code})
	}
	return toJSON(lower.Part{Manifest: result.Manifest, Text: string(result.Code)})
}

// toJSON escapes `<` too, so the module can stand in a page's script element.
func toJSON(value any) (string, error) {
	text, err := json.Marshal(value)
	return string(text), err
}

func (f *javaScriptFile) valueType(t *valueType) string {
	lane := "number"
	switch {
	case t.ID != "":
		return fmt.Sprint("Struct", slices.Index(f.Structs, t))
	case t.Lane == "bool":
		lane = "boolean"
	case strings.HasPrefix(typedArrays[t.Lane], "Big"):
		lane = "bigint"
	}
	if t.Lanes > 1 {
		return "[" + strings.Join(slices.Repeat([]string{lane}, int(t.Lanes)), ", ") + "]"
	}
	return lane
}

func (f *javaScriptFile) argumentType(a argument) string {
	const plainBytes = "Uint8Array | Uint8ClampedArray"
	array := typedArrays[a.Type.Lane]
	switch {
	case a.IsParam:
		return f.valueType(a.Type)
	case a.Type.ID != "":
		return fmt.Sprint("Structs", slices.Index(f.Structs, a.Type))
	case array == "Uint8Array":
		return plainBytes
	case a.TakesBytes():
		return array + " | " + plainBytes
	}
	return array
}
