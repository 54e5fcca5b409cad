package probe

import (
	"slices"
	"testing"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/evidence/prove"
	"github.com/isobyte/isobyte/internal/evidence/prove/model"
	"github.com/isobyte/isobyte/internal/evidence/prove/read"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/spec"
	"github.com/isobyte/isobyte/templates"
)

func readerOf(t *testing.T, name string) *read.Reader {
	t.Helper()
	loaded, err := prove.Load(spec.Files, templates.Files)
	if err != nil {
		t.Fatal(err)
	}
	reader, why := loaded.Reader(name)
	if reader == nil {
		t.Skip(why)
	}
	return reader
}

func run(t *testing.T, reader *read.Reader) *Report {
	t.Helper()
	report, err := Run(t.Context(), targets.Find(reader.Target.Name), reader)
	skip.IfMissing(t, err)
	return report
}

func TestModelsAgreeWithDrivers(t *testing.T) {
	skip.UnlessThorough(t)
	for _, target := range targets.All() {
		t.Run(target.Table().Name, func(t *testing.T) {
			if report := run(t, readerOf(t, target.Table().Name)); report.Probes == 0 || len(report.Mismatches) > 0 {
				t.Error(report.Text())
			}
		})
	}
}

// Each model here keeps one operation, with the meaning of another.
func TestWrongModelIsCaught(t *testing.T) {
	for target, swap := range map[string][2]string{"wgsl": {"countOneBits", "countLeadingZeros"}, "spirv": {"OpBitCount", "OpBitReverse"}} {
		t.Run(target, func(t *testing.T) {
			reader := readerOf(t, target)
			right, wrong := reader.Model.Named(swap[0])[0], *reader.Model.Named(swap[1])[0]
			wrong.Name, wrong.Code = right.Name, right.Code
			reader.Model.Operations = []*model.Operation{&wrong}
			if report := run(t, reader); len(report.Mismatches) != 1 || !slices.Equal(report.Mismatches[0].Operands, []string{"1"}) {
				t.Error(report.Text())
			}
		})
	}
}

// A machine with no GPU can still build the probes.
func TestProbesBuildWithoutGPU(t *testing.T) {
	for name, setup := range map[string]string{"ptx": "ptxas", "cuda": "nvrtc"} {
		t.Run(name, func(t *testing.T) {
			target, reader := targets.Find(name), readerOf(t, name)
			probes, err := listProbes(reader)
			if err != nil {
				t.Fatal(err)
			}
			lowered, err := lowerCarrier(target, 0, reader, probes)
			if err != nil {
				t.Fatal(err)
			}
			execution := target.Table().Execution
			setups := execution.Setups()
			builder := setups[slices.IndexFunc(setups, func(s lower.Setup) bool { return s.Name == setup })]
			skip.IfMissing(t, device.Check(t.Context(), execution, builder, lowered.Code, lowered.Manifest, device.Options{}))
		})
	}
}
