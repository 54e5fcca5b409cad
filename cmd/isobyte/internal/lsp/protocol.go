package lsp

import "github.com/isobyte/isobyte/internal/editor"

// The parts of the Language Server Protocol, version 3.17, that this server uses.

// The protocol's own error codes.
const (
	codeNotInitialized = -32002
	codeCancelled      = -32800
	codeFailed         = -32803
)

const (
	incrementalSync = 2
	severityError   = 1
	severityWarning = 2
)

var completionKinds = map[editor.Kind]int{
	editor.Function: 3, editor.Field: 5, editor.Variable: 6, editor.Buffer: 6, editor.File: 9,
	editor.Word: 14, editor.Folder: 19, editor.Constant: 21, editor.Type: 22,
}

type position struct {
	Line   int `json:"line"`
	Column int `json:"character"`
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

func spanOf(r editor.Range) span { return span{position(r.Start), position(r.End)} }

type location struct {
	URI   string `json:"uri"`
	Range span   `json:"range"`
}

type textEdit struct {
	Range   span   `json:"range"`
	NewText string `json:"newText"`
}

type initializeParams struct {
	Capabilities struct {
		Workspace struct {
			DidChangeWatchedFiles struct{ DynamicRegistration bool }
		}
		TextDocument struct {
			Hover struct{ ContentFormat []string }
		}
	}
}

type initializeResult struct {
	Capabilities capabilities `json:"capabilities"`
	ServerInfo   serverInfo   `json:"serverInfo"`
}

type serverInfo struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

type capabilities struct {
	Sync       syncOptions       `json:"textDocumentSync"`
	Hover      bool              `json:"hoverProvider"`
	Definition bool              `json:"definitionProvider"`
	Formatting bool              `json:"documentFormattingProvider"`
	Completion completionOptions `json:"completionProvider"`
}

type syncOptions struct {
	OpenClose bool `json:"openClose"`
	Change    int  `json:"change"`
}

type completionOptions struct {
	TriggerCharacters []string `json:"triggerCharacters"`
}

// watchAll asks the editor to report changes to .iso files on the disk.
const watchAll = `{"registrations": [{"id": "watch", "method": "workspace/didChangeWatchedFiles",
	"registerOptions": {"watchers": [{"globPattern": "**/*.iso"}]}}]}`

type watchedParams struct{ Changes []struct{ URI string } }

// documentParams serves each method that is about one document, which fills in what it has.
type documentParams struct {
	TextDocument struct {
		URI, Text string
		Version   int
	}
	Position       position
	ContentChanges []struct {
		// Range is nil where Text is the whole document.
		Range *span
		Text  string
	}
}

type publishParams struct {
	URI         string       `json:"uri"`
	Version     *int         `json:"version,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

type diagnostic struct {
	Range    span      `json:"range"`
	Severity int       `json:"severity"`
	Code     string    `json:"code,omitempty"`
	Source   string    `json:"source"`
	Message  string    `json:"message"`
	Related  []related `json:"relatedInformation,omitempty"`
}

type related struct {
	Location location `json:"location"`
	Message  string   `json:"message"`
}

type logParams struct {
	Type    int    `json:"type"`
	Message string `json:"message"`
}

type markup struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
}

type hover struct {
	Contents markup `json:"contents"`
	Range    span   `json:"range"`
}

type completionList struct {
	IsIncomplete bool             `json:"isIncomplete"`
	Items        []completionItem `json:"items"`
}

type completionItem struct {
	Label         string   `json:"label"`
	Kind          int      `json:"kind"`
	Detail        string   `json:"detail,omitempty"`
	Documentation string   `json:"documentation,omitempty"`
	SortText      string   `json:"sortText"`
	TextEdit      textEdit `json:"textEdit"`
}
