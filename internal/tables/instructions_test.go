package tables_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/spec"
	"github.com/isobyte/isobyte/templates"
)

// withEdit copies files, and replaces the first old in the one at path. It gives that line, or 0.
func withEdit(t *testing.T, files fs.FS, path, old, replacement string) (edited fstest.MapFS, line int) {
	edited = fstest.MapFS{}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(name, "targets/") && name != "targets/spirv.yaml" && name != "targets/wasm.yaml" {
			return err
		}
		data, err := fs.ReadFile(files, name)
		if before, after, found := strings.Cut(string(data), old); name == path && found {
			data, line = []byte(before+replacement+after), 1+strings.Count(before, "\n")
		}
		edited[name] = &fstest.MapFile{Data: data}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return edited, line
}

func TestFaultsInInstructionsHavePlacesAndFixes(t *testing.T) {
	const rows, helpers, grammar = "targets/spirv.yaml", "spirv/helpers.spvasm", "spirv/grammar.yaml"
	const byteRows, byteGrammar = "targets/wasm.yaml", "wasm/grammar.yaml"
	for _, fault := range []struct{ path, old, replacement, want string }{
		{rows, "OpBitCount", "OpBitCont", "did you mean `OpBitCount`"},
		{rows, "OpISub %uint 31", "OpIsub %uint 31", "did you mean `OpISub`"},
		{rows, "FindUMsb", "FindUMSB", "did you mean `FindUMsb`"},
		{rows, "|UniformMemory|", "|UniformMemry|", "did you mean `UniformMemory`"},
		{rows, "31 %highest", "31 %higest", "did you mean `highest`"},
		{rows, "OpNot $type $a", "OpNot $type $a $a", "wrong number of operands"},
		{rows, "Binding $slot", "Binding", "wrong number of operands"},
		{rows, "Binding $slot", "Binding $buffer", "is no number"},
		{rows, "%quotient = OpUDiv", "%divisor = OpUDiv", "defined twice"},
		{rows, "%quotient = OpUDiv", "%uint = OpUDiv", "cannot be a result"},
		{rows, "%quotient = OpUDiv", "OpUDiv", "takes the operands"},
		{rows, "@function $r", "@functoin $r", "did you mean `function`"},
		{rows, "$then\n        OpBranch %end\n", "$then\n", "nothing ends `$then`"},
		{rows, "OpNot $type $a", "OpNot $type %uint?", "cannot leave out"},
		{rows, "%end$loop", "%done$loop", "nothing defines"},
		{rows, "%uint $a $n", "%uint $a ${n.letter}", "cannot stand here"},
		{rows, `"%uint2_block"`, `"%uint2_blok"`, "did you mean `%uint2_block`"},
		{rows, `"$r"`, `$r`, "is no string"},
		{helpers, "OpTypeVector %uint 2", "OpTypeVector %uint4 2", "a later helper"},
		{helpers, "OpTypeVector %uint 2", "OpTypeVector $type 2", "a helper cannot use"},
		{helpers, "OpTypeInt 32 0", "OpTypeArray %bool 1", "constants are built from this text"},
		{grammar, "17 Capability", "17 Capabilty", "did you mean `Capability`"},
		{grammar, "OpReturn: 253", "OpReturn: 70000", "no number of 16 bits"},
		{byteRows, "i32.popcnt", "i32.popcount", "did you mean `i32.popcnt`"},
		{byteRows, "${type}.xor", "${type}.eor", "unknown instruction `${type}.eor`"},
		{byteRows, "br iso_again$id end", "br again$id end", "unknown instruction `again$id`"},
		{"wasm/module.wat", "export_function", "export_funtcion", "did you mean `export_function`"},
		{byteGrammar, "0x41 signed32", "0x41 signed", "did you mean `signed32`"},
		{byteGrammar, "drop: 0x1A", "drop: 0x11A", "no number of 8 bits"},
		{byteGrammar, "types: 1 sized", "types: sized 1", "follows a group"},
		{byteGrammar, "get: local.get", "get: drop", "one operand is a register"},
	} {
		specFiles, inSpec := withEdit(t, spec.Files, fault.path, fault.old, fault.replacement)
		templateFiles, inTemplates := withEdit(t, templates.Files, fault.path, fault.old, fault.replacement)
		_, _, err := tables.Load(specFiles, templateFiles)
		place := fmt.Sprintf("%s:%d:", fault.path, inSpec+inTemplates)
		if err == nil || !strings.Contains(err.Error(), place) || !strings.Contains(err.Error(), fault.want) {
			t.Errorf("with %q: got %v, want %q at %s", fault.replacement, err, fault.want, place)
		}
	}
}
