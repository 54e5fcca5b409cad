package reference_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/internal/generated/cases"
	"github.com/isobyte/isobyte/internal/testkit/publicvectors"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/reference"
)

// apply gives the statements that put a form's result in `out`.
func apply(info *catalog.Info, operands []ir.Expr) []ir.Stmt {
	if info.Kind == kind.Atomic {
		buffer := map[ir.Access]string{ir.ReadWrite: "out", ir.Workgroup: "tile"}[info.Memory]
		atomic := ir.NewAtomic(ir.AtomicOp(info.Row), buffer, u(0), operands[1])
		if len(operands) > 2 {
			atomic.Expected = operands[2]
		}
		return []ir.Stmt{ir.NewStore(buffer, u(0), operands[0]), ir.NewIf(op(ir.Ne, atomic, operands[0]), put(u(0), ir.NewCast(info.Result, u(0xBAD))), stop), put(u(0), ir.NewLoad(buffer, u(0)))}
	}
	return []ir.Stmt{put(u(0), info.Apply(operands...))}
}

func checkVector(t *testing.T, vector catalog.Vector) {
	t.Helper()
	info := form.Describe(vector.Form)
	p, buffers := kernel(1), [][]byte{slices.Repeat([]byte{0xA5}, 4*int(info.Result.Words()))}
	p.Buffers[0].Element, p.Buffers[1].Element = info.Result, info.Result
	var operands []ir.Expr
	for i, of := range info.Operands {
		p.Buffers = append(p.Buffers, ir.Buffer{Name: strconv.Itoa(i), Access: ir.ReadOnly, Element: of, Binding: uint32(i + 1)})
		buffers, operands = append(buffers, bytesOf(vector.Operands[i][:of.Words()]...)), append(operands, ir.NewLoad(strconv.Itoa(i), u(0)))
	}
	p.Entry = apply(info, operands)
	err := reference.Run(t.Context(), p, once, buffers, reference.Options{})
	if got, want := wordsOf(buffers[0]), vector.Result[:info.Result.Words()]; err != nil || !slices.Equal(got, want) {
		t.Errorf("%s%x: want %x, got %x, %v", info.Name, vector.Operands, want, got, err)
	}
}

func TestVectorsOfTheTables(t *testing.T) {
	for _, vector := range cases.Vectors() {
		if of := form.Describe(vector.Form).Kind; of.IsPure() || of == kind.Atomic {
			checkVector(t, vector)
		}
	}
}

func TestOutsideVectors(t *testing.T) {
	for _, vector := range publicvectors.Read(t, "../../shared/vectors") {
		checkVector(t, vector)
	}
}

func TestLaws(t *testing.T) {
	const trials = 1024
	random := rand.New(rand.NewPCG(1, 2))
	for _, law := range cases.Laws() {
		words := make([]uint32, 3*trials*law.Variables.Words())
		for i := range words {
			words[i] = []uint32{0, 1, 31, 32, 1 << 31, 1<<32 - 1, random.Uint32(), random.Uint32()}[random.IntN(8)]
		}
		p := kernel(trials)
		p.Buffers = []ir.Buffer{{Name: "in", Access: ir.ReadOnly, Element: law.Variables}, {Name: "out", Access: ir.ReadWrite, Element: law.Result, Binding: 1}}
		for i, name := range []string{"a", "b", "c"} {
			p.Entry = append(p.Entry, let(name, ir.NewLoad("in", op(ir.Add, gid, u(uint32(i*trials))))))
		}
		p.Entry = append(p.Entry, put(gid, law.Left), put(op(ir.Add, gid, u(trials)), law.Right))
		half := 4 * trials * int(law.Result.Words())
		out := append(make([]byte, half), slices.Repeat([]byte{0xA5}, half)...)
		if err := reference.Run(t.Context(), p, once, [][]byte{bytesOf(words...), out}, reference.Options{}); err != nil || !slices.Equal(out[:half], out[half:]) {
			t.Errorf("%s breaks %s: %v", form.Describe(law.Form).Name, law.Text, err)
		}
	}
}
