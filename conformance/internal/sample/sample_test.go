package sample_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/isobyte/isobyte/conformance/internal/sample"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/irjson"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/reference"
)

func clone(buffers [][]byte) (copies [][]byte) {
	for _, buffer := range buffers {
		copies = append(copies, slices.Clone(buffer))
	}
	return copies
}

func TestProgramsAreInsideThePromise(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	contended := 0
	for number := range uint64(1500) {
		part := sample.Generate(&sample.Surface{Claim: ir.Latest}, 1, number, 1).Parts[0]
		for _, d := range part.Dispatches {
			findings, err := reference.Examine(ctx, part.Alone, d.Groups, d.Buffers)
			if err != nil {
				t.Fatalf("kernel %d: %v", number, err)
			}
			if findings.Contended {
				contended++
			}
		}
	}
	if contended == 0 {
		t.Error("no run had atomics that contend")
	}
}

func TestPackingKeepsEachProgramsOutput(t *testing.T) {
	for number := range uint64(6) {
		k := sample.Generate(&sample.Surface{Claim: ir.Latest}, 2, number, sample.MaxPrograms)
		whole, err := reference.Compile(k.Program)
		if err != nil {
			t.Fatal(err)
		}
		for i, part := range k.Parts {
			d := part.Dispatches[0]
			alone, packed := clone(d.Buffers), clone(d.Buffers)
			_, err := reference.Examine(t.Context(), part.Alone, d.Groups, alone)
			if err := errors.Join(err, whole.Run(t.Context(), d.Groups, packed, reference.Options{})); err != nil {
				t.Fatal(err)
			}
			if !reflect.DeepEqual(alone, packed) {
				t.Fatalf("kernel %d, part %d: the outputs differ", number, i)
			}
		}
	}
}

func TestSeedFixesTheKernel(t *testing.T) {
	// As text, a NaN equals itself.
	generate := func(seed uint64) string {
		kernel := sample.Generate(&sample.Surface{Claim: ir.Latest}, seed, 5, 8)
		described, err := irjson.Format(kernel.Program)
		if err != nil {
			t.Fatal(err)
		}
		for _, part := range kernel.Parts {
			described = fmt.Append(described, part.Dispatches)
		}
		return string(described)
	}
	if first := generate(1); first != generate(1) || first == generate(2) {
		t.Error("equal seeds must give equal kernels, and others not")
	}
}

func TestProgramsStayWithinTheSurface(t *testing.T) {
	surface := &sample.Surface{Claim: variant.Versions()[0]}
	surface.Refused[form.PopcountU32] = true
	for number := range uint64(40) {
		p := sample.Generate(surface, 3, number, 16).Program
		if err := ir.Analyze(p).Accept(p, "old", surface.Claim); err != nil {
			t.Fatal(err)
		}
		ir.Walk(ir.NewBlock(p.Entry...), func(n ir.Node) {
			if op, ok := n.(*ir.UnOp); ok && op.Op == ir.Popcount {
				t.Fatalf("kernel %d uses a refused form", number)
			}
		})
	}
}

func TestProgramsReachEveryForm(t *testing.T) {
	var reached [form.Count]bool
	target := targets.Find("ptx")
	surface := sample.SurfaceOf(target.Table().Claims, target.Table().Rows)
	for number := range uint64(150) {
		p := sample.Generate(&surface, 4, number, 32).Program
		result, err := lower.Lower(p, target, lower.Options{NoOptimize: true})
		if err != nil {
			t.Fatal(err)
		}
		for _, use := range result.Used {
			reached[use.Form] = true
		}
	}
	for id := form.None + 1; id < form.Count; id++ {
		// No program holds a routine: it is a step of the expansions that use it.
		if info := form.Describe(id); !reached[id] && info.Since != "" && info.Kind != kind.Routine && surface.Claim.Includes(info.Since) {
			t.Errorf("no program reaches %s", info.Name)
		}
	}
}

func TestEachFloatProgramComputesWithFloats(t *testing.T) {
	arithmetic := func(use lower.Use) bool {
		return slices.Contains([]form.ID{form.AddF32, form.SubF32, form.MulF32, form.DivF32, form.FmaF32}, use.Form)
	}
	for number := range uint64(100) {
		part := sample.Generate(&sample.Surface{Claim: ir.Latest, Floats: true}, 1, number, 1).Parts[0]
		lowered, err := lower.Lower(part.Alone, targets.Find("ptx"), lower.Options{})
		if err != nil || !slices.ContainsFunc(lowered.Used, arithmetic) {
			t.Errorf("kernel %d has no float arithmetic: %v", number, err)
		}
	}
}
