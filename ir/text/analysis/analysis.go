// Package analysis answers an editor's questions about .iso files, for the isobyte command. It exports
// nothing: other tools should speak to `isobyte lsp`.
//
// It knows no protocol and reads no file by itself, so it serves a language server and a web page alike.
package analysis

import (
	"github.com/isobyte/isobyte/internal/editor"
	"github.com/isobyte/isobyte/ir/text/internal/library"
)

func init() { editor.Iso = language{} }

type language struct{}

func (language) NewDocument(path, text string) editor.Document { return newDocument(path, text) }

func (language) Words() editor.Vocabulary { return vocabulary() }

func (language) LibraryText(name string) (text string, found bool) { return library.Text(name) }
