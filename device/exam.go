package device

import (
	"context"
	"encoding/binary"
	"fmt"

	"github.com/isobyte/isobyte/device/internal/vulkan"
	"github.com/isobyte/isobyte/device/internal/webgpu"
	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/lower"
)

// Exam is the qualification of a driver: kernels that drivers are known to get wrong.
//
// A driver takes it in another process, a second copy of this program that stops before main, so a
// crash or a hang only refuses the driver. The verdict is remembered for the driver's version and
// the trials' contents.
type Exam interface {
	// Trials gives the kernels for a driver that offers these features.
	Trials(offered feature.Set) ([]Trial, error)
}

// Trial is one kernel of an exam.
type Trial struct {
	Name     string
	Code     []byte
	Manifest *lower.Manifest
	// Probes holds the features that a failure drops. With none, a failure refuses the driver.
	Probes feature.Set
	Cases  []Case
	// SkipBuild is for code that the runner takes as it is, whatever the setup's Build.
	SkipBuild bool
}

// Case is one dispatch of a trial.
type Case struct {
	Name    string
	Groups  [3]uint32
	Buffers [][]byte
	// Judge says what is wrong with the buffers after the dispatch, or gives "". It is not called
	// when a verdict is remembered, so it may be slow.
	Judge func(ctx context.Context, after [][]byte) (fault string, err error) `json:"-"`
}

// Verdict is the outcome of an exam.
type Verdict string

// The verdicts.
const (
	Qualified Verdict = "qualified"
	Refused   Verdict = "refused"
)

// longLoop is the exam of a caller who gives none. It needs no lowerer, and catches the one fault
// that a common driver shows in ordinary kernels: old versions of lavapipe silently end a shader's
// loops after 65,535 passes.
type longLoop struct{ code []byte }

func leastExam(runner lower.Runner) Exam {
	if code, ok := map[lower.Runner][]byte{lower.VulkanRunner: vulkan.LongLoop, lower.WebGPURunner: webgpu.LongLoop}[runner]; ok {
		return longLoop{code}
	}
	return nil
}

func (l longLoop) Trials(feature.Set) ([]Trial, error) {
	const name, passes = "long-loop", 70_000
	judge := func(_ context.Context, after [][]byte) (string, error) {
		var want uint32
		for i := range uint32(passes) {
			want = 3*want + i
		}
		if got := binary.LittleEndian.Uint32(after[0]); got != want {
			return fmt.Sprintf("%d passes gave %#x, not %#x", passes, got, want), nil
		}
		return "", nil
	}
	one := [3]uint32{1, 1, 1}
	return []Trial{{
		Name: name, Code: l.code, SkipBuild: true,
		Manifest: &lower.Manifest{
			Format: lower.ManifestFormat, EntryPoint: "main", WorkgroupSize: one,
			Resources: []lower.Resource{
				{Kind: lower.BufferResource, Slot: 0, Writable: true, ElementBytes: 4},
				{Kind: lower.ParameterResource, Slot: 1},
			},
		},
		Cases: []Case{{Name: name, Groups: one, Buffers: [][]byte{binary.LittleEndian.AppendUint32(nil, passes)}, Judge: judge}},
	}}, nil
}
