package lsp

import (
	"net/url"
	"path"
	"runtime"
	"strings"
)

func pathOf(uri string) string { return pathOn(runtime.GOOS, uri) }

func fileURI(file string) string { return uriOn(runtime.GOOS, file) }

// pathOn gives the one clean path for all spellings of a file's URI. Any other URI, such as that of a
// document which was never saved, is its own path.
func pathOn(system, uri string) string {
	u, err := url.Parse(uri)
	if err != nil || u.Scheme != "file" || u.Path == "" {
		return uri
	}
	file := path.Clean(u.Path)
	switch {
	case u.Host != "" && u.Host != "localhost" && system != "windows":
		return uri
	case system != "windows":
		return file
	case u.Host != "" && u.Host != "localhost":
		file = "//" + u.Host + file
	case len(file) > 2 && file[2] == ':':
		// Editors differ on the case of the drive's letter.
		file = strings.ToUpper(file[1:2]) + file[2:]
	}
	return strings.ReplaceAll(file, "/", `\`)
}

func uriOn(system, file string) string {
	u := url.URL{Scheme: "file", Path: file}
	if system == "windows" {
		u.Path = strings.ReplaceAll(file, `\`, "/")
		if shared, isShared := strings.CutPrefix(u.Path, "//"); isShared {
			u.Host, u.Path, _ = strings.Cut(shared, "/")
		}
		u.Path = "/" + u.Path
	}
	return u.String()
}
