// Package editor holds the questions that an editor asks about .iso files, and the types of their answers.
//
// Package ir/text/analysis answers them. Go lets only a public package reach the parser's internals for a
// command, so that one exports nothing, and sets [Iso] when it is imported.
package editor

import (
	"context"
	"io/fs"
)

// Iso is nil unless the program imports ir/text/analysis.
var Iso Language

// Language knows the words of .iso files, and reads their text.
type Language interface {
	// NewDocument makes a document. Its imports are found from the folder of its path.
	NewDocument(path, text string) Document
	// Words gives the vocabulary, from the parser and the spec's tables.
	Words() Vocabulary
	// LibraryText gives the source of a file in the built-in library, such as "math".
	LibraryText(name string) (text string, found bool)
}

// Document is one version of a file's text. It never changes. All but Format work in half-typed text.
type Document interface {
	Path() string
	Text() string
	// Check finds what `isobyte check` would. The error is the context's, which ends the work early.
	Check(context.Context, Workspace) (Report, error)
	// Format gives the edits, at most one, that put the text in the standard layout. An error is an ir.ErrorList.
	Format() ([]Edit, error)
	// Hover describes the name at a position, and gives that name's range.
	Hover(Workspace, Position) (_ Description, _ Range, found bool)
	// Definition gives the place that declares the name at a position. For an import it is the start of the file.
	Definition(Workspace, Position) (_ Location, found bool)
	// Complete suggests names and words for a position.
	Complete(Workspace, Position) Completion
}

// Workspace is where imports are found. Its zero value has only the built-in library. It is safe for
// concurrent use while nobody changes it.
type Workspace struct {
	// Open holds the editor's documents by their clean paths. They hide the files of the same paths.
	Open map[string]Document
	// ReadFile reads any other file, and ReadDir lists a folder. Either may be nil.
	ReadFile func(path string) ([]byte, error)
	ReadDir  func(path string) ([]fs.DirEntry, error)
}
