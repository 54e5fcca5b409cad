package conformance_test

import (
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/isobyte/isobyte/certificates"
	"github.com/isobyte/isobyte/conformance"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/lower"
)

// lenient is a target whose only setup accepts any code, so that the whole suite passes at once.
type lenient struct {
	lower.Target
	table lower.Table
}

func (l *lenient) Table() *lower.Table { return &l.table }

func TestARunGivesACertificateThatIsFresh(t *testing.T) {
	skip.UnlessThorough(t)
	target := &lenient{Target: targets.Find("glsl"), table: *targets.Find("glsl").Table()}
	target.table.Execution.Run = lower.Setup{Name: "lenient", Runner: lower.NoRunner, Build: lower.Command{"go", "version"}}
	report, err := conformance.Run(t.Context(), target, conformance.Options{})
	if err != nil {
		t.Fatal(err)
	}
	made, err := report.Certificate(time.Now())
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	if _, err := made.Save(folder); err != nil {
		t.Fatal(err)
	}
	loaded, err := certificates.Load(os.DirFS(folder))
	if err != nil {
		t.Fatal(err)
	}
	c := loaded[0]
	if c.Platform != runtime.GOOS+"/"+runtime.GOARCH || !slices.Contains(c.Features, "int64") || c.Forms["Div.U64 with int64"] == 0 {
		t.Errorf("got the platform %q, the features %q, and %d cases with them", c.Platform, c.Features, c.Forms["Div.U64 with int64"])
	}
	if changes, err := conformance.NewSubject(target).Changes(t.Context(), c); err != nil || changes != nil {
		t.Errorf("it is stale at once: %q, %v", changes, err)
	}
	c.Features = nil
	if changes, err := conformance.NewSubject(target).Changes(t.Context(), c); err != nil || !slices.Contains(changes, "the lowered code has changed") {
		t.Errorf("without its features it gives %q, %v", changes, err)
	}
}
