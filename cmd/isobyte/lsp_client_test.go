package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// editor is the other end of `isobyte lsp`. It shares no code with the server, and writes its JSON by hand.
type editor struct {
	*testing.T
	folder  string
	process *exec.Cmd
	in      io.WriteCloser
	stderr  bytes.Buffer
	// incoming has the server's messages as they come, and unread those that were passed over.
	incoming chan serverMessage
	unread   []serverMessage
	lastID   int
}

type serverMessage struct {
	ID, Result, Params json.RawMessage
	Method             string
	Error              struct{ Code int }
}

func startEditor(t *testing.T) *editor {
	// The limit only ends a test that hangs.
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Minute)
	e := &editor{T: t, folder: filepath.Join(t.TempDir(), "my kernels é"), incoming: make(chan serverMessage, 1000)}
	e.must(os.Mkdir(e.folder, 0o777))
	e.process = exec.CommandContext(ctx, "isobyte", "lsp", "--stdio")
	e.process.Env, e.process.Stderr = append(os.Environ(), "ISOBYTE_HOME="+t.TempDir()), &e.stderr
	out, err := e.process.StdoutPipe()
	e.must(err)
	e.in, err = e.process.StdinPipe()
	e.must(err)
	e.must(e.process.Start())
	t.Cleanup(func() {
		cancel()
		e.status()
	})
	go e.listen(bufio.NewReader(out))
	return e
}

func (e *editor) must(err error) {
	if e.Helper(); err != nil {
		e.Fatal(err)
	}
}

func (e *editor) listen(out *bufio.Reader) {
	defer close(e.incoming)
	for {
		header, _ := textproto.NewReader(out).ReadMIMEHeader()
		length, _ := strconv.Atoi(header.Get("Content-Length"))
		var message serverMessage
		body := make([]byte, length)
		if _, err := io.ReadFull(out, body); err != nil || json.Unmarshal(body, &message) != nil {
			return
		}
		e.incoming <- message
	}
}

// status waits for the server to end.
func (e *editor) status() int {
	for range e.incoming {
	}
	_ = e.process.Wait()
	return e.process.ProcessState.ExitCode()
}

func (e *editor) send(body string) {
	_, err := fmt.Fprintf(e.in, "Content-Length: %d\r\nContent-Type: application/vscode-jsonrpc; charset=utf-8\r\n\r\n%s", len(body), body)
	e.must(err)
}

func (e *editor) await(wanted func(serverMessage) bool) serverMessage {
	e.Helper()
	for {
		if i := slices.IndexFunc(e.unread, wanted); i >= 0 {
			message := e.unread[i]
			e.unread = slices.Delete(e.unread, i, i+1)
			return message
		}
		message, open := <-e.incoming
		if !open {
			e.Fatalf("the server ended with status %d: %s", e.status(), &e.stderr)
		}
		e.unread = append(e.unread, message)
	}
}

func (e *editor) notify(method, params string) {
	e.send(`{"jsonrpc": "2.0", "method": "` + method + `", "params": ` + params + `}`)
}

func (e *editor) request(method, params string) (id string) {
	e.lastID++
	id = strconv.Itoa(e.lastID)
	e.send(`{"jsonrpc": "2.0", "id": ` + id + `, "method": "` + method + `", "params": ` + params + `}`)
	return id
}

func (e *editor) response(id string) serverMessage {
	return e.await(func(m serverMessage) bool { return string(m.ID) == id && m.Method == "" })
}

func (e *editor) call(method, params string) serverMessage {
	return e.response(e.request(method, params))
}

func (e *editor) initialize() {
	e.expect(e.call("initialize", `{"capabilities": {"textDocument": {"hover": {"contentFormat": ["markdown"]}},
		"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}}}`).Result, `"hoverProvider":true`)
	e.notify("initialized", `{}`)
	watch := e.await(func(m serverMessage) bool { return m.Method == "client/registerCapability" })
	e.send(`{"jsonrpc": "2.0", "id": ` + string(watch.ID) + `, "result": null}`)
}

func (e *editor) uri(name string) string {
	path := "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(e.folder, name)), "/")
	return (&url.URL{Scheme: "file", Path: path}).String()
}

func asJSON(text string) []byte {
	quoted, _ := json.Marshal(text)
	return quoted
}

func (e *editor) open(name, text string) {
	e.notify("textDocument/didOpen", fmt.Sprintf(`{"textDocument": {"uri": %q, "version": 1, "text": %s}}`, e.uri(name), asJSON(text)))
}

func rangeJSON(line, from, to int) string {
	return fmt.Sprintf(`"range":{"start":{"line":%d,"character":%d},"end":{"line":%[1]d,"character":%[3]d}}`, line, from, to)
}

// replace changes part of a line.
func (e *editor) replace(name string, version, line, from, to int, text string) {
	e.notify("textDocument/didChange", fmt.Sprintf(`{"textDocument": {"uri": %q, "version": %d}, "contentChanges": [{%s, "text": %s}]}`,
		e.uri(name), version, rangeJSON(line, from, to), asJSON(text)))
}

func (e *editor) place(name string, line, column int) string {
	return fmt.Sprintf(`{"textDocument": {"uri": %q}, "position": {"line": %d, "character": %d}}`, e.uri(name), line, column)
}

func (e *editor) ask(question, name string, line, column int) json.RawMessage {
	return e.call("textDocument/"+question, e.place(name, line, column)).Result
}

// diagnostics waits for those of a file at a version. Those without one, which an importer has found, count as 0.
func (e *editor) diagnostics(name string, version int) json.RawMessage {
	e.Helper()
	var published struct {
		URI         string
		Version     int
		Diagnostics json.RawMessage
	}
	e.await(func(m serverMessage) bool {
		published.Version = 0
		return m.Method == "textDocument/publishDiagnostics" && json.Unmarshal(m.Params, &published) == nil &&
			published.URI == e.uri(name) && published.Version == version
	})
	return published.Diagnostics
}

func (e *editor) expect(got json.RawMessage, parts ...string) {
	e.Helper()
	for _, part := range parts {
		if !strings.Contains(string(got), part) {
			e.Errorf("%.1500s\nlacks %s", got, part)
		}
	}
}

func (e *editor) expectNone(list json.RawMessage) {
	if e.Helper(); string(list) != "[]" {
		e.Errorf("%.1500s is not empty", list)
	}
}

func (e *editor) expectCode(got serverMessage, code int) {
	if e.Helper(); got.Error.Code != code {
		e.Errorf("the error code is %d, not %d", got.Error.Code, code)
	}
}

func (e *editor) expectEnd(status int, message string) {
	e.Helper()
	if got := e.status(); got != status || !strings.Contains(e.stderr.String(), message) || status == 0 && e.stderr.Len() > 0 {
		e.Errorf("the exit status is %d, not %d with %q: %s", got, status, message, &e.stderr)
	}
}

func (e *editor) quit() {
	e.expect(e.call("shutdown", "null").Result, "null")
	e.notify("exit", "null")
	e.expectEnd(0, "")
}
