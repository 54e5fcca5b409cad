package suite

import (
	"maps"
	"slices"

	"github.com/isobyte/isobyte/conformance/internal/term"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/ir"
)

// Width is the workgroup size of probe cases, and of most others.
const Width = 64

const probePack = "probes"

// Probe is a pure expression over the columns of an Operands.
type Probe struct {
	Type  ir.Type
	Value ir.Expr
	// Known is the result in some rows, worked out without the reference.
	Known map[int]catalog.Value
	// EqualsPrevious marks the right side of a law.
	EqualsPrevious bool
}

// Operands is a table of values. Each invocation takes one row, and each column is a variable.
type Operands struct {
	Rows    int
	Columns map[string]Column
}

// Column is one variable's value in each row.
type Column struct {
	Type   ir.Type
	Values []catalog.Value
}

// NewProbeCase makes the case that stores each probe's result in each row.
func NewProbeCase(name string, operands *Operands, probes []Probe) *Case {
	c := &Case{Name: name, Pack: probePack, Probes: probes, Operands: operands}
	kernel := probeKernel([]*Case{c}, false)
	c.Program, c.Dispatches = kernel.Program, []Dispatch{kernel.Runs[0].Dispatch}
	if operands.Rows > 1 {
		c.Narrow = func(wrong *Difference) *Case {
			return c.oneResult(kernel.slots[wrong.Buffer][wrong.Element/operands.Rows].probe, wrong.Element%operands.Rows)
		}
	}
	return c
}

// oneResult gives the case of one probe in one row.
func (c *Case) oneResult(probe *Probe, row int) *Case {
	operands := &Operands{Rows: 1, Columns: map[string]Column{}}
	for name, column := range c.Operands.Columns {
		operands.Columns[name] = Column{column.Type, column.Values[row : row+1]}
	}
	return NewProbeCase(c.Name, operands, []Probe{{Type: probe.Type, Value: probe.Value}})
}

// slot is a stretch of an output with one element for each row.
type slot struct {
	owner *Case
	// probe is nil for a digest.
	probe *Probe
}

type probeWriter struct {
	operands *Operands
	body     []ir.Stmt
	slots    map[string][]slot
	outputs  map[string]ir.Type
}

// probeKernel runs probe cases one after another. Stores are what drivers compile most slowly, so
// with fold each case stores one digest of its results.
func probeKernel(cases []*Case, fold bool) *Kernel {
	w := &probeWriter{operands: cases[0].Operands, slots: map[string][]slot{}, outputs: map[string]ir.Type{}}
	hasLanes := slices.ContainsFunc(cases, func(c *Case) bool { return fold && c.Program.Spec.Includes((&ir.Lane{}).Since()) })
	for _, c := range cases {
		wide := slices.ContainsFunc(c.Probes, func(p Probe) bool { return p.Type.Words() > 1 })
		if fold && (hasLanes || !wide) {
			w.digest(c)
			continue
		}
		for i := range c.Probes {
			w.body = append(w.body, w.store(slot{c, &c.Probes[i]}, c.Probes[i].Type, c.Probes[i].Value))
		}
	}
	program, dispatch := w.finish()
	return &Kernel{Cases: cases, Program: program, Runs: []Run{{Dispatch: dispatch}}, Folded: fold, slots: w.slots}
}

func (w *probeWriter) row() ir.Expr {
	if w.operands.Rows == 1 {
		return term.Word(0)
	}
	return ir.NewVar("row")
}

func (w *probeWriter) store(place slot, of ir.Type, value ir.Expr) ir.Stmt {
	buffer := "out_" + string(of)
	index := term.Plus(w.row(), len(w.slots[buffer])*w.operands.Rows)
	w.slots[buffer] = append(w.slots[buffer], place)
	w.outputs[buffer] = of
	return ir.NewStore(buffer, index, value)
}

// digest takes each word by a step that is one to one, so a single wrong word always shows.
func (w *probeWriter) digest(c *Case) {
	body := []ir.Stmt{ir.NewLet("digest", w.row())}
	absorb := func(word ir.Expr) ir.Stmt {
		return ir.NewAssign("digest", ir.NewBinOp(ir.Add, term.Stir("digest"), word))
	}
	for _, probe := range c.Probes {
		if probe.Type.Words() == 1 {
			body = append(body, absorb(term.WordOf(probe.Type, probe.Value)))
			continue
		}
		lanes := []ir.Stmt{ir.NewLet("result", probe.Value)}
		for lane := range probe.Type.Words() {
			lanes = append(lanes, absorb(term.WordOf(probe.Type.Part(), ir.NewLane(ir.NewVar("result"), lane))))
		}
		body = append(body, &ir.Block{Body: lanes})
	}
	w.body = append(w.body, &ir.Block{Body: append(body, w.store(slot{owner: c}, ir.U32, ir.NewVar("digest")))})
}

func (w *probeWriter) finish() (*ir.Program, Dispatch) {
	size := min(w.operands.Rows, Width)
	dispatch := Dispatch{Groups: [3]uint32{uint32(w.operands.Rows / size), 1, 1}, Inputs: map[string][]byte{}}
	var entry []ir.Stmt
	if w.operands.Rows > 1 {
		entry = append(entry, ir.NewLet("row", &ir.InvocationId{}))
	}
	var buffers []ir.Buffer
	for _, name := range w.usedColumns() {
		column, buffer := w.operands.Columns[name], "in_"+name
		buffers = append(buffers, ir.Buffer{Name: buffer, Access: ir.ReadOnly, Element: column.Type})
		entry = append(entry, ir.NewLet(name, ir.NewLoad(buffer, w.row())))
		dispatch.Inputs[buffer] = term.Elements(column.Type, column.Values)
	}
	for _, name := range slices.Sorted(maps.Keys(w.outputs)) {
		buffers = append(buffers, ir.Buffer{Name: name, Access: ir.ReadWrite, Element: w.outputs[name]})
		dispatch.Inputs[name] = term.Pattern(w.outputs[name], len(w.slots[name])*w.operands.Rows)
	}
	return term.Program([3]uint32{uint32(size), 1, 1}, buffers, nil, append(entry, w.body...)), dispatch
}

func (w *probeWriter) usedColumns() []string {
	used := map[string]bool{}
	ir.Walk(&ir.Block{Body: w.body}, func(n ir.Node) {
		if variable, ok := n.(*ir.Var); ok && w.operands.Columns[variable.Name].Type != "" {
			used[variable.Name] = true
		}
	})
	return slices.Sorted(maps.Keys(used))
}
