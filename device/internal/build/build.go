// Package build runs the Build command of a setup, and caches what it makes.
package build

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/host/cache"
	"github.com/isobyte/isobyte/internal/host/toolchain"
	"github.com/isobyte/isobyte/lower"
)

// Builder builds code in one setup. It is safe for concurrent use.
type Builder struct {
	execution lower.Execution
	// tool is the program and its leading arguments; it is nil when there is no Build.
	tool      []string
	arguments []string
	cache     *cache.Cache
}

// New finds the command's program. An empty command builds nothing.
func New(execution lower.Execution, command lower.Command, cached bool) (*Builder, error) {
	b := &Builder{execution: execution}
	if len(command) == 0 {
		return b, nil
	}
	if cached {
		b.cache = cache.Default()
	}
	var err error
	b.tool, err = Resolve(command[0])
	b.arguments = command[1:]
	return b, err
}

// Resolve is toolchain.Resolve, with a missing program as an UnavailableError.
func Resolve(word string) ([]string, error) {
	tool, err := toolchain.Resolve(word)
	if missing, ok := errors.AsType[*toolchain.MissingError](err); ok {
		return nil, &driver.UnavailableError{
			Cause: driver.MissingTool, Problem: missing.Program + " is not installed", Fix: missing.Fix,
		}
	}
	return tool, err
}

// Tool names the build's program with its version, or is empty when there is no Build.
func (b *Builder) Tool() string {
	if b.tool == nil {
		return ""
	}
	return describe(b.tool)
}

// Build returns the $output that the command makes of source. With no command, or
// one that names no $output and so only checks, it returns source.
func (b *Builder) Build(ctx context.Context, source []byte, manifest *lower.Manifest) ([]byte, error) {
	if b.tool == nil {
		return source, nil
	}
	if b.cache == nil {
		return b.build(ctx, source, manifest)
	}
	key, err := b.key(source, manifest)
	if err != nil {
		return nil, err
	}
	if output, ok := b.cache.Get(key); ok {
		return output, nil
	}
	output, err := b.build(ctx, source, manifest)
	if err == nil {
		b.cache.Put(key, output)
	}
	return output, err
}

// Caches reports whether a Build leaves its output for the next, also in another process.
func (b *Builder) Caches() bool { return b.cache != nil }

// Identity changes whenever the same code could be built into something else.
func (b *Builder) Identity() (cache.Key, error) { return b.key(nil, nil) }

// key covers everything that the output depends on.
func (b *Builder) key(source []byte, manifest *lower.Manifest) (cache.Key, error) {
	settings, err := json.Marshal(struct {
		Tool, Arguments              []string
		Identity, Machine, Extension string
		Manifest                     *lower.Manifest
	}{b.tool, b.arguments, identify(b.tool), machine(), b.execution.Extension, manifest})
	parts := [][]byte{settings, source}
	for _, name := range slices.Sorted(maps.Keys(b.execution.Files)) {
		parts = append(parts, []byte(name), []byte(b.execution.Files[name]))
	}
	return cache.NewKey(parts...), err
}

func (b *Builder) build(ctx context.Context, source []byte, manifest *lower.Manifest) ([]byte, error) {
	dir, err := b.NewFolder(driver.Program{Manifest: manifest, Source: source})
	if err != nil {
		return nil, err
	}
	defer dir.Remove()
	err = dir.run(ctx, b.tool, b.arguments)
	if _, failed := errors.AsType[*driver.Error](err); failed && isCompiler(b.tool) {
		if portable := dropUnknownMachineFlags(ctx, dir, b.tool, b.arguments); !slices.Equal(portable, b.arguments) {
			err = dir.run(ctx, b.tool, portable)
		}
	}
	if failure, failed := errors.AsType[*driver.Error](err); failed {
		dir.keepSource(failure, source)
	}
	if err != nil {
		return nil, err
	}
	if !Mentions(b.arguments, "$output") {
		return source, nil
	}
	output, err := os.ReadFile(dir.Output())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, &driver.Error{Operation: filepath.Base(b.tool[0]), Log: "it exited with status 0 but wrote no $output"}
	}
	return output, err
}

// Mentions reports whether any of the words holds one of the placeholders.
func Mentions(words []string, placeholders ...string) bool {
	return slices.ContainsFunc(placeholders, func(placeholder string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(word, placeholder) })
	})
}
