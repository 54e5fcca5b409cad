// Package publicvectors reads known answers that others worked out, for tests.
package publicvectors

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/catalog"
)

// Read gives the vectors of each .tsv file in a folder, and skips the test when there is none. A
// row ends with the type, the operator, the left operand, the right one or a dash, and the result.
func Read(t testing.TB, folder string) (vectors []catalog.Vector) {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(folder, "*.tsv"))
	if err != nil || len(files) == 0 {
		t.Skip("there are no public vectors beside the repository")
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			fields := strings.Fields(line)
			if len(fields) == 0 || fields[0] == "#" {
				continue
			}
			vectors = append(vectors, parse(t, fields[max(0, len(fields)-5):]))
		}
	}
	return vectors
}

func parse(t testing.TB, fields []string) catalog.Vector {
	of, name := fields[0], fields[1]+"."+fields[0]
	to, isCast := strings.CutPrefix(fields[1], "Cast.")
	if isCast {
		name = "Cast." + of + "." + to
	}
	var values []catalog.Value
	for _, field := range fields[2:] {
		if n, err := strconv.ParseUint(field, 0, 64); err == nil {
			values = append(values, catalog.Value{uint32(n), uint32(n >> 32)})
		}
	}
	id := form.Named(name)
	operands := len(form.Describe(id).Operands)
	if id == form.None || len(values) != operands+1 {
		t.Fatalf("cannot read the vector %v", fields)
	}
	return catalog.Vector{Form: id, Operands: values[:operands], Result: values[operands]}
}
