package bindings

import (
	"fmt"
	"strconv"
	"strings"
	"text/template"

	"github.com/isobyte/isobyte/generated/ptx"
	"github.com/isobyte/isobyte/ir"
)

var pythonLanes = map[string]string{
	opaqueLane: "uint8", "u8": "uint8", "i8": "int8", "u16": "uint16", "i16": "int16", "f16": "float16", "bf16": "uint16",
	"bool": "uint32", "u32": "uint32", "i32": "int32", "f32": "float32", "u64": "uint64", "i64": "int64",
}

var pythonFunctions = template.FuncMap{
	"quote": strconv.QuoteToASCII, "lines": pythonLines, "dtype": dtype, "fieldType": pythonField, "argumentType": pythonArgument,
}

func writePython(job ir.Job, o Options) ([][]byte, error) {
	builtIn := wordsIn(Files, "python/keywords.txt", "python/builtins.txt")
	module := newScope(oneOf(append(builtIn, pythonPublic...)...))
	function, err := module.function(o.Function, o.Stem)
	if err != nil {
		return nil, err
	}
	d := describe(job, o.File, naming{
		function: function, structs: module, reservedField: oneOf(),
		arguments: newScope(oneOf(append(wordsIn(Files, "python/keywords.txt"), "groups", "invocations")...)),
	})
	source, err := (&cFile{description: d}).source(job)
	if err != nil {
		return nil, err
	}
	lowered, err := tabulate(job, d.Arguments, ptx.Target)
	if err != nil {
		return nil, err
	}
	code, err := render("python/module.tmpl", pythonFunctions, struct {
		*description
		*tables
		Runtime, Source string
	}{d, lowered, pythonRuntime(), source})
	return [][]byte{[]byte(code)}, err
}

// pythonLines quotes a text and keeps its lines, so that a change in it can be reviewed.
func pythonLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		quoted := strconv.QuoteToASCII(line)
		lines[i] = quoted[1 : len(quoted)-1]
	}
	return `"""` + strings.Join(lines, "\n") + `"""`
}

func dtype(t *valueType) string {
	if t.ID != "" {
		return t.ID
	}
	return "np.dtype(np." + pythonLanes[t.Lane] + ")"
}

func pythonField(f field) string {
	var shape string
	for _, length := range f.Lengths {
		shape += fmt.Sprint(length, ", ")
	}
	if f.Type.Lanes > 1 {
		shape += fmt.Sprint(f.Type.Lanes, ", ")
	}
	if shape == "" {
		return dtype(f.Type)
	}
	return fmt.Sprintf("np.dtype((%s, (%s)))", dtype(f.Type), strings.TrimSpace(shape))
}

func pythonArgument(a argument) string {
	lane := "np." + pythonLanes[a.Type.Lane]
	switch {
	case a.IsParam && a.Type.Lane == "bool":
		return "bool"
	case a.IsParam:
		scalar := "int | " + lane
		if strings.HasPrefix(lane, "np.float") {
			scalar = "float | " + lane
		}
		if a.Type.Lanes > 1 {
			return fmt.Sprintf("_Sequence[%s] | npt.NDArray[%s]", scalar, lane)
		}
		return scalar
	case a.Type.ID != "":
		return "npt.NDArray[np.void] | CudaArray"
	case a.TakesBytes() && a.Writable:
		return "npt.NDArray[" + lane + " | np.uint8] | bytearray | CudaArray"
	case a.TakesBytes():
		return "npt.NDArray[" + lane + " | np.uint8] | bytes | bytearray | CudaArray"
	}
	return "npt.NDArray[" + lane + "] | CudaArray"
}
