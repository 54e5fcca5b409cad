package families

import (
	"fmt"
	"math"
	"slices"

	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/conformance/internal/term"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/ir"
)

// memoryLength is no power of two, so a mask cannot pass for a guard.
const memoryLength = 13

var (
	oneRow   = [3]uint32{suite.Width, 1, 1}
	oneGroup = [3]uint32{1, 1, 1}
)

// memoryIndices gives each invocation an index of its own: each element, the places just past the
// end, those whose byte offsets wrap, and those that are negative when signed.
func memoryIndices() []uint32 {
	var indices []uint32
	for i := range uint32(memoryLength + 4) {
		indices = append(indices, (i*5+3)%(memoryLength+4))
	}
	for bit := 28; bit < 32; bit++ {
		indices = append(indices, 1<<bit-1, 1<<bit, 1<<bit+1)
	}
	for below := uint32(0); len(indices) < suite.Width; below++ {
		indices = append(indices, math.MaxUint32-below)
	}
	return indices
}

func noiseValues(of ir.Type, seed string, count int) []catalog.Value {
	values := make([]catalog.Value, count)
	for i := range values {
		// Every third Bool is false; the others are true in many ways.
		if of.Register() != ir.Bool || i%3 != 1 {
			copy(values[i][:of.Words()], term.Noise(fmt.Sprint(seed, of, i), 4))
		}
	}
	return values
}

// memoryCases tries every element type in every kind of memory, in bounds and out.
func memoryCases() (cases []*suite.Case) {
	for _, of := range slices.DeleteFunc(variant.Types(), ir.Type.Opaque) {
		for _, access := range variant.Accesses() {
			isTable := !access.Host() && !access.Writable()
			if !isTable || of.InTables() {
				cases = append(cases, newMemory(access, of, false).build())
			}
			if access.AtomicsSince() != "" && of == ir.U32 {
				cases = append(cases, newMemory(access, of, true).build())
			}
		}
	}
	return cases
}

type memory struct {
	ir.Buffer
	// atomic is set when the buffer also sees an atomic, which changes its loads and stores.
	atomic  bool
	body    []ir.Stmt
	results int
}

func newMemory(access ir.Access, of ir.Type, atomic bool) *memory {
	m := &memory{Buffer: ir.Buffer{Name: fmt.Sprintf("%s_%s", access, of), Access: access, Element: of}, atomic: atomic}
	if atomic {
		m.Name = "Atomic" + m.Name
	}
	switch {
	case access.Host():
	case access.Writable():
		m.Count = memoryLength
	default:
		for _, value := range noiseValues(of, m.Name, memoryLength) {
			m.Values = append(m.Values, (uint64(value[1])<<32|uint64(value[0]))&of.Format().Mask())
		}
	}
	return m
}

func (m *memory) output() string { return "out_" + string(m.Element.Value()) }
func (m *memory) source() string { return "in_" + string(m.Element.Value()) }

func (m *memory) record(value ir.Expr) ir.Stmt {
	m.results++
	return ir.NewStore(m.output(), term.Plus(ir.NewVar("i"), (m.results-1)*suite.Width), value)
}

func (m *memory) add(stmts ...ir.Stmt) { m.body = append(m.body, stmts...) }

func (m *memory) barrier() {
	if m.Access == ir.Workgroup {
		m.add(&ir.Barrier{})
	}
}

// provable is an index that is in bounds by its form: a mask, or for a host buffer a test.
func (m *memory) provable(use func(index ir.Expr) ir.Stmt) ir.Stmt {
	index := ir.NewVar("index")
	if !m.Access.Writable() {
		// The optimizer would reuse the earlier load of this element.
		index = ir.NewVar("i")
	}
	if m.Access.Host() {
		return ir.NewIf(ir.NewBinOp(ir.Lt, index, &ir.BufLen{Buffer: m.Name}), use(index))
	}
	return ir.NewIf(ir.NewBinOp(ir.Lt, index, term.Word(8)), use(ir.NewBinOp(ir.BitAnd, index, term.Word(7))))
}

// thorough picks the types that try the guards further: those are the same for all types of whole words.
func (m *memory) thorough() bool {
	return m.Element == ir.U32 || m.Element == ir.Vec4U32 || m.Element.Narrow()
}

func (m *memory) build() *suite.Case {
	i, index := ir.NewVar("i"), ir.NewVar("index")
	read := func(at ir.Expr) ir.Stmt { return m.record(ir.NewLoad(m.Name, at)) }
	m.add(ir.NewLet("i", &ir.InvocationId{}), ir.NewLet("index", ir.NewLoad("indices", i)), read(index))
	thorough := m.thorough()
	if m.Access.Writable() {
		m.barrier()
		m.add(ir.NewStore(m.Name, index, ir.NewLoad(m.source(), i)))
		if m.atomic {
			m.add(m.record(&ir.Atomic{Op: ir.AtomicAdd, Buffer: m.Name, Index: index, Value: i}))
		}
		if thorough {
			m.add(ir.NewIf(ir.NewBinOp(ir.BitAnd, i, term.Word(1)), m.provable(func(at ir.Expr) ir.Stmt {
				return ir.NewStore(m.Name, at, ir.NewLoad(m.source(), term.Plus(i, 1)))
			})))
		}
		m.barrier()
		m.readBack(read)
	}
	if thorough {
		m.add(m.provable(read))
	}
	if m.Element == ir.U32 {
		m.constantIndices()
	}
	return m.finish()
}

// readBack reads what the stores left: all of it, unless the host does, so that a stray one shows.
func (m *memory) readBack(read func(ir.Expr) ir.Stmt) {
	if m.add(read(ir.NewVar("index"))); m.Access.Host() {
		return
	}
	first := m.results
	m.results += memoryLength
	place := ir.NewBinOp(ir.Add, ir.NewBinOp(ir.Mul, term.Plus(ir.NewVar("k"), first), term.Word(suite.Width)), ir.NewVar("i"))
	m.add(term.Loop("k", &ir.BufLen{Buffer: m.Name}, ir.NewStore(m.output(), place, ir.NewLoad(m.Name, ir.NewVar("k")))))
}

// constantIndices are past the end, which some compilers refuse, and then at the end.
func (m *memory) constantIndices() {
	past, farthest := term.Word(memoryLength), term.Word(uint32(math.MaxUint32))
	if m.Access.Writable() {
		m.add(ir.NewStore(m.Name, past, ir.NewVar("i")), ir.NewStore(m.Name, farthest, ir.NewVar("i")))
	}
	sum := ir.NewBinOp(ir.Add, ir.NewBinOp(ir.Add, ir.NewLoad(m.Name, past), ir.NewLoad(m.Name, farthest)), &ir.BufLen{Buffer: m.Name})
	if m.Access != ir.ReadWrite {
		sum = ir.NewBinOp(ir.Add, sum, ir.NewLoad(m.Name, term.Word(memoryLength-1)))
	}
	m.add(m.record(sum))
}

func (m *memory) finish() *suite.Case {
	buffers := []ir.Buffer{
		{Name: "indices", Access: ir.ReadOnly, Element: ir.U32}, m.Buffer,
		{Name: m.output(), Access: ir.ReadWrite, Element: m.Element.Value()},
	}
	if m.Access.Writable() {
		buffers = append(buffers, ir.Buffer{Name: m.source(), Access: ir.ReadOnly, Element: m.Element.Value()})
	}
	c := &suite.Case{
		Name:       suite.Boundary + "/memory." + m.Name,
		Program:    term.Program(oneRow, buffers, nil, m.body),
		Dispatches: []suite.Dispatch{m.dispatch(memoryLength)},
		Pack:       "local memory",
	}
	if m.Access.Host() {
		c.Pack = "host memory"
		if m.thorough() {
			c.Dispatches = append(c.Dispatches, m.dispatch(0))
		}
	}
	return c
}

func (m *memory) dispatch(length int) suite.Dispatch {
	inputs := map[string][]byte{
		"indices":  term.Bytes(memoryIndices()...),
		m.output(): term.Pattern(m.Element.Value(), m.results*suite.Width),
	}
	if m.Access.Writable() {
		inputs[m.source()] = term.Elements(m.Element.Value(), noiseValues(m.Element.Value(), "stored", suite.Width+1)[1:])
	}
	if m.Access.Host() {
		inputs[m.Name] = term.Elements(m.Element, noiseValues(m.Element, m.Name, length))
	}
	return suite.Dispatch{Groups: oneGroup, Inputs: inputs}
}
