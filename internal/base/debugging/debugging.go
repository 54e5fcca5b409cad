// Package debugging holds the mark of an assert or a print. The generated Block refers to it, and
// package ir documents it.
package debugging

// Debug makes a Block an assert or a print.
type Debug struct {
	// Assert says that the Block's first Let is a condition, and the line is the message for when
	// that is false. Otherwise the line is always printed.
	Assert bool
	// Text is what stands before each value of the line, and after the last. So it has one string
	// more than there are values. No spaces are added.
	Text []string
}
