// Package manual reads the fenced blocks of a Markdown page, so that tests can follow it.
//
// A block tagged sh holds commands, one to a line, and a command that ends in "# fails" must fail.
// A block whose tag is followed by title=PATH is a file that the reader saves.
package manual

import (
	"os"
	"path/filepath"
	"strings"
)

// Step is one command, or one file to save.
type Step struct {
	Line    int
	Command string
	Fails   bool
	// File is a path from the current folder, and Contents what goes into it.
	File, Contents string
}

// Save writes the step's file under a folder.
func (s Step) Save(folder string) error {
	path := filepath.Join(folder, s.File)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(s.Contents), 0o666)
}

// Steps lists a page's steps in order.
func Steps(page string) (steps []Step) {
	var tag, file, pending string
	inside := false
	for i, line := range strings.Split(page, "\n") {
		info, fence := strings.CutPrefix(line, "```")
		switch {
		case fence:
			if file != "" {
				steps = append(steps, Step{Line: i + 1, File: file, Contents: pending})
			}
			tag, file, _ = strings.Cut(info, " title=")
			inside, pending = !inside, ""
		case inside && file != "":
			pending += line + "\n"
		case inside && tag == "sh" && strings.HasSuffix(line, `\`):
			pending += strings.TrimSuffix(line, `\`)
		case inside && tag == "sh" && strings.TrimSpace(line) != "":
			command, comment, _ := strings.Cut(pending+line, " # ")
			steps = append(steps, Step{Line: i + 1, Command: strings.TrimSpace(command), Fails: strings.HasPrefix(comment, "fails")})
			pending = ""
		}
	}
	return steps
}
