package irjson

import (
	"bytes"
	"fmt"
	"iter"
	"unicode/utf8"

	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/ir"
)

// scanner reads JSON's syntax from UTF-8 text. After a fault that it cannot read past, it acts as
// if the text had ended, and reports nothing more.
type scanner struct {
	cursor
	text    []byte
	faults  ir.ErrorList
	stopped bool
	// depth counts the open objects and lists, and bodies those that are lists of statements.
	depth, bodies int
}

type cursor struct {
	offset int
	// known is the position of the byte at knownOffset.
	known       ir.Pos
	knownOffset int
}

// peek skips white space and gives the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for ; s.offset < len(s.text); s.offset++ {
		if b := s.text[s.offset]; b != ' ' && b != '\n' && b != '\t' && b != '\r' {
			return b
		}
	}
	return 0
}

// pos gives the position of the next token.
func (s *scanner) pos() ir.Pos {
	s.peek()
	passed := s.text[s.knownOffset:s.offset]
	if last := bytes.LastIndexByte(passed, '\n'); last >= 0 {
		s.known.Line += int32(bytes.Count(passed, []byte{'\n'}))
		s.known.Col, passed = 1, passed[last+1:]
	}
	s.known.Col += int32(utf8.RuneCount(passed))
	s.knownOffset = s.offset
	return s.known
}

func (s *scanner) fault(at ir.Pos, message, fix string) {
	if s.stopped {
		return
	}
	if s.faults.Add(at, message, fix); len(s.faults) == limit.Faults {
		s.stop(&ir.Error{Pos: at, Message: fmt.Sprintf("stopped after %d errors", limit.Faults), Fix: "mend them and try again"})
	}
}

func (s *scanner) stop(fault *ir.Error) {
	if !s.stopped {
		s.faults = append(s.faults, fault)
	}
	s.stopped, s.offset, s.knownOffset = true, len(s.text), len(s.text)
}

func (s *scanner) syntax(expected string) {
	at, found := s.pos(), "the end of the file"
	if letter, size := utf8.DecodeRune(s.text[s.offset:]); size > 0 {
		found = source.Quote(string(letter))
	}
	s.stop(&ir.Error{Pos: at, Message: fmt.Sprintf("expected %s, found %s", expected, found), Fix: "write plain JSON, with no comments or trailing commas"})
}

func (s *scanner) take(b byte) bool {
	found := s.peek() == b
	if found {
		s.offset++
	}
	return found
}

func (s *scanner) keyword(word string) bool {
	found := s.peek() == word[0] && bytes.HasPrefix(s.text[s.offset:], []byte(word))
	if found {
		s.offset += len(word)
	}
	return found
}

func (s *scanner) end() {
	if s.peek(); s.offset < len(s.text) {
		s.syntax("the end of the file")
	}
}

// open enters the object or list that is next, and reports whether it has an entry.
func (s *scanner) open(closer byte) bool {
	if s.depth++; s.depth > maxDepth {
		s.stop(tooDeep(s.pos(), s.bodies))
		return false
	}
	s.offset++
	return !s.close(closer)
}

func (s *scanner) close(closer byte) bool {
	closed := s.take(closer)
	if closed {
		s.depth--
	}
	return closed
}

// more follows an entry, and reports whether there is another.
func (s *scanner) more(closer byte) bool {
	if s.take(',') {
		return true
	}
	if !s.close(closer) && !s.stopped {
		s.syntax("`,` or `" + string(closer) + "`")
	}
	return false
}

// keys yields each key of the object that is next. The loop's body reads the value.
func (s *scanner) keys() iter.Seq2[ir.Pos, string] {
	return func(yield func(ir.Pos, string) bool) {
		for more := s.open('}'); more; more = s.more('}') {
			at, key := s.pos(), s.string()
			if s.colon(); s.stopped || !yield(at, key) {
				return
			}
		}
	}
}

func (s *scanner) colon() {
	if !s.take(':') {
		s.syntax("`:`")
	}
}

// skip passes over any value, checks its syntax, and gives its text.
func (s *scanner) skip() []byte {
	first := s.peek()
	start := s.offset
	switch {
	case first == '{':
		for more := s.open('}'); more; more = s.more('}') {
			s.quoted()
			s.colon()
			s.skip()
		}
	case first == '[':
		for more := s.open(']'); more; more = s.more(']') {
			s.skip()
		}
	case first == '"':
		s.quoted()
	case startsNumber(first):
		s.number()
	case !s.keyword("true") && !s.keyword("false") && !s.keyword("null"):
		s.syntax("a value")
	}
	return s.text[start:s.offset]
}
