// Package source holds places in input files and the errors that point at them.
package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Pos is a place in a file. Lines and columns count from 1; 0 means unknown.
type Pos struct {
	File string `json:"file,omitempty"`
	Line int32  `json:"line,omitempty"`
	Col  int32  `json:"column,omitempty"`
}

// String gives file:line:column, less the parts that are unknown.
func (p Pos) String() string {
	place := p.File
	for _, number := range []int32{p.Line, p.Col} {
		if number == 0 {
			break
		}
		if place != "" {
			place += ":"
		}
		place += fmt.Sprint(number)
	}
	return place
}

// Code identifies a validation rule, as in V001.
type Code string

// Error is one fault in the input.
type Error struct {
	Pos Pos `json:"position"`
	// Code is empty for a fault that no validation rule covers, such as bad syntax.
	Code Code `json:"code,omitempty"`
	// Message and Fix have no final full stop.
	Message string `json:"message"`
	Fix     string `json:"fix"`
}

func (e *Error) Error() string {
	text := e.Message + ". Fix: " + e.Fix + "."
	if e.Code != "" {
		text = string(e.Code) + ": " + text
	}
	if place := e.Pos.String(); place != "" {
		text = place + ": " + text
	}
	return text
}

// ErrorList is every fault found in one input.
type ErrorList []*Error

// Add records a fault that has no code.
func (l *ErrorList) Add(pos Pos, message, fix string) {
	*l = append(*l, &Error{Pos: pos, Message: message, Fix: fix})
}

func (l ErrorList) Error() string {
	lines := make([]string, len(l))
	for i, fault := range l {
		lines[i] = fault.Error()
	}
	return strings.Join(lines, "\n")
}

// Unwrap lets errors.As find the first *Error.
func (l ErrorList) Unwrap() []error {
	faults := make([]error, len(l))
	for i, fault := range l {
		faults[i] = fault
	}
	return faults
}

// Err gives nil for an empty list, and otherwise the faults in file order without repeats.
func (l ErrorList) Err() error {
	if len(l) == 0 {
		return nil
	}
	sorted := slices.Clone(l)
	slices.SortStableFunc(sorted, func(a, b *Error) int {
		return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), cmp.Compare(a.Pos.Line, b.Pos.Line), cmp.Compare(a.Pos.Col, b.Pos.Col))
	})
	seen := map[Error]bool{}
	return slices.DeleteFunc(sorted, func(fault *Error) bool {
		repeat := seen[*fault]
		seen[*fault] = true
		return repeat
	})
}
