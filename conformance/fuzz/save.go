package fuzz

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/conformance/internal/reduce"
	"github.com/isobyte/isobyte/ir/text"
)

// save fills in the failure's source and, unless parent is empty, writes a folder in it with the
// program, its inputs and the command that repeats it.
func (f *Failure) save(parent string, seed uint64, c reduce.Case) error {
	source, err := text.Print(c.Program)
	if f.Source = string(source); err != nil || parent == "" {
		return err
	}
	folder := filepath.Join(parent, fmt.Sprintf("%s-%s-%d-%d", f.Target, f.Setup, seed, f.Kernel))
	program := filepath.Join(folder, "program.iso")
	files := map[string][]byte{program: source}
	command := []string{"isobyte", "compare", program, "--target", f.Target, "--setup", f.Setup}
	if !f.Optimized {
		command = append(command, "--no-optimize")
	}
	if f.Features == 0 {
		command = append(command, "--portable")
	}
	command = append(command, "--groups", fmt.Sprintf("%d,%d,%d", c.Groups[0], c.Groups[1], c.Groups[2]))
	for i, buffer := range c.Program.HostBuffers() {
		path := filepath.Join(folder, buffer.Name+".bin")
		files[path], command = c.Buffers[i], append(command, "--in", buffer.Name+"="+path)
	}
	files[filepath.Join(folder, "repeat.txt")] = []byte(shellLine(command) + "\n")

	err = os.MkdirAll(folder, 0o777)
	for path, data := range files {
		err = errors.Join(err, os.WriteFile(path, data, 0o666))
	}
	if err != nil {
		return fmt.Errorf("cannot save a failure: %w. Fix: choose a folder that can be written", err)
	}
	f.File, f.Command = program, command
	return nil
}

var plainWord = regexp.MustCompile(`^[\w./,=:+-]+$`)

// shellLine quotes each word as a POSIX shell needs it.
func shellLine(words []string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
