package read

import (
	"regexp"

	"github.com/isobyte/isobyte/internal/evidence/prove/term"
)

var conditionalDirective = regexp.MustCompile(`^#\s*(if|ifdef|ifndef|elif|else|endif)\b`)

// conditional gives the word of the conditional directive that comes next, or "".
func (f *frame) conditional() string {
	if parts := conditionalDirective.FindStringSubmatch(f.peek()); parts != nil {
		return parts[1]
	}
	return ""
}

// blockItem reads a statement, or an #if around whole statements.
func (f *frame) blockItem() {
	switch f.conditional() {
	case "if", "ifdef", "ifndef":
		f.eitherArm()
		if f.conditional() != "endif" {
			f.unexpected()
		}
		f.next()
	default:
		f.statement()
	}
}

// eitherArm reads from an #if or #elif up to its #endif. The host's compiler picks the arm, so the
// condition is an unknown and every arm must be right.
func (f *frame) eitherArm() {
	defer f.descend()()
	f.next()
	f.fork(f.unknown("arm", term.Truth), f.arm, func() {
		switch f.conditional() {
		case "elif":
			f.eitherArm()
		case "else":
			f.next()
			f.arm()
		}
	})
}

func (f *frame) arm() {
	f.scoped(func() {
		for f.conditional() != "elif" && f.conditional() != "else" && f.conditional() != "endif" {
			f.blockItem()
		}
		if len(f.scopes[len(f.scopes)-1]) > 0 && f.live != term.False {
			refuse("no model of a variable that outlives its arm of the preprocessor")
		}
	})
}
