package passes_test

import (
	"path/filepath"
	"strings"
	"testing"
	"text/template"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/compiler/passes"
	"github.com/isobyte/isobyte/internal/compiler/passes/floats"
	"github.com/isobyte/isobyte/internal/generated/expansions"
	"github.com/isobyte/isobyte/internal/lir"
	"github.com/isobyte/isobyte/internal/lir/lirtext"
)

// Each pass has the file testdata/text/NAME.txtar. It holds pairs of sections, "before TARGET" and
// "after"; an after that is "same" means no change. A section is a Go template, so that it can repeat
// lines. Names are compared only for the pass that spells them.
func TestText(t *testing.T) {
	for _, pass := range passes.Pipeline {
		t.Run(string(pass.Name), func(t *testing.T) {
			sections := must(txtar.ParseFile(filepath.Join("testdata", "text", string(pass.Name)+".txtar")))(t).Files
			if len(sections) == 0 || len(sections)%2 != 0 {
				t.Fatal("the file needs pairs of sections")
			}
			for i := 0; i < len(sections); i += 2 {
				checkText(t, pass, sections[i], sections[i+1])
			}
		})
	}
}

func checkText(t *testing.T, pass passes.Pass, before, after txtar.File) {
	table := targets.Find(strings.TrimPrefix(before.Name, "before ")).Table()
	k := &lir.Kernel{Target: lir.Target{Rows: table.Rows, Expansions: expansions.Of}}
	if pass.Name == "version-floats" || pass.Name == "light-barriers" || pass.Name == "seat-teams" {
		k.Rows = table.RowsWith(table.Execution.Features)
		k.Postponed = floats.Postponed(&k.Target)
	}
	parseSection(t, before, &k.Code)
	options := &passes.Options{Nesting: 8, Optimize: true, Reserved: table.Reserved}
	pass.Run(k, options)
	if fault := passes.Verify(k, options, []passes.Pass{pass}); fault != nil || k.Failed() {
		t.Fatalf("%+v %+v\n%s", fault, k.Failure, lirtext.Print(&k.Code))
	}
	if strings.TrimSpace(string(after.Data)) == "same" {
		after = before
	}
	var want lir.Code
	parseSection(t, after, &want)
	named := lirtext.Print(&k.Code)
	if pass.Name != "names" {
		forgetNames(&k.Code)
		forgetNames(&want)
	}
	if diff := cmp.Diff(lirtext.Print(&want), lirtext.Print(&k.Code)); diff != "" {
		t.Errorf("(-want +got):\n%s\nthe pass gave:\n%s", diff, named)
	}
}

func parseSection(t *testing.T, section txtar.File, code *lir.Code) {
	var text strings.Builder
	if err := must(template.New(section.Name).Parse(string(section.Data)))(t).Execute(&text, nil); err != nil {
		t.Fatal(err)
	}
	if err := lirtext.Parse(text.String(), code); err != nil {
		t.Fatalf("%s: %v", section.Name, err)
	}
	if fault := code.Verify(); fault != nil {
		t.Fatalf("%s: %s", section.Name, fault.Problem)
	}
}

func forgetNames(code *lir.Code) {
	lir.Walk(code.Body, func(in *lir.Instr) { in.Name = "" })
}
