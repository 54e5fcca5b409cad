package playground

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/isobyte/isobyte/internal/host/cache"
	"github.com/isobyte/isobyte/internal/host/toolchain"
)

const (
	module          = "github.com/isobyte/isobyte"
	compilerPackage = "./cmd/isobyte/internal/playground/compiler"

	// The loader belongs to the Go that built the compiler, so the two always come from one place.
	compilerFile = "compiler.wasm"
	loaderFile   = "wasm_exec.js"

	// flagsVariable lets tests ask for an unoptimized compiler, which is quicker to build.
	flagsVariable = "ISOBYTE_PLAYGROUND_GCFLAGS"

	archiveFix = "use a release archive, and keep its folder `playground` beside the program"
)

// compilerFiles gives the two files that are too large or too particular to embed.
func compilerFiles(ctx context.Context, progress io.Writer) (Site, error) {
	if site, err := besideProgram(); !errors.Is(err, fs.ErrNotExist) {
		return site, err
	}
	// Only a module that Go downloaded has a checksum.
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path == module && info.Main.Sum != "" {
		return fromModule(ctx, info.Main, progress)
	}
	checkout, found := findCheckout()
	if !found {
		return nil, errors.New("the page's compiler is built from isobyte's source, which is not here. " +
			"Fix: run this in the checkout that the program was built from, or " + archiveFix)
	}
	return fromSource(ctx, checkout, progress)
}

// besideProgram reads the folder of a release archive.
func besideProgram() (Site, error) {
	program, err := os.Executable()
	if err == nil {
		program, err = filepath.EvalSymlinks(program)
	}
	folder := filepath.Join(filepath.Dir(program), "playground")
	if info, missing := os.Stat(folder); err != nil || missing != nil || !info.IsDir() {
		return nil, fs.ErrNotExist
	}
	site := Site{}
	return site, site.add(os.DirFS(folder), []string{compilerFile, loaderFile})
}

// fromModule builds a version once, and keeps the result.
func fromModule(ctx context.Context, version debug.Module, progress io.Writer) (Site, error) {
	kept := cache.Default()
	key := func(name string) cache.Key { return cache.NewKey([]byte(name), []byte(version.Sum)) }
	compiler, hasCompiler := kept.Get(key(compilerFile))
	if loader, hasLoader := kept.Get(key(loaderFile)); hasCompiler && hasLoader {
		return Site{compilerFile: compiler, loaderFile: loader}, nil
	}
	// Outside any module, Go changes no go.mod or go.sum.
	outside, err := cache.TempDir()
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(outside) }()
	query := version.Path + "@" + version.Version
	if _, err := runGo(ctx, outside, "mod", "download", query); err != nil {
		return nil, err
	}
	folder, err := runGo(ctx, outside, "list", "-m", "-f", "{{.Dir}}", query)
	if err != nil {
		return nil, err
	}
	site, err := fromSource(ctx, folder, progress)
	for name, data := range site {
		kept.Put(key(name), data)
	}
	return site, err
}

// findCheckout looks where this file was compiled, around the program, and around the working folder.
func findCheckout() (root string, found bool) {
	_, compiled, _, _ := runtime.Caller(0)
	program, _ := os.Executable()
	working, _ := os.Getwd()
	for _, folder := range []string{compiled, program, working} {
		for ; filepath.IsAbs(folder) && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
			if text, err := os.ReadFile(filepath.Join(folder, "go.mod")); err == nil && modfile.ModulePath(text) == module {
				return folder, true
			}
		}
	}
	return "", false
}

// fromSource builds every time, since a checkout changes. Go's own cache makes that quick.
func fromSource(ctx context.Context, root string, progress io.Writer) (Site, error) {
	_, _ = fmt.Fprintf(progress, "Building the page's compiler from %s. The first time can take a few minutes.\n", root)
	work, err := cache.TempDir()
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(work) }()
	build := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-gcflags=" + os.Getenv(flagsVariable)}
	if _, err := runGo(ctx, root, append(build, "-o", filepath.Join(work, compilerFile), compilerPackage)...); err != nil {
		return nil, err
	}
	goRoot, err := runGo(ctx, root, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	site := Site{}
	if err := site.add(os.DirFS(goRoot), []string{"lib/wasm/" + loaderFile}); err != nil {
		return nil, fmt.Errorf("the Go in %s lacks a file: %w. Fix: install all of Go, or %s", goRoot, err, archiveFix)
	}
	if err := site.add(os.DirFS(work), []string{compilerFile}); err != nil {
		return nil, err
	}
	return site, nil
}

// runGo runs the go command for WebAssembly, and gives what it prints.
func runGo(ctx context.Context, folder string, args ...string) (string, error) {
	program, err := toolchain.Program("go")
	if err != nil {
		return "", &toolchain.MissingError{Program: "go", Fix: "install Go, which builds the page's compiler, or " + archiveFix}
	}
	command := exec.CommandContext(ctx, program, args...)
	command.Dir = folder
	command.Env = append(command.Environ(), "GOOS=js", "GOARCH=wasm", "GOWORK=off")
	var log bytes.Buffer
	command.Stderr = &log
	output, err := command.Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err != nil {
		return "", fmt.Errorf("`go %s` failed for the page's compiler: %w\n%sFix: mend what it reports, or %s", args[0], err, &log, archiveFix)
	}
	return strings.TrimSpace(string(output)), nil
}
