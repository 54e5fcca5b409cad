// Package emitted holds the tests that read the targets' output, in place of running it.
//
// testdata has a few small programs and, in a folder for each, every target's code for review.
// After a change to a table or a pass, rewrite those with
//
//	go test ./internal/checks/emitted -update
package emitted
