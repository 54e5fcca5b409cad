package runner

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/isobyte/isobyte/conformance/internal/families"
	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/wgsl"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/ir/text"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/lower/write"
)

// altered is wgsl with a table of its own, and with one string of its code replaced.
type altered struct {
	table    lower.Table
	old, new string
}

func alter(old, replacement string) *altered {
	a := &altered{table: *wgsl.Target.Table(), old: old, new: replacement}
	a.table.Rows = slices.Clone(a.table.Rows)
	return a
}

func (a *altered) Table() *lower.Table { return &a.table }

func (a *altered) Emit(kernel *write.Kernel) []byte {
	return bytes.ReplaceAll(wgsl.Target.Emit(kernel), []byte(a.old), []byte(a.new))
}

func matching(t *testing.T, pattern string) []*suite.Case {
	t.Helper()
	all, err := families.All()
	if err != nil {
		t.Fatal(err)
	}
	match := regexp.MustCompile(pattern)
	return slices.DeleteFunc(slices.Clone(all), func(c *suite.Case) bool { return !match.MatchString(c.Name) })
}

func run(t *testing.T, job Job) *Report {
	t.Helper()
	job.Packer = new(suite.Packer)
	if job.Setup.Name == "" {
		job.Setup = job.Target.Table().Execution.Run
	}
	report, err := Run(t.Context(), job)
	skip.IfMissing(t, err)
	return report
}

func rendered(t *testing.T, report *Report) string {
	t.Helper()
	var b strings.Builder
	if err := report.WriteText(&b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func statusOf(report *Report, name string) Status {
	return report.Cases[slices.IndexFunc(report.Cases, func(c CaseResult) bool { return c.Name == name })].Status
}

// blamed checks that a report has one failure, which points first at a form's row.
func blamed(t *testing.T, report *Report, id form.ID) Failure {
	t.Helper()
	if report.Passed() || len(report.Failures) != 1 || len(report.Failures[0].Suspects) == 0 {
		t.Fatalf("want one failure with a suspect:\n%s", rendered(t, report))
	}
	failure, row := report.Failures[0], wgsl.Target.Table().Row(id)
	if got := failure.Suspects[0]; got.Form != form.Describe(id).Name || !strings.Contains(rendered(t, report), row.Source.File) || got.Line != int(row.Source.Line) {
		t.Errorf("want the blame on %s at %s:\n%s", form.Describe(id).Name, row.Source, rendered(t, report))
	}
	if _, err := text.Parse("failure.iso", []byte(failure.Program)); err != nil {
		t.Errorf("the failing program does not parse: %v", err)
	}
	return failure
}

func TestWrongRowIsNamed(t *testing.T) {
	report := run(t, Job{Target: alter("countOneBits", "countLeadingZeros"), Cases: matching(t, `(?i)popcount|Clz|BitNot|/Add\.U`)})
	failure := blamed(t, report, form.PopcountU32)
	if failure.Difference == nil || len(failure.Inputs["in_a_U32"]) != 1 || !slices.Contains(failure.Also, "parity/Popcount.U64") {
		t.Errorf("want one wrong element from one input, and the U64 case beside it:\n%s", rendered(t, report))
	}
	if status := statusOf(report, "parity/Clz.U32"); status != Passed {
		t.Errorf("a sound case of the same kernel is %s", status)
	}
	if _, err := json.Marshal(report); err != nil {
		t.Error(err)
	}
}

func TestRefusedRowIsPickedOutOfItsKernel(t *testing.T) {
	report := run(t, Job{Target: alter("reverseBits", "noSuchFunction"), Cases: matching(t, `^parity/(ReverseBits|Clz|Ctz|BitNot)\.U32`)})
	if failure := blamed(t, report, form.ReverseBitsU32); !strings.Contains(failure.Problem, "noSuchFunction") || report.Count(Passed) != 3 {
		t.Errorf("want the driver's log, and the other cases passed:\n%s", rendered(t, report))
	}
}

// The digests and the selector are made of rows too.
func TestRowThatPackingUsesIsNamed(t *testing.T) {
	blamed(t, run(t, Job{Target: alter(" ^ ", " | "), Cases: matching(t, `^parity/(BitXor|Sub|Clz|Min)\.U32`)}), form.BitXorU32)
	blamed(t, run(t, Job{Target: alter(" == ", " != "), Cases: matching(t, `^parity/(Eq.U32|Sub.U32|Assign|Block)$`)}), form.EqU32)
}

func TestBrokenSmokeCaseStopsTheRun(t *testing.T) {
	report := run(t, Job{Target: alter(" * ", " + "), Cases: matching(t, `smoke|^law/`)})
	blamed(t, report, form.MulU32)
	if statusOf(report, "law/Add.U32") != Blocked {
		t.Errorf("want the other cases blocked:\n%s", rendered(t, report))
	}
}

func TestStatementCaseIsReduced(t *testing.T) {
	failure := blamed(t, run(t, Job{Target: alter("break;", "continue;"), Cases: matching(t, `^parity/(Break|If|Assign|Call)$|boundary/Loop`)}), form.Break)
	whole, err := text.Print(matching(t, "^parity/Break$")[0].Program)
	if err != nil || len(failure.Program) >= len(whole) {
		t.Errorf("the program is no smaller than the case (%v):\n%s", err, failure.Program)
	}
}

func TestEmittedCodeIsChecked(t *testing.T) {
	failure := blamed(t, run(t, Job{Target: alter("storageBarrier();", ""), Cases: matching(t, `stale-storage`)}), form.Barrier)
	if !strings.Contains(failure.Problem, "barrier for storage") {
		t.Errorf("got %q", failure.Problem)
	}
}

func TestUnreachedTextFails(t *testing.T) {
	report := run(t, Job{Target: wgsl.Target, Cases: matching(t, `^parity/Div\.U32`), Whole: true})
	has := func(bare bool) bool {
		return slices.ContainsFunc(report.Unreached, func(p Place) bool { return p.Form == "Div.U32" && p.Bare == bare })
	}
	if report.Passed() || !has(true) || has(false) || report.Forms["Div.U32"] != 1 {
		t.Errorf("want only the bare twin of Div.U32 unreached:\n%s", rendered(t, report))
	}
	if _, err := report.Certificate(time.Now()); err == nil {
		t.Error("a failed run got a certificate")
	}
}

func TestClaimsPickTheCases(t *testing.T) {
	older := alter("", "")
	older.table.Claims = "1.0"
	older.table.Row(form.ClzU32).Support = lower.Unsupported
	report := run(t, Job{Target: older, Cases: matching(t, `^parity/(Add|Clz)\.|unknown`)})
	for name, want := range map[string]Status{
		"parity/Add.U32": Passed, "parity/Add.U64": Unclaimed, "parity/Clz.U32": Unsupported, "adversarial/unknown.cast.dead": Passed,
	} {
		if got := statusOf(report, name); got != want || !report.Passed() {
			t.Errorf("%s is %s, not %s:\n%s", name, got, want, rendered(t, report))
		}
	}
}

func TestDeviceLimitIsNoFailureAndNoPass(t *testing.T) {
	setup := lower.Setup{Name: "small", Runner: lower.WebGPURunner, Driver: "swiftshader"}
	report := run(t, Job{Target: wgsl.Target, Setup: setup, Cases: matching(t, `limit.invocations$`)})
	if !report.Passed() || report.Count(Limited) != 1 || len(report.Forms) > 0 || !strings.Contains(rendered(t, report), "1024") {
		t.Errorf("got:\n%s", rendered(t, report))
	}
}

func TestCompilingIsNeverShownAsRunning(t *testing.T) {
	setup := lower.Setup{Name: "look", Runner: lower.NoRunner, Build: lower.Command{"go", "version"}}
	report := run(t, Job{Target: alter("countOneBits", "countLeadingZeros"), Setup: setup, Cases: matching(t, `Popcount`)})
	if report.Level != device.CompiledOnly || report.Count(Passed) > 0 || report.Count(Compiled) != len(report.Cases) {
		t.Errorf("got:\n%s", rendered(t, report))
	}
}

func TestExhaustiveFindsOneWrongInput(t *testing.T) {
	const bits = 18
	if report := run(t, Job{Target: wgsl.Target, Cases: families.Exhaustive(bits)}); !report.Passed() || len(report.Cases) < 7 {
		t.Errorf("got:\n%s", rendered(t, report))
	}
	wrong := alter("@compute", "fn countOneBits(a: u32) -> u32 { var n = u32(a == 0x2BEEFu); "+
		"for (var b = a; b != 0u; b >>= 1u) { n += b & 1u; } return n; }\n@compute")
	cases := slices.DeleteFunc(families.Exhaustive(bits), func(c *suite.Case) bool { return !strings.Contains(c.Name, "Popcount") })
	report := run(t, Job{Target: wrong, Cases: cases})
	if len(report.Failures) != 1 || !slices.Equal(report.Failures[0].Inputs["in_a_U32"], []uint32{0x2BEEF}) {
		t.Errorf("want the one wrong input:\n%s", rendered(t, report))
	}
}

func TestCancellingGivesNoReport(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	job := Job{
		Target: wgsl.Target, Setup: wgsl.Target.Table().Execution.Run, Cases: matching(t, `smoke`), Packer: new(suite.Packer),
		Progress: func(int, int) { cancel() },
	}
	if report, err := Run(ctx, job); !errors.Is(err, context.Canceled) {
		skip.IfMissing(t, err)
		t.Errorf("got a report:\n%s", rendered(t, report))
	}
}

func TestABriefRunBuildsLessAndReachesTheSameTexts(t *testing.T) {
	job := Job{Target: wgsl.Target, Cases: matching(t, `^(parity/Div\.U32|boundary/memory\.ReadOnly_U32|engine/ids|boundary/range\.check\.s)`), Whole: true}
	full := run(t, job)
	job.Brief = true
	brief := run(t, job)
	if brief.Kernels >= full.Kernels || brief.Count(Passed) != len(job.Cases) || !slices.Equal(brief.Unreached, full.Unreached) {
		t.Errorf("%d kernels of %d passed %d cases, and left %d texts unreached in place of %d",
			brief.Kernels, full.Kernels, brief.Count(Passed), len(brief.Unreached), len(full.Unreached))
	}
	if brief.Whole {
		t.Error("a brief run could earn a certificate")
	}
}

func TestABenchStaysOnItsDriver(t *testing.T) {
	kernel := new(suite.Packer).Kernel(matching(t, "^"+suite.Smoke+"$"))
	lowered, err := lower.Lower(kernel.Program, wgsl.Target, lower.Options{})
	if err != nil {
		t.Fatal(err)
	}
	execution := wgsl.Target.Table().Execution
	bench := &Bench{Execution: execution, Setup: execution.Run, Driver: "a GPU that is now full", Patience: patience}
	defer bench.Close()
	_, err = bench.Try(t.Context(), kernel, lowered)
	if _, missing := errors.AsType[*device.UnavailableError](err); missing {
		skip.IfMissing(t, err)
	}
	if err == nil || !strings.Contains(err.Error(), "began on a GPU that is now full, but its next device opened on wgpu-native") {
		t.Errorf("got %v", err)
	}
}
