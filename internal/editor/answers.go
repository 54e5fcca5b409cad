package editor

import "github.com/isobyte/isobyte/internal/base/source"

// Problem is a fault or a warning.
type Problem struct {
	Location
	Warning bool
	// Code is that of the validation rule, if one covers the problem.
	Code         source.Code
	Message, Fix string
	// Cause is set at an import, and is the first fault in the files that it brings.
	Cause *Location
}

// Report is the outcome of a check.
type Report struct {
	// Problems may be in imported files too, since a proc shows its faults only where it is called.
	Problems []Problem
	// Imports lists the other paths on which the outcome rests, those of missing files included.
	Imports []string
}

// Description is what an editor shows of a name.
type Description struct {
	// Signature is code, and Comment is plain text.
	Signature, Comment string
}

// Suggestion is one way to go on.
type Suggestion struct {
	Text string
	Kind Kind
	Description
}

// Completion lists what could stand at a position, the nearest declaration first. The editor narrows
// the list by what has been typed.
type Completion struct {
	// Replaces is what has been typed of the name.
	Replaces    Range
	Suggestions []Suggestion
	// Partial says that there were too many, so that the editor should ask again as more is typed.
	Partial bool
}

// Kind says what a name stands for.
type Kind string

// The kinds of name.
const (
	Variable Kind = "variable"
	Constant Kind = "constant"
	Buffer   Kind = "buffer"
	// Field is also a lane or an axis.
	Field Kind = "field"
	// Function is a func, a proc, a kernel, a pipeline or a built-in call.
	Function Kind = "function"
	Type     Kind = "type"
	// File is an imported file, or a group of the spec's ops.
	File   Kind = "file"
	Folder Kind = "folder"
	// Word belongs to the grammar.
	Word Kind = "word"
)

// Vocabulary is the language's own words, for highlighting.
type Vocabulary struct {
	// Reserved words are never names. The others are, wherever the grammar does not expect them.
	Reserved []string
	// Declarations and Statements start those, and Inner words stand further on in one.
	Declarations, Statements, Inner []string
	IDs, Truths, Types, Calls       []string
	// Operators has the longer signs before those that they start with.
	Operators []string
}
