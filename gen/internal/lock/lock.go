// Package lock keeps released spec versions as they are.
//
// The lock file has a line for each row of each released version, with what that row means.
// Descriptions, laws, vectors and expansions are not part of it, since they change no program.
package lock

import (
	"fmt"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/base/version"
	"github.com/isobyte/isobyte/internal/tables"
)

// Path is the lock file's place in the repository.
const Path = "spec/spec.lock"

const header = "# What each row of the released spec versions means. Never edit this file:\n# `go run ./gen -release VERSION` adds a version.\n"

// entry is one line of the file.
type entry struct {
	since         version.Version
	name, meaning string
	pos           source.Pos
}

// File is a lock file that was read.
type File struct {
	entries []entry
	// released is the newest version in the file. It freezes all older ones too.
	released version.Version
}

// Parse reads a lock file.
func Parse(data []byte) (*File, error) {
	text, err := source.Normalize(Path, data)
	if err != nil {
		return nil, err
	}
	file, pos := &File{}, source.Pos{File: Path}
	var faults source.ErrorList
	for line := range strings.Lines(string(text)) {
		pos.Line++
		switch words := strings.Fields(line); {
		case len(words) == 0 || strings.HasPrefix(words[0], "#"):
		case len(words) < 3 || !version.Version(words[0]).Valid():
			faults.Add(pos, "the line is not a version, a name and a meaning", "restore the file from version control")
		default:
			e := entry{version.Version(words[0]), words[1], strings.Join(words[2:], " "), pos}
			if file.entries = append(file.entries, e); e.since.Includes(file.released) {
				file.released = e.since
			}
		}
	}
	return file, faults.Err()
}

// Check reports each released row that was changed or removed, and each row added to a released version.
func (f *File) Check(spec *tables.Spec) source.ErrorList {
	faults, locked := f.Removed(spec), map[string]entry{}
	for _, e := range f.entries {
		locked[e.name] = e
	}
	for _, e := range entries(spec) {
		switch was, known := locked[e.name]; {
		case known && was.since != e.since:
			faults.Add(e.pos, fmt.Sprintf("`%s` was released in spec %s, and cannot move to %s", e.name, was.since, e.since), "move it back; to change the language, "+f.addVersion())
		case known && was.meaning != e.meaning:
			faults.Add(e.pos, fmt.Sprintf("`%s` of the released spec %s has changed from `%s` to `%s`", e.name, was.since, was.meaning, e.meaning), "undo that, and "+f.addVersion()+" with a row under a new name")
		case !known && f.released != "" && f.released.Includes(e.since):
			faults.Add(e.pos, fmt.Sprintf("`%s` is new, but spec %s is released", e.name, f.released), f.addVersion()+", and move the row there")
		}
	}
	return faults
}

// Removed reports the released rows that a spec lacks. The spec may be one that failed to load,
// as it often does when a row that others use is gone.
func (f *File) Removed(spec *tables.Spec) (faults source.ErrorList) {
	present := map[string]bool{}
	for _, e := range entries(spec) {
		present[e.name] = true
	}
	gone := slices.DeleteFunc(slices.Clone(f.entries), func(e entry) bool { return present[e.name] })
	if len(gone) == 0 {
		return nil
	}
	const shown = 8
	var names []string
	for _, e := range gone[:min(len(gone), shown)] {
		names = append(names, "`"+e.name+"`")
	}
	if len(gone) > shown {
		names = append(names, fmt.Sprintf("and %d more", len(gone)-shown))
	}
	faults.Add(gone[0].pos, "released rows are missing: "+strings.Join(names, ", "), "restore them; to change the language, "+f.addVersion())
	return faults
}

func (f *File) addVersion() string {
	return fmt.Sprintf("add a version (a folder in spec/ newer than %s)", f.released)
}

// Release gives the file that also freezes a version and those before it. The spec must have passed Check.
func (f *File) Release(spec *tables.Spec, v version.Version) ([]byte, error) {
	if !slices.Contains(spec.Versions, v) || !v.Includes(f.released) {
		return nil, &source.Error{Message: "spec " + source.Quote(string(v)) + " cannot be released", Fix: "name a folder of spec/ that is not older than the last release"}
	}
	text := []byte(header)
	for _, e := range entries(spec) {
		if v.Includes(e.since) {
			text = fmt.Appendf(text, "%s %s %s\n", e.since, e.name, e.meaning)
		}
	}
	return text, nil
}
