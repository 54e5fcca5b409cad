package emitted

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isobyte/isobyte/internal/host/toolchain"
	"github.com/isobyte/isobyte/internal/testkit/skip"
)

// filter pipes input through one of the SPIR-V tools.
func filter(t *testing.T, input []byte, name string, args ...string) []byte {
	t.Helper()
	program, err := toolchain.Program(name)
	skip.IfMissing(t, err)
	var log bytes.Buffer
	command := exec.CommandContext(t.Context(), program, append(args, "-")...)
	command.Stdin, command.Stderr = bytes.NewReader(input), &log
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, &log)
	}
	return output
}

// canonical disassembles a module, with its ids numbered in the order that they appear.
func canonical(t *testing.T, module []byte) string {
	numbers := map[string]int{}
	listing := filter(t, module, "spirv-dis", "--raw-id", "--no-header", "--no-indent", "--no-color")
	return regexp.MustCompile(`%\d+`).ReplaceAllStringFunc(string(listing), func(id string) string {
		if numbers[id] == 0 {
			numbers[id] = len(numbers) + 1
		}
		return fmt.Sprint("%", numbers[id])
	})
}

// Khronos's assembler has its own table of opcodes and enumerants, so this checks ours too.
func TestListingAssemblesToTheModule(t *testing.T) {
	for _, pattern := range []string{"testdata/*.iso", filepath.Join("..", "..", "..", "examples", "*.iso")} {
		eachProgram(t, pattern, func(t *testing.T, path string) {
			result := lowered(t, path, "spirv")
			filter(t, result.Code, "spirv-val", "--target-env", "vulkan1.1")
			assembled := filter(t, result.Listing, "spirv-as", "--target-env", "vulkan1.1", "-o", "-")
			if diff := cmp.Diff(canonical(t, result.Code), canonical(t, assembled)); diff != "" {
				t.Errorf("-module +listing:\n%s", diff)
			}
		})
	}
}

func TestTypesAndConstantsAreWrittenOnce(t *testing.T) {
	eachProgram(t, "testdata/*.iso", func(t *testing.T, path string) {
		seen := map[string]bool{}
		for line := range strings.Lines(string(lowered(t, path, "spirv").Listing)) {
			_, definition, _ := strings.Cut(line, " = ")
			if seen[definition] {
				t.Errorf("written twice: %s", definition)
			}
			seen[definition] = strings.HasPrefix(definition, "OpType") || strings.HasPrefix(definition, "OpConstant")
		}
	})
}
