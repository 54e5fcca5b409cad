package suite

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/isobyte/isobyte/conformance/internal/term"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/reference"
)

// Kernel is one program to compile, which speaks for one case or many.
type Kernel struct {
	Cases   []*Case
	Program *ir.Program
	Runs    []Run
	// Folded is set when the outputs hold digests, which tell that a case is wrong but not where.
	Folded bool

	slots map[string][]slot

	lock    sync.Mutex
	answers [][][]byte
}

// Run is one dispatch of a kernel.
type Run struct {
	Dispatch
	// Case is nil when the dispatch runs all of the kernel's cases.
	Case *Case
}

// Difference is a case's first wrong element.
type Difference struct {
	Case      *Case
	Run       *Run
	Buffer    string
	Element   int
	Want, Got []byte
}

// Buffers gives fresh copies of a dispatch's inputs, in the program's order.
func (d *Dispatch) Buffers(p *ir.Program) (buffers [][]byte) {
	for _, buffer := range p.HostBuffers() {
		buffers = append(buffers, slices.Clone(d.Inputs[buffer.Name]))
	}
	return buffers
}

// Answers gives the buffers that the reference leaves after each run. They are computed once.
func (k *Kernel) Answers(ctx context.Context) ([][][]byte, error) {
	k.lock.Lock()
	defer k.lock.Unlock()
	if k.answers != nil {
		return k.answers, nil
	}
	compiled, err := reference.Compile(k.Program)
	if err != nil {
		return nil, err
	}
	answers := make([][][]byte, len(k.Runs))
	for i, run := range k.Runs {
		answers[i] = run.Buffers(k.Program)
		if answer := k.Cases[0].Answer; answer != nil {
			err = answer(ctx, answers[i])
		} else {
			err = compiled.Run(ctx, run.Groups, answers[i], reference.Options{})
		}
		if err != nil {
			return nil, err
		}
	}
	k.answers = answers
	return answers, nil
}

// Compare gives the first difference of each case that has one in a run.
func (k *Kernel) Compare(run *Run, want, got [][]byte) (differences []Difference) {
	seen := map[*Case]bool{}
	for i, buffer := range k.Program.HostBuffers() {
		if bytes.Equal(want[i], got[i]) {
			continue
		}
		size := int(buffer.Element.Bytes())
		for element := range len(want[i]) / size {
			wanted, found := want[i][element*size:][:size], got[i][element*size:][:size]
			if owner := k.owner(run, buffer.Name, element); !seen[owner] && !bytes.Equal(wanted, found) {
				seen[owner] = true
				differences = append(differences, Difference{owner, run, buffer.Name, element, wanted, found})
			}
		}
	}
	return differences
}

func (k *Kernel) owner(run *Run, buffer string, element int) *Case {
	if run.Case != nil {
		return run.Case
	}
	return k.slots[buffer][element/k.Cases[0].Operands.Rows].owner
}

// CheckKnown holds the reference to what a case knows without it: its vectors, laws and wanted words.
func CheckKnown(ctx context.Context, c *Case) error {
	k := Unfolded(c)
	answers, err := k.Answers(ctx)
	if err != nil {
		return err
	}
	for i, run := range k.Runs {
		outputs := map[string][]byte{}
		for n, buffer := range k.Program.HostBuffers() {
			outputs[buffer.Name] = answers[i][n]
		}
		for name, known := range run.Known {
			if got := outputs[name]; !bytes.HasPrefix(got, known) {
				return fmt.Errorf("dispatch %d leaves %s as %x, not %x", i, name, got[:min(len(got), len(known))], known)
			}
		}
		for name, slots := range k.slots {
			if err := checkProbes(slots, outputs[name]); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkProbes(slots []slot, output []byte) error {
	results := slices.Collect(slices.Chunk(output, len(output)/len(slots)))
	for i, place := range slots {
		probe := place.probe
		if probe.EqualsPrevious && !bytes.Equal(results[i], results[i-1]) {
			return fmt.Errorf("the sides of law %d differ", i/2)
		}
		for row, value := range probe.Known {
			known := term.Bytes(value[:probe.Type.Words()]...)
			if got := results[i][row*len(known):][:len(known)]; !bytes.Equal(got, known) {
				return fmt.Errorf("probe %d gives %x in row %d, not %x", i, got, row, known)
			}
		}
	}
	return nil
}
