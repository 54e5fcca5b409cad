//go:build js

// Command compiler is the playground's WebAssembly module. It gives its worker the object `isobyte`,
// whose functions web/static/compiler.js calls.
package main

import (
	"encoding/json"
	"syscall/js"

	"github.com/isobyte/isobyte/cmd/isobyte/internal/playground/session"
	"github.com/isobyte/isobyte/internal/editor"
)

// question holds the arguments of any function. Each reads those that it needs.
type question struct {
	session.Program
	Target string
	At     editor.Position
	Buffer int
}

var isobyte = js.Global().Get("Object").New()

// export adds a function. It takes a question as JSON, and then one value that JSON cannot hold.
func export[T any](name string, answer func(q question, extra js.Value) (T, error)) {
	isobyte.Set(name, js.FuncOf(func(_ js.Value, args []js.Value) any {
		var q question
		var reply struct {
			Value T
			Error string
		}
		err := json.Unmarshal([]byte(args[0].String()), &q)
		if err == nil {
			reply.Value, err = answer(q, args[1])
		}
		reply.Error = q.Explain(err)
		text, err := json.Marshal(reply)
		if err != nil {
			panic(err)
		}
		return string(text)
	}))
}

// printer passes each line to a JavaScript function.
type printer struct{ take js.Value }

func (p printer) Write(line []byte) (int, error) {
	p.take.Invoke(string(line))
	return len(line), nil
}

func main() {
	export("catalog", func(question, js.Value) (session.Catalog, error) { return session.NewCatalog() })
	export("problems", func(q question, _ js.Value) ([]editor.Problem, error) { return q.Problems() })
	export("complete", func(q question, _ js.Value) (editor.Completion, error) { return q.Complete(q.At), nil })
	export("hover", func(q question, _ js.Value) (*editor.Description, error) { return q.Hover(q.At), nil })
	export("listing", func(q question, _ js.Value) (string, error) { return q.Listing(q.Target) })

	// The rest are about the run that was prepared last.
	var run *session.Run
	export("prepare", func(q question, _ js.Value) (_ *session.Run, err error) {
		run, err = q.Prepare()
		return run, err
	})
	export("lower", func(q question, _ js.Value) (session.Code, error) { return run.Lower(q.Target) })
	export("reference", func(_ question, take js.Value) (*struct{}, error) { return nil, run.OnReference(printer{take}) })
	export("size", func(q question, _ js.Value) (int, error) { return len(run.Buffers[q.Buffer].Bytes), nil })
	export("read", func(q question, into js.Value) (int, error) {
		return js.CopyBytesToJS(into, run.Buffers[q.Buffer].Bytes), nil
	})
	export("summarize", func(q question, from js.Value) (session.Summary, error) {
		data := make([]byte, from.Length())
		js.CopyBytesToGo(data, from)
		return run.Summarize(q.Buffer, data), nil
	})
	js.Global().Set("isobyte", isobyte)
	select {}
}
