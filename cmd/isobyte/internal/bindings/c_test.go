//go:build unix

package bindings

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/internal/testkit/skip"
)

var cSources = strings.Fields("host.c nbody_iso.c sort_iso.c layouts_iso.c steps_iso.c grid_iso.c names_iso.c")

func TestC(t *testing.T) {
	dir := project(t, "c")
	strict := strings.Fields("-Wall -Wextra -Wpedantic -Werror -pthread -o host")
	for _, build := range []struct {
		command string
		slow    bool
	}{
		{"gcc -std=c11 -O1", false},
		{"clang -std=c11 -O0 -fsanitize=address,undefined -fno-sanitize-recover=all", false},
		{"gcc -std=gnu17 -O3 -march=native -ffp-contract=fast -flto", true},
		{"clang -std=gnu17 -O3 -march=native -ffp-contract=fast", true},
		{"gcc -O1 -fsanitize=thread", true},
	} {
		t.Run(build.command, func(t *testing.T) {
			if build.slow {
				skip.UnlessThorough(t)
			}
			words := strings.Fields(build.command)
			succeed(t, command(t, dir, words[0], slices.Concat(words[1:], strict, cSources)...))
			for _, threads := range []string{"", "1", "7"} {
				succeed(t, command(t, dir, "env", "ISOBYTE_THREADS="+threads, "./host"))
			}
		})
	}
	t.Run("the manual", func(t *testing.T) {
		succeed(t, command(t, dir, "cc", "-pthread", "main.c", "sort_iso.c", "nbody_iso.c"))
		followManual(t, command(t, dir, filepath.Join(dir, "a.out")))
	})
	t.Run("the headers are C++", func(t *testing.T) {
		succeed(t, command(t, dir, "g++", "-fsyntax-only", "-Wall", "-Werror", "-include", "layouts_iso.h", "-x", "c++", "names_iso.h"))
	})
	for flags, want := range map[string]string{
		"gcc -Ofast nbody_iso.c":                "-fno-fast-math",
		"clang -O2 -ffast-math steps_iso.c":     "-fno-fast-math",
		"gcc -fpack-struct grid_iso.c":          "the layout is not the kernel's",
		"gcc -fpack-struct -xc layouts_iso.h":   "the layout is not the kernel's",
		"clang -fpack-struct -xc layouts_iso.h": "the layout is not the kernel's",
	} {
		t.Run(flags, func(t *testing.T) {
			words := strings.Fields(flags)
			output, err := command(t, dir, words[0], append(words[1:], "-fsyntax-only")...).CombinedOutput()
			if err == nil || !strings.Contains(string(output), want) {
				t.Errorf("the compiler should refuse with %q, but gave %v\n%s", want, err, output)
			}
		})
	}
}
