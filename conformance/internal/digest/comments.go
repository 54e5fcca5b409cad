package digest

import (
	"bytes"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// slashLanguages holds the extensions of languages that have the comments of C.
var slashLanguages = []string{".c", ".h", ".cpp", ".cu", ".cl", ".metal", ".hlsl", ".comp", ".wgsl", ".ptx", ".js", ".mjs"}

// WithoutComments gives a file as it is digested. It keeps whatever might not be a comment, and
// the whole of a file in a language that it does not know: a kept comment only costs a renewal,
// while dropped code would let a certificate speak for what never ran.
func WithoutComments(extension string, content []byte) []byte {
	switch {
	case extension == ".go":
		return goTokens(content)
	case slices.Contains(slashLanguages, extension):
		return withoutSlashComments(content)
	}
	return content
}

// goTokens gives a Go file's tokens, and the comments that are directives.
func goTokens(content []byte) (kept []byte) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(content)), content, nil, scanner.ScanComments)
	for {
		_, kind, text := s.Scan()
		switch {
		case kind == token.EOF && s.ErrorCount > 0:
			return content
		case kind == token.EOF:
			return kept
		case kind == token.COMMENT && !strings.HasPrefix(text, "//go:"):
			continue
		case kind == token.SEMICOLON || text == "":
			text = kind.String()
		}
		kept = append(kept, text...)
		kept = append(kept, 0)
	}
}

// withoutSlashComments drops blank lines, block comments that start a line, and line comments.
func withoutSlashComments(content []byte) (kept []byte) {
	// After a line that is continued, or that leaves a comment open, a line is not what it seems.
	continued, inComment := false, false
	for len(content) > 0 {
		if !continued && !inComment {
			content = afterLeadingComment(content)
		}
		var line []byte
		line, content, _ = bytes.Cut(content, []byte("\n"))
		line = bytes.TrimSuffix(line, []byte("\r"))
		if opensLongString(line) {
			return slices.Concat(kept, line, []byte("\n"), bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")))
		}
		plain := !continued && !inComment
		if plain {
			line = beforeLineComment(line)
		}
		if len(line) > 0 || !plain {
			kept = append(kept, line...)
			kept = append(kept, '\n')
		}
		continued = bytes.HasSuffix(line, []byte(`\`))
		opened, closed := bytes.LastIndex(line, []byte("/*")), bytes.LastIndex(line, []byte("*/"))
		if opened >= 0 || closed >= 0 {
			inComment = opened > closed
		}
	}
	return kept
}

// opensLongString reports whether a string may go on past this line, as in JavaScript and C++.
func opensLongString(line []byte) bool {
	code := beforeLineComment(line)
	return bytes.Count(code, []byte("`"))%2 == 1 || bytes.Contains(code, []byte(`R"`))
}

// afterLeadingComment skips a block comment at the start. One that holds another stays, since only
// some languages nest them.
func afterLeadingComment(content []byte) []byte {
	inside, starts := bytes.CutPrefix(bytes.TrimLeft(content, " \t"), []byte("/*"))
	if !starts {
		return content
	}
	comment, rest, ends := bytes.Cut(inside, []byte("*/"))
	if !ends || bytes.Contains(comment, []byte("/*")) {
		return content
	}
	return rest
}

// beforeLineComment cuts a line at //, unless that may stand in a string, a pattern or a block
// comment, or the comment swallows the next line.
func beforeLineComment(line []byte) []byte {
	line = bytes.TrimRight(line, " \t")
	code, comment, found := bytes.Cut(line, []byte("//"))
	unsure := bytes.ContainsAny(code, "\"'`\\") || bytes.Contains(code, []byte("/*")) || bytes.Contains(comment, []byte("*/")) || bytes.HasSuffix(comment, []byte(`\`))
	if !found || unsure {
		return line
	}
	return bytes.TrimRight(code, " \t")
}
