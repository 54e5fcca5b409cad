package testrun

import (
	"fmt"
	"strings"
)

// liveLines shows a test's prints as they come.
type liveLines struct{ runner *Runner }

func (l liveLines) Write(line []byte) (int, error) {
	l.runner.printf("%s", indented(string(line)))
	return len(line), l.runner.writeErr
}

// keptLines bounds what is held of a test's prints, since it may print without end.
const keptLines = 1000

// lastLines holds a test's prints until it is known to have failed.
type lastLines struct {
	lines   []string
	dropped int
}

func (l *lastLines) Write(line []byte) (int, error) {
	if len(l.lines) == keptLines {
		l.lines, l.dropped = l.lines[1:], l.dropped+1
	}
	l.lines = append(l.lines, string(line))
	return len(line), nil
}

func (l *lastLines) String() string {
	text := strings.Join(l.lines, "")
	if l.dropped > 0 {
		return fmt.Sprintf("(-v shows the %d prints before these)\n%s", l.dropped, text)
	}
	return text
}
