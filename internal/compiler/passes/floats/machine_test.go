package floats_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/internal/lir"
	"github.com/isobyte/isobyte/internal/lir/lirtext"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text"
	"github.com/isobyte/isobyte/lower"
)

const allFloats = feature.Float32Normal | feature.Float32NormalFma

// machine runs lowered code that has no barrier, on the worst hardware that the rows allow.
type machine struct {
	code    lir.Code
	dice    *rand.Rand
	values  [][4]uint32
	buffers [][]uint32
	local   uint32
	// corrections counts how often a stretch was computed again.
	corrections int
	// fault, when set, may give another result for a row of the hardware.
	fault func(row form.ID, operands [3]uint32, result uint32) uint32
}

func newMachine(t *testing.T, source string, features feature.Set) (*machine, *ir.Program) {
	t.Helper()
	program, err := text.Parse("case.iso", []byte(source))
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	lowered, err := lower.Lower(program, targets.Find("wgsl"), lower.Options{Features: features, Verify: true, DumpAfter: "version-floats"})
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	m := &machine{dice: rand.New(rand.NewPCG(1, 2))}
	if err := lirtext.Parse(lowered.Dumps[0].Text, &m.code); err != nil {
		t.Fatal(err)
	}
	m.values = make([][4]uint32, m.code.Count())
	for _, constant := range m.code.Constants() {
		m.values[constant.ID][0] = uint32(constant.N)
	}
	return m, program
}

// run runs one workgroup.
func (m *machine) run(buffers ...[]uint32) {
	m.buffers = buffers
	for m.local = range m.code.Size[0] {
		m.block(m.code.Body)
	}
}

func (m *machine) word(in *lir.Instr) uint32 { return m.values[in.ID][0] }

func (m *machine) block(block []*lir.Instr) {
	for _, in := range block {
		result := &m.values[in.ID]
		switch in.Op {
		case lir.Pure:
			*result = m.pure(in)
		case lir.Let, lir.Var:
			*result = m.values[in.Args[0].ID]
		case lir.Assign:
			m.values[in.Args[0].ID] = m.values[in.Args[1].ID]
		case lir.Load:
			copy(result[:], m.element(in))
		case lir.Store:
			copy(m.element(in), m.values[in.Args[1].ID][:])
		case lir.If:
			m.branch(in)
		case lir.Loop:
			for result[0] = m.word(in.Args[0]); result[0] < m.word(in.Args[1]); result[0]++ {
				m.block(in.Body)
			}
		default:
			panic(in.Op)
		}
	}
}

func (m *machine) branch(in *lir.Instr) {
	if m.word(in.Args[0]) == 0 {
		m.block(in.Else)
		return
	}
	m.corrections++
	m.block(in.Body)
}

func (m *machine) element(in *lir.Instr) []uint32 {
	words := in.Buffer.Element.Words()
	return m.buffers[in.Buffer.Index][int(m.word(in.Args[0]))*words:][:words]
}

func (m *machine) pure(in *lir.Instr) (result [4]uint32) {
	var words [4]uint32
	for i, arg := range in.Args {
		words[i] = m.word(arg)
	}
	switch in.Form {
	case form.Pack4:
		return words
	case form.LocalId:
		result[0] = m.local
	case form.WorkgroupId:
	case form.NumWorkgroups, form.BufLen:
		result[0] = 1
	case form.SelectU32, form.SelectBool:
		result[0] = words[2]
		if words[0] != 0 {
			result[0] = words[1]
		}
	case form.FlushingAdd, form.FlushingSub, form.FlushingMul, form.FlushingFma, form.RoughReciprocal, form.RoughInverseRoot:
		operands := [3]uint32(words[:3])
		result[0] = m.hardware(in.Form, operands)
		if m.fault != nil {
			result[0] = m.fault(in.Form, operands, result[0])
		}
	default:
		if cast := operators.Cast(in.Form); cast != nil {
			return cast(catalog.Value{words[0]})
		}
		result[0] = uint32(operators.Scalar(in.Form)(uint64(words[0]), uint64(words[1]), uint64(words[2])))
	}
	return result
}

const leastNormal = 0x00800000

func wide(bits uint32) float64 { return float64(math.Float32frombits(bits)) }

func flushed(bits uint32) uint32 {
	if bits&0x7FFFFFFF < leastNormal {
		return bits & 0x80000000
	}
	return bits
}

func (m *machine) hardware(row form.ID, operands [3]uint32) uint32 {
	a, b, c := flushed(operands[0]), flushed(operands[1]), flushed(operands[2])
	var operator form.ID
	var unrounded float64
	switch row {
	case form.RoughReciprocal:
		return m.roughly(1/wide(a), math.Abs(wide(a)), 0x1p-62, 0x1p62)
	case form.RoughInverseRoot:
		return m.roughly(1/math.Sqrt(wide(a)), wide(a), 0x1p-76, 0x1p126)
	case form.FlushingAdd:
		operator, unrounded = form.AddF32, wide(a)+wide(b)
	case form.FlushingSub:
		operator, unrounded = form.SubF32, wide(a)-wide(b)
	case form.FlushingMul:
		operator, unrounded = form.MulF32, wide(a)*wide(b)
	default:
		operator, unrounded = form.FmaF32, wide(a)*wide(b)+wide(c)
	}
	result := uint32(operators.Scalar(operator)(uint64(a), uint64(b), uint64(c)))
	// Even what would round up to the least normal number is flushed.
	if math.Abs(unrounded) < 0x1p-126 {
		return result & 0x80000000
	}
	return result
}

func (m *machine) roughly(exact, operand, least, greatest float64) uint32 {
	if !(operand >= least && operand <= greatest) {
		return m.dice.Uint32()
	}
	// The float next below the exact value, and the one after it, are each up to a step off.
	below := math.Float32bits(float32(exact))
	if math.Abs(wide(below)) > math.Abs(exact) {
		below--
	}
	return below + uint32([]int32{-3, 4, -3, 4, 0, m.dice.Int32N(8) - 3}[m.dice.IntN(6)])
}
