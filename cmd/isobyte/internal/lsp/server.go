// Package lsp serves package analysis to editors, over the Language Server Protocol.
//
// One goroutine reads the messages, and does no more than keep the texts up to date. Checks and
// questions run beside it, each on the texts as they were when it started.
package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
)

type phase uint8

const (
	starting phase = iota
	serving
	shutDown
)

type server struct {
	conn    *jsonrpc2.Conn
	version string
	// end ends the session, with its reason.
	end context.CancelCauseFunc
	// answering counts the questions in progress.
	answering sync.WaitGroup

	// mutex guards all that follows, and the documents.
	mutex  sync.Mutex
	phase  phase
	client initializeParams
	// documents holds the open ones by path.
	documents map[string]*document
	questions map[jsonrpc2.ID]context.CancelFunc
}

var errLeft = errors.New("the session ended without a shutdown. Fix: let an editor start and stop this command")

// Serve runs one session. The error is nil if the editor asked for a shutdown before it left, or never came.
func Serve(ctx context.Context, in io.Reader, out io.Writer, version string) error {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	s := &server{version: version, end: end, documents: map[string]*document{}, questions: map[jsonrpc2.ID]context.CancelFunc{}}
	s.mutex.Lock()
	s.conn = jsonrpc2.NewConn(ctx, &stream{in: bufio.NewReader(in), out: out, ended: end}, s)
	s.mutex.Unlock()
	<-s.conn.DisconnectNotify()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	switch cause := context.Cause(ctx); {
	case cause != io.EOF && cause != errLeft:
		return cause
	case s.phase == shutDown, s.phase == starting && cause == io.EOF:
		return nil
	}
	return errLeft
}

// Handle takes the messages one at a time, in order.
func (s *server) Handle(ctx context.Context, _ *jsonrpc2.Conn, message *jsonrpc2.Request) {
	if message.Method == "shutdown" {
		s.answering.Wait()
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	switch {
	case message.Method == "exit":
		s.end(errLeft)
	case !message.Notif:
		if err := s.request(ctx, message); err != nil {
			s.reply(ctx, message.ID, nil, err)
		}
	case s.phase == serving:
		if err := s.notification(ctx, message); err != nil {
			s.log(ctx, fmt.Errorf("%s: %w", message.Method, err))
		}
	}
}

// request replies, now or later, unless it gives an error.
func (s *server) request(ctx context.Context, message *jsonrpc2.Request) error {
	switch method := message.Method; {
	case s.phase == starting && method == "initialize":
		if err := decode(message, &s.client); err != nil {
			return err
		}
		s.phase = serving
		s.reply(ctx, message.ID, initializeResult{ServerInfo: serverInfo{"isobyte", s.version}, Capabilities: capabilities{
			Sync:  syncOptions{OpenClose: true, Change: incrementalSync},
			Hover: true, Definition: true, Formatting: true,
			Completion: completionOptions{TriggerCharacters: []string{".", `"`}},
		}}, nil)
	case s.phase == starting:
		return &jsonrpc2.Error{Code: codeNotInitialized, Message: "`initialize` comes first"}
	case s.phase == shutDown, method == "initialize":
		return &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "it is too late for " + method}
	case method == "shutdown":
		s.phase = shutDown
		s.reply(ctx, message.ID, nil, nil)
	case answers[method] != nil:
		return s.ask(ctx, message)
	default:
		return &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "the server has no method " + method}
	}
	return nil
}

func (s *server) notification(ctx context.Context, message *jsonrpc2.Request) error {
	switch message.Method {
	case "initialized":
		if s.client.Capabilities.Workspace.DidChangeWatchedFiles.DynamicRegistration {
			_, err := s.conn.DispatchCall(ctx, "client/registerCapability", json.RawMessage(watchAll))
			return err
		}
	case "textDocument/didOpen":
		return handle(ctx, message, s.opened)
	case "textDocument/didChange":
		return handle(ctx, message, s.edited)
	case "textDocument/didClose":
		return handle(ctx, message, s.closed)
	case "workspace/didChangeWatchedFiles":
		return handle(ctx, message, s.changedOnDisk)
	case "$/cancelRequest":
		return handle(ctx, message, func(_ context.Context, params struct{ ID jsonrpc2.ID }) {
			if cancel := s.questions[params.ID]; cancel != nil {
				cancel()
			}
		})
	}
	return nil
}

func handle[Params any](ctx context.Context, message *jsonrpc2.Request, act func(context.Context, Params)) error {
	var params Params
	err := decode(message, &params)
	if err == nil {
		act(ctx, params)
	}
	return err
}

func decode[Params any](message *jsonrpc2.Request, params *Params) error {
	if message.Params == nil {
		return &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: "the message has no params"}
	}
	if err := json.Unmarshal(*message.Params, params); err != nil {
		return &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
	}
	return nil
}

func (s *server) takesMarkdown() bool {
	return slices.Contains(s.client.Capabilities.TextDocument.Hover.ContentFormat, "markdown")
}

func (s *server) reply(ctx context.Context, id jsonrpc2.ID, result any, err error) {
	if err == nil {
		s.sent(s.conn.Reply(ctx, id, result))
		return
	}
	refusal, hasCode := errors.AsType[*jsonrpc2.Error](err)
	if !hasCode {
		refusal = &jsonrpc2.Error{Code: codeFailed, Message: err.Error()}
	}
	s.sent(s.conn.ReplyWithError(ctx, id, refusal))
}

func (s *server) log(ctx context.Context, err error) {
	s.sent(s.conn.Notify(ctx, "window/logMessage", logParams{Type: severityError, Message: err.Error()}))
}

// sent ends the session if the editor can no longer be written to.
func (s *server) sent(err error) {
	if err != nil {
		s.end(err)
	}
}

// survive is deferred by work on a text, so that a fault of ours costs one answer and not the session.
func survive(err *error) {
	if cause := recover(); cause != nil {
		*err = &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: fmt.Sprintf("%v. Fix: report this fault of isobyte, with the file.\n%s", cause, debug.Stack())}
	}
}
