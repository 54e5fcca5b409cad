package lsp

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/isobyte/isobyte/internal/editor"
	"github.com/isobyte/isobyte/ir/text"
)

// document is one that the editor has open.
type document struct {
	*editor.Document
	uri     string
	version int
	// report is that of the last check that was not stale.
	report editor.Report
	// running is nil unless a check is in progress.
	running *check
	// turn lets one question at a time work on the document, so that those which wait can be cancelled.
	turn sync.Mutex
}

// workspace gives the texts as they are now.
func (s *server) workspace() editor.Workspace {
	open := make(map[string]*editor.Document, len(s.documents))
	for path, d := range s.documents {
		open[path] = d.Document
	}
	return editor.Workspace{Open: open, ReadFile: readFile, ReadDir: os.ReadDir}
}

func readFile(path string) ([]byte, error) {
	return text.FromFS(os.DirFS(filepath.Dir(path)))(filepath.Base(path))
}

func (s *server) opened(ctx context.Context, params documentParams) {
	path := pathOf(params.TextDocument.URI)
	if s.documents[path] == nil {
		s.documents[path] = &document{uri: params.TextDocument.URI}
	}
	s.setText(ctx, path, params.TextDocument.Text, params.TextDocument.Version)
}

func (s *server) edited(ctx context.Context, params documentParams) {
	path := pathOf(params.TextDocument.URI)
	if s.documents[path] == nil {
		return
	}
	content := s.documents[path].Text()
	for _, change := range params.ContentChanges {
		if change.Range == nil {
			content = change.Text
			continue
		}
		replaced := editor.Range{Start: editor.Position(change.Range.Start), End: editor.Position(change.Range.End)}
		content = editor.Edit{Range: replaced, Text: change.Text}.Apply(content)
	}
	s.setText(ctx, path, content, params.TextDocument.Version)
}

func (s *server) setText(ctx context.Context, path, content string, version int) {
	d := s.documents[path]
	d.Document, d.version = editor.NewDocument(path, content), version
	s.recheck(ctx, d)
	s.recheckImporters(ctx, path)
}

func (s *server) closed(ctx context.Context, params documentParams) {
	path := pathOf(params.TextDocument.URI)
	d := s.documents[path]
	if d == nil {
		return
	}
	if d.running != nil {
		d.running.cancel()
	}
	s.replaceReport(ctx, d, editor.Report{})
	delete(s.documents, path)
	s.recheckImporters(ctx, path)
}

func (s *server) changedOnDisk(ctx context.Context, params watchedParams) {
	for _, change := range params.Changes {
		if path := pathOf(change.URI); s.documents[path] == nil {
			s.recheckImporters(ctx, path)
		}
	}
}

func (s *server) recheckImporters(ctx context.Context, path string) {
	for _, d := range s.documents {
		if slices.Contains(d.report.Imports, path) {
			s.recheck(ctx, d)
		} else if d.running != nil {
			d.running.changed[path] = true
		}
	}
}

// uriOf gives the editor's own spelling for a file that it has open.
func (s *server) uriOf(path string) string {
	if d := s.documents[path]; d != nil {
		return d.uri
	}
	return fileURI(path)
}
