package lsp

import (
	"context"
	"maps"
	"slices"

	"github.com/isobyte/isobyte/internal/editor"
)

// check is one in progress. A document has at most one, however fast it is edited.
type check struct {
	// cancel marks the check as stale.
	cancel context.CancelFunc
	// changed holds the files that have changed since it started. Only its end shows whether it imports them.
	changed map[string]bool
}

// recheck starts a check, or has the one in progress dropped and another follow it.
func (s *server) recheck(ctx context.Context, d *document) {
	if d.running != nil {
		d.running.cancel()
		return
	}
	fresh, cancel := context.WithCancel(ctx)
	d.running = &check{cancel: cancel, changed: map[string]bool{}}
	workspace, text := s.workspace(), d.Document
	go func() {
		defer cancel()
		report, err := checked(fresh, workspace, text)
		s.mutex.Lock()
		defer s.mutex.Unlock()
		changed := d.running.changed
		d.running = nil
		switch {
		case s.documents[text.Path()] != d, s.phase != serving, ctx.Err() != nil:
		case fresh.Err() != nil, slices.ContainsFunc(report.Imports, func(path string) bool { return changed[path] }):
			s.recheck(ctx, d)
		case err != nil:
			s.log(ctx, err)
		default:
			s.replaceReport(ctx, d, report)
		}
	}()
}

func checked(ctx context.Context, workspace editor.Workspace, text *editor.Document) (_ editor.Report, err error) {
	if isLibraryCopy(text.Path()) {
		return editor.Report{}, nil
	}
	defer survive(&err)
	return text.Check(ctx, workspace)
}

// replaceReport publishes the problems of each other file that the old or the new report has any in, and
// then the document's own.
func (s *server) replaceReport(ctx context.Context, d *document, report editor.Report) {
	others := map[string]bool{}
	for _, problem := range slices.Concat(d.report.Problems, report.Problems) {
		others[problem.Path] = true
	}
	delete(others, d.Path())
	d.report = report
	for _, path := range slices.Sorted(maps.Keys(others)) {
		s.publish(ctx, path, nil)
	}
	s.publish(ctx, d.Path(), &d.version)
}

// publish sends what the checks of all open documents have found in one file.
func (s *server) publish(ctx context.Context, path string, version *int) {
	params, seen := publishParams{URI: s.uriOf(path), Version: version, Diagnostics: []diagnostic{}}, map[editor.Problem]bool{}
	for _, root := range slices.Sorted(maps.Keys(s.documents)) {
		for _, problem := range s.documents[root].report.Problems {
			key := problem
			if key.Cause = nil; problem.Path == path && !seen[key] {
				seen[key] = true
				params.Diagnostics = append(params.Diagnostics, s.diagnostic(problem))
			}
		}
	}
	s.sent(s.conn.Notify(ctx, "textDocument/publishDiagnostics", params))
}

func (s *server) diagnostic(problem editor.Problem) diagnostic {
	d := diagnostic{Range: spanOf(problem.Range), Severity: severityError, Code: string(problem.Code), Source: "isobyte",
		Message: problem.Message + ".\nFix: " + problem.Fix + "."}
	if problem.Warning {
		d.Severity = severityWarning
	}
	if cause := problem.Cause; cause != nil {
		d.Related = []related{{Location: location{s.uriOf(cause.Path), spanOf(cause.Range)}, Message: "the fault is here"}}
	}
	return d
}
