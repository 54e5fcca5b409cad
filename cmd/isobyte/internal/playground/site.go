// Package playground gathers the files of the playground's page, and serves them.
//
// The page itself is in web/static. It runs the command in compiler/, a thin layer over package session.
package playground

import (
	"bytes"
	"context"
	"embed"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/isobyte/isobyte/cmd/isobyte/internal/bindings"
)

//go:embed web/static/*.html web/static/*.css web/static/*.js web/static/*.txt
var page embed.FS

// hostFiles run lowered code, as they do in what `bind --lang js` writes.
var hostFiles = []string{"js/runtime.mjs", "js/webgpu.mjs", "js/wasm.mjs", "js/exam.mjs"}

// Site holds each file by its name. It has no folders.
type Site map[string][]byte

// Build gathers all the files. It tells progress of a step that takes long.
func Build(ctx context.Context, progress io.Writer) (Site, error) {
	site, err := compilerFiles(ctx, progress)
	if err != nil {
		return nil, err
	}
	exam, err := bindings.Exam()
	if err != nil {
		return nil, err
	}
	site["exam.txt"] = []byte(exam)
	if err := site.add(bindings.Files, hostFiles); err != nil {
		return nil, err
	}
	own, err := fs.Glob(page, "web/static/*")
	if err != nil {
		return nil, err
	}
	return site, site.add(page, own)
}

func (s Site) add(from fs.FS, paths []string) (err error) {
	for _, name := range paths {
		if s[path.Base(name)], err = fs.ReadFile(from, name); err != nil {
			return err
		}
	}
	return nil
}

// contentTypes does not come from the system, whose table may call a script plain text.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".txt": "text/plain; charset=utf-8",
	".js": "text/javascript; charset=utf-8", ".mjs": "text/javascript; charset=utf-8", ".wasm": "application/wasm",
}

func (s Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" {
		name = "index.html"
	}
	data, found := s[name]
	// Any other name may be that of a web site, which has made it lead to this machine.
	switch host := (&url.URL{Host: r.Host}).Hostname(); {
	case host != "127.0.0.1" && host != "localhost":
		http.Error(w, "The playground answers only to 127.0.0.1 and localhost.", http.StatusForbidden)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "The playground only gives files.", http.StatusMethodNotAllowed)
	case !found:
		http.NotFound(w, r)
	default:
		w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Content-Security-Policy", "frame-ancestors 'none'")
		w.Header().Set("Cache-Control", "no-cache")
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
	}
}
