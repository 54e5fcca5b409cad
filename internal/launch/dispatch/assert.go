package dispatch

import (
	"fmt"

	"github.com/isobyte/isobyte/internal/base/source"
)

// AssertError reports the first assert that failed.
type AssertError struct {
	Pos        source.Pos
	Invocation [3]uint32
	// Message is empty when the assert has none.
	Message string
}

func (e *AssertError) Error() string {
	text := fmt.Sprintf("assert failed in invocation %d,%d,%d", e.Invocation[0], e.Invocation[1], e.Invocation[2])
	if e.Message != "" {
		text += ": " + e.Message
	}
	return Placed(e.Pos, text)
}

// Placed starts a line with a place, if there is one.
func Placed(pos source.Pos, line string) string {
	if pos.Line == 0 {
		return line
	}
	return source.Printable(pos.String()) + ": " + line
}
