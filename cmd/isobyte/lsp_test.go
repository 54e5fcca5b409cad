package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestLSPEditingSession(t *testing.T) {
	e := startEditor(t)
	e.initialize()
	const mix = "// twice doubles `x`. See [this](link) <b>.\nproc twice(x u32) u32 {\n\treturn x * 2\n}\n"
	e.open("main.iso", strings.Join([]string{
		"\uFEFFimport \"mix.iso\"",
		`import "math"`,
		"readwrite out []u32",
		"kernel workgroup_size(64) {",
		"\t/* 😀 */ n := mix.twice(1)",
		"\tout[0]=n + u32(math.exp(1))",
		"}", ""}, "\r\n"))
	e.expect(e.diagnostics("main.iso", 1), rangeJSON(0, 1, 17), "cannot import", `\nFix: give the path`)

	// The import appears on the disk.
	e.must(os.WriteFile(filepath.Join(e.folder, "mix.iso"), []byte(mix), 0o666))
	e.notify("workspace/didChangeWatchedFiles", fmt.Sprintf(`{"changes": [{"uri": %q, "type": 1}]}`, e.uri("mix.iso")))
	e.expectNone(e.diagnostics("main.iso", 1))

	e.expect(e.ask("hover", "main.iso", 5, 8), "```isobyte\\nvar n u32\\n```", rangeJSON(5, 8, 9))
	e.expect(e.ask("hover", "main.iso", 4, 20), "proc twice(x u32) u32", "doubles `x`", `\\[this\\](link) \\\u003cb`, rangeJSON(4, 19, 24))
	e.expect(e.ask("definition", "main.iso", 4, 20), e.uri("mix.iso"), rangeJSON(1, 5, 10))
	e.expect(e.ask("formatting", "main.iso", 0, 0), `"newText":"\tout[0] = n + u32(math.exp(1))\r\n"`)
	if line := e.lineAt(e.ask("definition", "main.iso", 5, 22)); !strings.HasPrefix(line, "exp(") {
		t.Errorf("math.exp leads to %q", line)
	}

	// A line is typed letter by letter, with a question after each.
	version := 1
	const typed = "; v := vec2f32(n); _ = v.y + nope"
	for i, letter := range typed {
		version++
		e.replace("main.iso", version, 4, 27+i, 27+i, string(letter))
		completion := e.ask("completion", "main.iso", 4, 28+i)
		if letter == '.' {
			e.expect(completion, `"label":"y","kind":5,"detail":"lane y f32"`)
			e.expect(e.diagnostics("main.iso", version), `"severity":1`)
			e.expectNone(e.ask("formatting", "main.iso", 0, 0))
		}
	}
	end := 27 + len(typed)
	e.expect(e.diagnostics("main.iso", version), rangeJSON(4, end-4, end), "`nope` is not in scope", `"code":"V`)
	e.replace("main.iso", 100, 4, 27, end, "; idle := 1")
	e.expect(e.diagnostics("main.iso", 100), rangeJSON(4, 29, 33), `"severity":2`)
	e.replace("main.iso", 101, 4, 27, 999, "")
	e.expectNone(e.diagnostics("main.iso", 101))

	// The import is opened with a fault that only a call shows, and closed without saving.
	e.open("mix.iso", strings.Replace(mix, "x * 2", "y * 2", 1))
	e.expect(e.diagnostics("main.iso", 101), rangeJSON(0, 1, 17), "mix.iso:3: variable `y`", e.uri("mix.iso"))
	e.expect(e.diagnostics("mix.iso", 0), rangeJSON(2, 8, 9))
	e.notify("textDocument/didClose", e.place("mix.iso", 0, 0))
	e.expectNone(e.diagnostics("main.iso", 101))
	e.expectNone(e.diagnostics("mix.iso", 0))
	e.quit()
}

// lineAt reads a file from a location to the end of that line.
func (e *editor) lineAt(location json.RawMessage) string {
	var place struct {
		URI   string
		Range struct{ Start struct{ Line, Character int } }
	}
	e.must(json.Unmarshal(location, &place))
	address, err := url.Parse(place.URI)
	e.must(err)
	text, err := os.ReadFile(address.Path)
	e.must(err)
	return strings.Split(string(text), "\n")[place.Range.Start.Line][place.Range.Start.Character:]
}

func TestLSPVeryLargeFile(t *testing.T) {
	e := startEditor(t)
	e.initialize()
	const constants, edits = 100_000, 30
	var text strings.Builder
	text.WriteString("const first = \n")
	for i := range constants {
		fmt.Fprintf(&text, "const c%d = %d + 1\n", i, i)
	}
	e.open("large.iso", text.String())
	for version := 2; version <= edits; version++ {
		e.replace("large.iso", version, 0, 14, 99, fmt.Sprint("nope", version))
	}
	slow := e.request("textDocument/completion", e.place("large.iso", constants, 15))
	var unwanted []string
	for range 10 {
		unwanted = append(unwanted, e.request("textDocument/hover", e.place("large.iso", 1, 7)))
		e.notify("$/cancelRequest", `{"id": `+unwanted[len(unwanted)-1]+`}`)
	}
	e.open("small.iso", "const a = 6 * 7")
	e.expect(e.ask("hover", "small.iso", 0, 6), "untyped 42")
	e.expectNone(e.diagnostics("small.iso", 1))

	if answered := slices.DeleteFunc(unwanted, func(id string) bool { return e.response(id).Error.Code == -32800 }); len(answered) == 10 {
		t.Error("no request was cancelled")
	}
	e.expect(e.response(slow).Result, `"isIncomplete":true`)
	e.expect(e.ask("hover", "large.iso", constants, 8), "untyped 100000")
	e.expect(e.diagnostics("large.iso", edits), rangeJSON(0, 14, 20), "nope30")
	if len(e.unread) > edits/2 {
		t.Errorf("%d of %d stale checks were published", len(e.unread), edits-1)
	}
	e.quit()
}

func TestLSPMalformedMessages(t *testing.T) {
	e := startEditor(t)
	e.expectCode(e.call("textDocument/hover", e.place("a.iso", 0, 0)), -32002)
	e.initialize()
	for body, code := range map[string]int{
		`{"jsonrpc": "2.0", "id": 1, "meth`: -32700, "": -32700, "\xFF": -32700,
		`null`: -32600, `[]`: -32600, `{"id": 1}`: -32600, `{"id": {}, "method": "shutdown"}`: -32600,
	} {
		e.send(body)
		e.expectCode(e.response("null"), code)
	}
	e.expectCode(e.call("initialize", `{}`), -32600)
	e.expectCode(e.call("textDocument/rename", `{}`), -32601)
	e.expectCode(e.call("textDocument/hover", `{"position": 5}`), -32602)
	e.expectCode(e.call("textDocument/hover", e.place("a.iso", 0, 0)), -32602)
	e.notify("$/unknown", `{}`)
	e.notify("$/cancelRequest", `{"id": "none"}`)
	e.notify("textDocument/didOpen", `[]`)
	e.expect(e.await(func(m serverMessage) bool { return m.Method == "window/logMessage" }).Params, "didOpen")
	e.replace("a.iso", 2, 0, 0, 0, "not open")
	e.open("a.iso", "const a = 1")
	e.replace("a.iso", 2, 70, 9, 3, "0")
	e.expect(e.ask("hover", "a.iso", 0, 6), "const a = 10")
	e.expect(e.ask("hover", "a.iso", -1, -1), "const")
	e.expect(e.ask("definition", "a.iso", 1<<31, 1<<31), "null")
	e.quit()
}

func TestLSPExitStatus(t *testing.T) {
	t.Run("exit without a shutdown", func(t *testing.T) {
		e := startEditor(t)
		e.initialize()
		e.notify("exit", "null")
		e.expectEnd(1, "without a shutdown")
	})
	t.Run("the editor goes within a message", func(t *testing.T) {
		e := startEditor(t)
		e.initialize()
		_, err := io.WriteString(e.in, "Content-Length: 999999999999\r\n\r\n{")
		e.must(err)
		e.must(e.in.Close())
		e.expectEnd(1, "without a shutdown")
	})
	t.Run("the editor goes after a shutdown", func(t *testing.T) {
		e := startEditor(t)
		e.initialize()
		e.call("shutdown", "null")
		e.expectCode(e.call("textDocument/hover", e.place("a.iso", 0, 0)), -32600)
		e.must(e.in.Close())
		e.expectEnd(0, "")
	})
	t.Run("no header", func(t *testing.T) {
		e := startEditor(t)
		_, err := io.WriteString(e.in, "{\"id\": 1}\n")
		e.must(err)
		e.expectEnd(1, "Content-Length")
	})
}
