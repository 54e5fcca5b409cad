// Package testrun runs the test blocks of .iso files on the reference, and reports as go test does.
package testrun

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text"
	"github.com/isobyte/isobyte/reference"
)

// Runner takes one call of Start, then File or Broken for each file, and then Finish.
type Runner struct {
	Out io.Writer
	// Match picks the tests by name.
	Match                *regexp.Regexp
	Verbose, CheckBounds bool
	// Explain words the error of a failed test, in whole lines.
	Explain func(error) string

	// named holds the identity of each file that gets a report of its own.
	named map[string]bool
	// taken holds the place of each test that some file has had, with the file's identity.
	taken    map[ir.Pos]bool
	failed   bool
	writeErr error
}

// Start says which files will come, so that the tests of one are not reported under its importer.
func (r *Runner) Start(paths []string) {
	r.named, r.taken = map[string]bool{}, map[ir.Pos]bool{}
	for _, path := range paths {
		r.named[identity(path)] = true
	}
}

// Broken reports a file that cannot be read, or has faults.
func (r *Runner) Broken(path string) {
	r.failed = true
	r.printf("FAIL\t%s [build failed]\n", source.Printable(path))
}

// File runs and reports the tests that a file has or imports. It stops when ctx ends.
func (r *Runner) File(ctx context.Context, path string, tests []text.Test) {
	tests = r.take(path, tests)
	start, ran, passed := time.Now(), false, true
	for _, test := range tests {
		if r.Match.MatchString(test.Name) && ctx.Err() == nil {
			ran = true
			passed = r.run(ctx, test) && passed
		}
	}
	shown, seconds := source.Printable(path), time.Since(start).Seconds()
	switch {
	case !passed || ctx.Err() != nil:
		r.failed = true
		r.printf("FAIL\nFAIL\t%s\t%.3fs\n", shown, seconds)
	case len(tests) == 0:
		r.printf("?   \t%s\t[no tests]\n", shown)
	case !ran:
		r.printf("ok  \t%s\t%.3fs [no tests to run]\n", shown, seconds)
	case r.Verbose:
		r.printf("PASS\nok  \t%s\t%.3fs\n", shown, seconds)
	default:
		r.printf("ok  \t%s\t%.3fs\n", shown, seconds)
	}
}

// take leaves out the tests that are another file's to report.
func (r *Runner) take(path string, tests []text.Test) (own []text.Test) {
	reporter := identity(path)
	for _, test := range tests {
		place := test.At
		place.File = identity(place.File)
		if !r.taken[place] && (place.File == reporter || !r.named[place.File]) {
			r.taken[place], own = true, append(own, test)
		}
	}
	return own
}

func (r *Runner) run(ctx context.Context, test text.Test) (passed bool) {
	name, start := source.Printable(test.Name), time.Now()
	var kept lastLines
	options := reference.Options{DetectRaces: true, CheckBounds: r.CheckBounds, Print: &kept}
	if r.Verbose {
		r.printf("=== RUN   %s\n", name)
		options.Print = liveLines{r}
	}
	err := reference.Run(ctx, test.Program, [3]uint32{1, 1, 1}, nil, options)
	seconds := time.Since(start).Seconds()
	if err == nil {
		if r.Verbose {
			r.printf("--- PASS: %s (%.2fs)\n", name, seconds)
		}
		return true
	}
	if ctx.Err() != nil {
		err = fmt.Errorf("%s: the test was still running", test.At)
	}
	verdict, details := fmt.Sprintf("--- FAIL: %s (%.2fs)\n", name, seconds), indented(kept.String()+r.Explain(err))
	if r.Verbose {
		r.printf("%s%s", details, verdict)
	} else {
		r.printf("%s%s", verdict, details)
	}
	return false
}

// Finish ends the report. The error is for one that could not be written.
func (r *Runner) Finish() (passed bool, err error) {
	if r.failed {
		r.printf("FAIL\n")
	}
	return !r.failed, r.writeErr
}

func (r *Runner) printf(format string, args ...any) {
	if _, err := fmt.Fprintf(r.Out, format, args...); err != nil && r.writeErr == nil {
		r.writeErr = fmt.Errorf("cannot write the result: %w", err)
	}
}

func indented(lines string) string {
	var text strings.Builder
	for line := range strings.Lines(lines) {
		text.WriteString("    " + line)
	}
	return text.String()
}
