package build

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/host/cache"
	"github.com/isobyte/isobyte/internal/host/toolchain"
)

// Folder is a command's $dir: a private, temporary folder.
type Folder struct {
	path      string
	extension string
	entry     string
}

// NewFolder makes a folder with the support files and with each part of program
// that is set, as $source, $manifest and $output.
func (b *Builder) NewFolder(program driver.Program) (*Folder, error) {
	path, err := cache.TempDir()
	if err != nil {
		return nil, fmt.Errorf("making a folder to build in: %w", err)
	}
	f := &Folder{path: path, extension: b.execution.Extension}
	if err := f.fill(b.execution.Files, program); err != nil {
		f.Remove()
		return nil, fmt.Errorf("filling a folder to build in: %w", err)
	}
	return f, nil
}

func (f *Folder) fill(support map[string]string, program driver.Program) error {
	files := map[string][]byte{}
	for name, text := range support {
		files[filepath.FromSlash(name)] = []byte(text)
	}
	if program.Manifest != nil {
		f.entry = program.Manifest.EntryPoint
		manifest, err := json.Marshal(program.Manifest)
		if err != nil {
			return err
		}
		files[manifestName], files[f.sourceName()] = manifest, program.Source
	}
	if program.Code != nil {
		files[outputName()] = program.Code
	}
	for name, data := range files {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("file name %q leaves the folder", name)
		}
		path := filepath.Join(f.path, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o700); err != nil {
			return err
		}
	}
	return os.Mkdir(filepath.Join(f.path, tempName), 0o700)
}

const (
	manifestName = "manifest.json"
	tempName     = ".tmp"
)

func (f *Folder) sourceName() string { return "kernel" + f.extension }

func outputName() string {
	if runtime.GOOS == "windows" {
		return "output.exe" // Windows runs no file without the extension, and loads a library under any.
	}
	return "output"
}

// Output returns the path of $output.
func (f *Folder) Output() string { return filepath.Join(f.path, outputName()) }

// Remove deletes the folder. What cannot be deleted now is swept up by a later run.
func (f *Folder) Remove() { _ = os.RemoveAll(f.path) }

// Command prepares words to run in the folder, with their placeholders filled in.
// When ctx ends, the program is killed with all that it started.
func (f *Folder) Command(ctx context.Context, words []string) *exec.Cmd {
	placeholders := strings.NewReplacer(
		"$source", filepath.Join(f.path, f.sourceName()),
		"$manifest", filepath.Join(f.path, manifestName),
		"$output", f.Output(),
		"$dir", f.path,
		"$entry", f.entry,
	)
	filled := make([]string, len(words))
	for i, word := range words {
		filled[i] = placeholders.Replace(word)
	}
	cmd := exec.CommandContext(ctx, filled[0], filled[1:]...)
	cmd.Dir = f.path
	// A killed compiler then leaves its temporary files where they get removed.
	cmd.Env = append(toolchain.Environ(), "TMPDIR="+filepath.Join(f.path, tempName))
	cmd.Env = append(cmd.Env, forThisMachine...)
	cmd.WaitDelay = time.Second
	KillAsGroup(cmd)
	return cmd
}

// Run runs a Command to its end.
func Run(cmd *exec.Cmd) error {
	// Linux kills the program when the thread that started it ends, so the thread must last.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return cmd.Run()
}

func (f *Folder) run(ctx context.Context, tool, arguments []string) error {
	cmd := f.Command(ctx, slices.Concat(tool, arguments))
	var log driver.Log
	cmd.Stdout, cmd.Stderr = &log, &log
	err := Run(cmd)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	default:
		return f.Failure(filepath.Base(tool[0]), log.Take(), err)
	}
}
