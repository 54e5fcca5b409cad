package lower_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

func withParams(elements ...ir.Type) *ir.Program {
	p := &ir.Program{Spec: ir.Latest, WorkgroupSize: [3]uint32{1, 1, 1}}
	for i, element := range elements {
		p.Buffers = append(p.Buffers, ir.Buffer{Name: ir.ParamBuffer(fmt.Sprint("p", i)), Access: ir.Uniform, Element: element, Binding: uint32(i)})
	}
	return p
}

func inABI(t *testing.T, p *ir.Program, target string, abi lower.ABI) *lower.Result {
	t.Helper()
	result, err := lower.Lower(p, targets.Find(target), lower.Options{ABI: abi, Verify: true})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestParamsFollowTheLengths(t *testing.T) {
	p := withParams(ir.Bool, ir.U32, ir.Vec4U32, ir.U32, ir.U64)
	p.Entry = []ir.Stmt{ir.NewLet("measured", ir.NewBufLen("param.p1")), ir.NewLet("indexed", ir.NewLoad("param.p3", ir.NewLitU32(1)))}
	m := inABI(t, p, "c", lower.ABI2).Manifest
	want := []lower.Param{
		{Kind: lower.ValueParam, Name: "p0", Type: ir.Bool, Offset: 40, Bytes: 4, Position: 0},
		{Kind: lower.ValueParam, Name: "p2", Type: ir.Vec4U32, Offset: 44, Bytes: 16, Position: 2},
		{Kind: lower.ValueParam, Name: "p4", Type: ir.U64, Offset: 60, Bytes: 8, Position: 4},
	}
	if diff := cmp.Diff(want, m.Params); diff != "" {
		t.Error(diff)
	}
	var slots, arguments []string
	for _, resource := range m.Resources {
		slots = append(slots, fmt.Sprint(resource.Name, "@", resource.Slot))
	}
	for _, argument := range m.Arguments() {
		arguments = append(arguments, argument.Name)
	}
	if got := strings.Join(slots, " "); got != "param.p1@0 param.p3@1 parameters@2" {
		t.Errorf("the resources are %s", got)
	}
	if got := strings.Join(arguments, " "); got != "param.p0 param.p1 param.p2 param.p3 param.p4" {
		t.Errorf("the arguments are %s", got)
	}
}

func TestTheBlockHoldsEveryProgramsParams(t *testing.T) {
	largest := uint32(0)
	for _, element := range variant.Types() {
		var elements []ir.Type
		for range limit.HostBuffers {
			elements = append(elements, element)
		}
		largest = max(largest, inABI(t, withParams(elements...), "wgsl", lower.ABI2).Manifest.ParameterBytes())
	}
	if largest != 4*lower.MaxParameterWords {
		t.Errorf("the largest block has %d bytes, and runners keep room for %d", largest, 4*lower.MaxParameterWords)
	}
}

// The suite rests on this when it runs only the cases with params in both ABIs.
func TestCodeWithoutParamsIsTheSameInBothABIs(t *testing.T) {
	p := withParams(ir.U32)
	p.Buffers[0].Name = "table"
	for _, target := range targets.All() {
		if name := target.Table().Name; !bytes.Equal(inABI(t, p, name, lower.ABI1).Code, inABI(t, p, name, lower.ABI2).Code) {
			t.Errorf("the code of %s differs", name)
		}
	}
}

func TestALaterABIMustBeAskedFor(t *testing.T) {
	asked, silent := &lower.Table{ABI: lower.ABI2}, &lower.Table{}
	own, outside := lower.Setup{Runner: lower.VulkanRunner}, lower.Setup{Runner: lower.CommandRunner}
	asking := lower.Setup{Runner: lower.CommandRunner, ABI: lower.ABI2}
	got := []lower.ABI{asked.ABIFor(own), asked.ABIFor(outside), asked.ABIFor(asking), silent.ABIFor(own), silent.ABIFor(asking)}
	if diff := cmp.Diff([]lower.ABI{2, 1, 2, 1, 1}, got); diff != "" {
		t.Error(diff)
	}
	if lower.CheckABI(silent, lower.ABI2) == nil || lower.CheckABI(asked, 3) == nil {
		t.Error("an ABI that the target lacks is taken")
	}
}
