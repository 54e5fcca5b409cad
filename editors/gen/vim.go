package main

import (
	"fmt"
	"strings"

	"github.com/isobyte/isobyte/internal/editor"
)

// vimSyntax gives the rules for Vim and Neovim.
func vimSyntax(words editor.Vocabulary) []byte {
	text := fmt.Appendf(nil, "\" %s\n\nif exists('b:current_syntax')\n  finish\nendif\nlet b:current_syntax = 'isobyte'\n", notice)
	add := func(group, kind, definition string) {
		text = fmt.Appendf(text, "\nsyntax %s isobyte%s %s\nhighlight default link isobyte%[2]s %[2]s\n", kind, group, definition)
	}
	oneOf := func(words []string) string { return `<%(` + strings.Join(words, "|") + `)>` }
	add("Keyword", "keyword", strings.Join(without(words.Reserved, words.IDs, words.Truths), " "))
	add("Special", "keyword", strings.Join(words.IDs, " "))
	add("Boolean", "keyword", strings.Join(words.Truths, " "))
	add("Type", "keyword", strings.Join(words.Types, " "))
	add("Function", "match", `/\v`+oneOf(words.Calls)+`\ze\(/`)
	add("StorageClass", "match", `/\v^`+oneOf(words.Declarations)+`/`)
	add("Statement", "match", `/\v^\s+\zs`+oneOf(without(words.Statements, words.Reserved))+`\ze%(:$| [^-+*\/%&|^<>:=]| -\w)/`)
	add("Operator", "match", `/\v%([[:alnum:]_)\]] )@2<=`+oneOf(without(words.Inner, words.Reserved))+`\ze%(\(| [[:alnum:]_({])/`)
	add("Number", "match", `/\v<\d\w*%(\.\d\w*)?%([eEpP]@1<=[-+]\d+)?/`)
	add("Character", "match", `/\v'%([^'\\]|\\.)+'/`)
	add("String", "region", `start=/"/ skip=/\\./ end=/"/ oneline`)
	add("String", "region", "start=/`/ end=/`/")
	add("Comment", "match", `+//.*+`)
	add("Comment", "region", `start=+/\*+ end=+\*/+`)
	return text
}
