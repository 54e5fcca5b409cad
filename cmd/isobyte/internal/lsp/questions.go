package lsp

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/isobyte/isobyte/internal/editor"
)

// question is a request about a document, with the texts as they were when it came.
type question struct {
	server    *server
	workspace editor.Workspace
	text      *editor.Document
	at        editor.Position
	markdown  bool
}

// answers holds the work for each method. A result is nil where there is nothing to say.
var answers = map[string]func(question, context.Context) (any, error){
	"textDocument/hover":      question.hover,
	"textDocument/definition": question.definition,
	"textDocument/completion": question.completion,
	"textDocument/formatting": question.formatting,
}

func (s *server) ask(ctx context.Context, message *jsonrpc2.Request) error {
	var params documentParams
	if err := decode(message, &params); err != nil {
		return err
	}
	d := s.documents[pathOf(params.TextDocument.URI)]
	if d == nil {
		return &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: "the document is not open"}
	}
	q := question{server: s, workspace: s.workspace(), text: d.Document, at: editor.Position(params.Position), markdown: s.takesMarkdown()}
	wanted, cancel := context.WithCancel(ctx)
	s.questions[message.ID] = cancel
	s.answering.Go(func() {
		defer cancel()
		d.turn.Lock()
		result, err := q.answer(wanted, message.Method)
		d.turn.Unlock()
		s.mutex.Lock()
		delete(s.questions, message.ID)
		s.mutex.Unlock()
		s.reply(ctx, message.ID, result, err)
	})
	return nil
}

func (q question) answer(ctx context.Context, method string) (_ any, err error) {
	if ctx.Err() != nil {
		return nil, &jsonrpc2.Error{Code: codeCancelled, Message: "the request was cancelled"}
	}
	defer survive(&err)
	return answers[method](q, ctx)
}

func (q question) hover(context.Context) (any, error) {
	about, name, found := q.text.Hover(q.workspace, q.at)
	if !found {
		return nil, nil
	}
	contents := markup{Kind: "plaintext", Value: strings.TrimSpace(about.Signature + "\n\n" + about.Comment)}
	if q.markdown {
		contents = markup{Kind: "markdown", Value: markdown(about)}
	}
	return hover{Contents: contents, Range: spanOf(name)}, nil
}

// codeOrMark matches a span of code, or else a character that could start a link, an image, HTML or emphasis.
var codeOrMark = regexp.MustCompile("`[^`\n]+`|[`\\\\*\\[\\]<&~#]")

// markdown keeps a file's text from being taken for markup, but for the spans of code in a comment.
func markdown(about editor.Description) string {
	fence := "```"
	for strings.Contains(about.Signature, fence) {
		fence += "`"
	}
	comment := codeOrMark.ReplaceAllStringFunc(about.Comment, func(match string) string {
		if len(match) == 1 {
			return `\` + match
		}
		return match
	})
	return strings.TrimSpace(fence + "isobyte\n" + about.Signature + "\n" + fence + "\n\n" + comment)
}

func (q question) definition(ctx context.Context) (_ any, err error) {
	place, found := q.text.Definition(q.workspace, q.at)
	if !found {
		return nil, nil
	}
	if place.BuiltIn {
		if place.Path, err = libraryCopy(ctx, place.Path); err != nil {
			return nil, err
		}
	}
	q.server.mutex.Lock()
	defer q.server.mutex.Unlock()
	return location{URI: q.server.uriOf(place.Path), Range: spanOf(place.Range)}, nil
}

func (q question) completion(context.Context) (any, error) {
	found := q.text.Complete(q.workspace, q.at)
	list := completionList{IsIncomplete: found.Partial, Items: make([]completionItem, len(found.Suggestions))}
	for i, s := range found.Suggestions {
		detail, _, _ := strings.Cut(s.Signature, "\n")
		list.Items[i] = completionItem{Label: s.Text, Kind: completionKinds[s.Kind], Detail: detail, Documentation: s.Comment,
			SortText: fmt.Sprintf("%04d", i), TextEdit: textEdit{Range: spanOf(found.Replaces), NewText: s.Text}}
	}
	return list, nil
}

func (q question) formatting(context.Context) (any, error) {
	// Bad syntax is already marked in the text, and an error here would interrupt each save.
	edits, _ := q.text.Format()
	converted := make([]textEdit, len(edits))
	for i, edit := range edits {
		converted[i] = textEdit{Range: spanOf(edit.Range), NewText: edit.Text}
	}
	return converted, nil
}
