package editor

import (
	"io/fs"
	"path/filepath"

	"github.com/isobyte/isobyte/internal/language/expand"
	"github.com/isobyte/isobyte/internal/language/library"
	"github.com/isobyte/isobyte/internal/language/syntax"
)

// Workspace is where imports are found. Its zero value has only the built-in library. It is safe for
// concurrent use while nobody changes it.
type Workspace struct {
	// Open holds the editor's documents by their clean paths. They hide the files of the same paths.
	Open map[string]*Document
	// ReadFile reads any other file, and ReadDir lists a folder. Either may be nil.
	ReadFile func(path string) ([]byte, error)
	ReadDir  func(path string) ([]fs.DirEntry, error)
}

// reader reads each file once, so that one answer rests on one version of it.
type reader struct {
	Workspace
	files, builtIn map[string]*Document
	// asked lists the paths that were wanted, found or not.
	asked []string
}

func (d *Document) reader(w Workspace) *reader {
	return &reader{Workspace: w, files: map[string]*Document{filepath.Clean(d.path): d}, builtIn: map[string]*Document{}}
}

func (r *reader) file(path string) (*Document, error) {
	if d := r.files[path]; d != nil {
		return d, nil
	}
	r.asked = append(r.asked, path)
	d, isOpen := r.Open[path]
	if !isOpen {
		if r.ReadFile == nil {
			return nil, fs.ErrNotExist
		}
		data, err := r.ReadFile(path)
		if err != nil {
			return nil, err
		}
		d = NewDocument(path, string(data))
		d.saved = true
	}
	r.files[path] = d
	return d, nil
}

// libraryFile gives nil for a name that the library lacks.
func (r *reader) libraryFile(name string) *Document {
	if r.builtIn[name] == nil {
		if text, found := library.Text(name); found {
			r.builtIn[name] = NewDocument(name, text)
			r.builtIn[name].builtIn = true
		}
	}
	return r.builtIn[name]
}

// imported gives nil for a file that cannot be read.
func (r *reader) imported(from *Document, decl *syntax.Import) *Document {
	path, builtIn := expand.ImportPath(from.path, decl)
	if builtIn {
		return r.libraryFile(path)
	}
	d, _ := r.file(path) // The check reports why.
	return d
}

func (r *reader) tree(path string) (*syntax.File, error) {
	d, err := r.file(path)
	if err != nil {
		return nil, err
	}
	return d.outline().File, nil
}
