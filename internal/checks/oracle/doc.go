// Package oracle checks the text form against the Go compiler.
//
// The reference and every target share one front end, so comparing them cannot show its faults.
// This package writes a random program twice, as .iso text and as Go, and its test compares what
// the reference makes of the one with what the Go compiler makes of the other. The two are the same
// text wherever the languages agree, so Go alone decides precedence, scopes, constants and copies.
// The generator never works out a value.
//
// New sugar joins as a row: of scalars or composites in types.go, of buffers, of expressionRules, of
// statementRules, or of operators. What Go lacks gets a plain function in testdata/prelude.go.
package oracle
