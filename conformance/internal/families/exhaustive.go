package families

import (
	"context"
	"encoding/binary"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/conformance/internal/term"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/ir"
)

const (
	// Each invocation folds the results for one stretch of inputs into a digest.
	stretch = 1 << 12
	// A dispatch is kept short, for devices with a watchdog.
	stretchesPerDispatch = 1 << 15
)

// Exhaustive gives a case for each unary 32-bit operator, over all inputs of up to bits bits, which
// is at least 18.
func Exhaustive(bits int) (cases []*suite.Case) {
	for _, id := range formsOf(kind.Unary) {
		if info := form.Describe(id); info.Operands[0].Words() == 1 && info.Result.Words() == 1 && info.Like == form.None {
			cases = append(cases, exhaustive(id, 1<<bits/stretch))
		}
	}
	return cases
}

func exhaustive(id form.ID, stretches int) *suite.Case {
	info, i := form.Describe(id), ir.NewVar("i")
	result := apply(info, term.FromWord(info.Operands[0], ir.NewBinOp(ir.Add, ir.NewVar("first"), ir.NewVar("k")))).Value
	buffers := []ir.Buffer{{Name: "start", Access: ir.ReadOnly, Element: ir.U32}, {Name: "out", Access: ir.ReadWrite, Element: ir.U32}}
	c := &suite.Case{Name: suite.Exhaustive + "/" + info.Name, Costly: true, Program: term.Program(oneRow, buffers, nil, []ir.Stmt{
		ir.NewLet("i", &ir.InvocationId{}),
		ir.NewLet("first", ir.NewBinOp(ir.Add, ir.NewLoad("start", term.Word(0)), ir.NewBinOp(ir.Mul, i, term.Word(stretch)))),
		ir.NewLet("digest", i),
		term.Loop("k", term.Word(stretch), ir.NewAssign("digest", ir.NewBinOp(ir.Add, term.Stir("digest"), term.WordOf(info.Result, result)))),
		ir.NewStore("out", i, ir.NewVar("digest")),
	})}
	count := min(stretches, stretchesPerDispatch)
	pattern := term.Pattern(ir.U32, count)
	for first := 0; first < stretches; first += count {
		c.Dispatches = append(c.Dispatches, suite.Dispatch{
			Groups: [3]uint32{uint32(count / suite.Width), 1, 1},
			Inputs: map[string][]byte{"start": term.Bytes(uint32(first) * stretch), "out": pattern},
		})
	}
	c.Answer = func(ctx context.Context, buffers [][]byte) error {
		return digests(ctx, id, binary.LittleEndian.Uint32(buffers[0]), buffers[1])
	}
	c.Narrow = func(wrong *suite.Difference) *suite.Case {
		first := binary.LittleEndian.Uint32(wrong.Run.Inputs["start"]) + uint32(wrong.Element)*stretch
		return oneStretch(c.Name, info, first)
	}
	return c
}

// digests computes from the spec's meaning what the kernel stores.
func digests(ctx context.Context, id form.ID, start uint32, out []byte) error {
	meaning := operators.Scalar(id)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for chunk := 0; chunk < len(out)/4; chunk += suite.Width {
		group.Go(func() error {
			for i := uint32(chunk); i < uint32(chunk+suite.Width) && ctx.Err() == nil; i++ {
				digest := i
				for k := range uint32(stretch) {
					digest = term.Stirred(digest) + uint32(meaning(uint64(start+i*stretch+k), 0, 0))
				}
				binary.LittleEndian.PutUint32(out[4*i:], digest)
			}
			return context.Cause(ctx)
		})
	}
	return group.Wait()
}

func oneStretch(name string, info *catalog.Info, first uint32) *suite.Case {
	column := suite.Column{Type: info.Operands[0], Values: make([]catalog.Value, stretch)}
	for k := range column.Values {
		column.Values[k][0] = first + uint32(k)
	}
	table := &suite.Operands{Rows: stretch, Columns: map[string]suite.Column{columnName(0, column.Type): column}}
	return suite.NewProbeCase(name, table, []suite.Probe{apply(info, loadedOperands(info)...)})
}
