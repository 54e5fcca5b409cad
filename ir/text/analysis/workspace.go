package analysis

import (
	"io/fs"
	"path/filepath"

	"github.com/isobyte/isobyte/internal/editor"
	"github.com/isobyte/isobyte/ir/text/internal/expand"
	"github.com/isobyte/isobyte/ir/text/internal/library"
	"github.com/isobyte/isobyte/ir/text/internal/syntax"
)

// reader reads each file once, so that one answer rests on one version of it.
type reader struct {
	editor.Workspace
	files, builtIn map[string]*document
	// asked lists the paths that were wanted, found or not.
	asked []string
}

func (d *document) reader(w editor.Workspace) *reader {
	return &reader{Workspace: w, files: map[string]*document{filepath.Clean(d.path): d}, builtIn: map[string]*document{}}
}

func (r *reader) file(path string) (*document, error) {
	if d := r.files[path]; d != nil {
		return d, nil
	}
	r.asked = append(r.asked, path)
	d, isOpen := r.Open[path].(*document)
	if !isOpen {
		if r.ReadFile == nil {
			return nil, fs.ErrNotExist
		}
		data, err := r.ReadFile(path)
		if err != nil {
			return nil, err
		}
		d = newDocument(path, string(data))
		d.saved = true
	}
	r.files[path] = d
	return d, nil
}

// libraryFile gives nil for a name that the library lacks.
func (r *reader) libraryFile(name string) *document {
	if r.builtIn[name] == nil {
		if text, found := library.Text(name); found {
			r.builtIn[name] = newDocument(name, text)
			r.builtIn[name].builtIn = true
		}
	}
	return r.builtIn[name]
}

// imported gives nil for a file that cannot be read.
func (r *reader) imported(from *document, decl *syntax.Import) *document {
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
