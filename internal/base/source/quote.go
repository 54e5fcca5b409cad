package source

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Quote shows a user's name in a message: between backquotes, on one line, and cut when long.
func Quote(name string) string {
	const longest = 80
	if len(name) > longest {
		end := longest
		for end > longest-utf8.UTFMax && !utf8.RuneStart(name[end]) {
			end--
		}
		name = name[:end] + "..."
	}
	return "`" + Printable(name) + "`"
}

// Printable escapes what could break a line or steer a terminal.
func Printable(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsGraphic(r) }) {
		return text
	}
	quoted := strconv.QuoteToGraphic(text)
	return quoted[1 : len(quoted)-1]
}

// Inert escapes each character that could steer a terminal, and keeps lines and tabs.
func Inert(text string) string {
	var inert strings.Builder
	for text != "" {
		end := strings.IndexAny(text, "\n\t")
		if end < 0 {
			return inert.String() + Printable(text)
		}
		inert.WriteString(Printable(text[:end]) + text[end:end+1])
		text = text[end+1:]
	}
	return inert.String()
}
