package oracle

import (
	"fmt"
	"strings"
)

// code is one piece of a program in both languages.
type code struct{ iso, golang string }

// word is text that both languages spell alike.
func word(text string) code { return code{text, text} }

func number(n int) code { return word(fmt.Sprint(n)) }

// both fills a format that the languages share.
func both(format string, parts ...code) code { return differ(format, format, parts...) }

// differ fills a format for each language. One that leaves out a part must number its verbs.
func differ(isoFormat, goFormat string, parts ...code) code {
	isoParts, goParts := make([]any, len(parts)), make([]any, len(parts))
	for i, part := range parts {
		isoParts[i], goParts[i] = part.iso, part.golang
	}
	return code{fmt.Sprintf(isoFormat, isoParts...), fmt.Sprintf(goFormat, goParts...)}
}

func join(separator string, parts []code) code {
	isoParts, goParts := make([]string, len(parts)), make([]string, len(parts))
	for i, part := range parts {
		isoParts[i], goParts[i] = part.iso, part.golang
	}
	return code{strings.Join(isoParts, separator), strings.Join(goParts, separator)}
}

func list(parts []code) code { return join(", ", parts) }

func lines(parts ...code) code { return join("\n", parts) }

// read is a use of what a call could change. Go orders only calls, so there it is one.
func read(place code) code { return differ("%s", "read(&%s)", place) }

// used keeps Go from refusing a variable that nothing reads.
func used(name string) code { return code{golang: "_ = " + name} }
