// Package probe checks a model against a real driver, since a proof is only as good as its model.
//
// It lowers a carrier kernel with the target's own lowerer, puts each modelled operation in the place
// of a marked instruction, and runs that on operands for which the model says it is defined. The
// model is computed in Go, so this needs no z3.
package probe

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/evidence/prove"
	"github.com/isobyte/isobyte/internal/evidence/prove/read"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
	"github.com/isobyte/isobyte/lower"
)

// Inputs is how many lists of operands each probe runs on.
const Inputs = 1024

// Report is how one target's driver compares with its model.
type Report struct {
	Target string `json:"target"`
	Model  string `json:"model"`
	Driver string `json:"driver,omitempty"`
	// Emulated says why the driver is not the target's real one.
	Emulated string `json:"emulated,omitempty"`
	// Skipped says why nothing ran.
	Skipped string `json:"skipped,omitempty"`
	// Probes counts the operations and conversions that ran.
	Probes     int        `json:"probes"`
	Mismatches []Mismatch `json:"mismatches,omitempty"`
}

// Mismatch is the first input on which a driver and a model differ about an operation.
type Mismatch struct {
	Operation string     `json:"operation"`
	Pos       source.Pos `json:"position"`
	Operands  []string   `json:"operands"`
	Driver    string     `json:"driver"`
	Model     string     `json:"model"`
}

// Text gives a line for the target and one for each mismatch.
func (r *Report) Text() string {
	if r.Skipped != "" {
		return fmt.Sprintf("%s: SKIPPED: %s\n", r.Target, r.Skipped)
	}
	text := fmt.Sprintf("%s: %d of %d probes agree with the model %s, on %d inputs each, on %s", r.Target, r.Probes-len(r.Mismatches), r.Probes, r.Model, Inputs, r.Driver)
	if r.Emulated != "" {
		text += " (emulated: " + r.Emulated + ")"
	}
	for _, m := range r.Mismatches {
		text += fmt.Sprintf("\n%s: %s of %s gives %s on the driver, and %s in the model", m.Pos, m.Operation, strings.Join(m.Operands, ", "), m.Driver, m.Model)
	}
	return text + "\n"
}

// Run probes the target that reader reads. It gives a *device.UnavailableError without the driver.
func Run(ctx context.Context, target lower.Target, reader *read.Reader) (*Report, error) {
	table := target.Table()
	if table.Digest != reader.Target.Digest() {
		return nil, fmt.Errorf("the lowerer of %s is older than its table. Fix: run `go generate ./...` and build again", table.Name)
	}
	opened, err := device.Open(ctx, table.Execution, table.Execution.Run, device.Options{})
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	// The richest tier that the device offers has registers for the most operations.
	var features feature.Set
	var names []string
	for i, tier := range reader.Target.Tiers {
		if opened.Info().Features.Has(table.Tiers[i].Features) {
			features |= table.Tiers[i].Features
			names = append(names, tier.Features...)
			reader = reader.On(tier)
			reader.Features = names
		}
	}
	probes, err := listProbes(reader)
	if err != nil {
		return nil, err
	}
	results, err := execute(ctx, opened, target, features, reader, probes)
	if err != nil {
		return nil, fmt.Errorf("probing the model of %s: %w", table.Name, err)
	}
	report := &Report{Target: table.Name, Model: reader.Model.Name, Driver: opened.Info().Driver, Emulated: table.Execution.Run.Emulated, Probes: len(probes)}
	for _, p := range probes {
		if mismatch := p.compare(results[p.resultSlot()*Inputs:]); mismatch != nil {
			report.Mismatches = append(report.Mismatches, *mismatch)
		}
	}
	return report, nil
}

// execute gives Inputs values for each slot of the carrier.
func execute(ctx context.Context, opened *device.Device, target lower.Target, features feature.Set, reader *read.Reader, probes []*probe) ([]uint64, error) {
	lowered, err := lowerCarrier(target, features, reader, probes)
	if err != nil {
		return nil, err
	}
	kernel, err := opened.Compile(ctx, lowered.Code, lowered.Manifest)
	if err != nil {
		return nil, err
	}
	defer kernel.Close()
	var in []byte
	for _, p := range probes {
		if err := p.chooseInputs(); err != nil {
			return nil, err
		}
		in = p.appendInputs(in)
	}
	out := slices.Repeat([]byte{0xA5}, len(in))
	if _, err := kernel.Run(ctx, [3]uint32{Inputs / groupSize, 1, 1}, [][]byte{in, out}); err != nil {
		return nil, err
	}
	results := make([]uint64, len(out)/8)
	for i := range results {
		results[i] = binary.LittleEndian.Uint64(out[8*i:])
	}
	for _, p := range probes {
		if !p.echoed(results) {
			return nil, errors.New("the carrier kernel lost the operands of " + p.name)
		}
	}
	return results, nil
}

// chooseInputs repeats the samples when too few of them are defined.
func (p *probe) chooseInputs() error {
	defined := term.Compile(p.defined)
	samples := term.Samples(p.operands, 4*Inputs)
	if term.HasFloats(p.result) {
		samples = slices.Concat(samples[:Inputs/16], term.FloatSamples(p.operands, 4*Inputs))
	}
	for _, values := range samples {
		if len(p.inputs) < Inputs && defined(values).Sign() != 0 {
			p.inputs = append(p.inputs, values)
		}
	}
	if len(p.inputs) == 0 {
		return fmt.Errorf("%s: the model leaves %s undefined for every sample", p.pos, p.name)
	}
	p.inputs = slices.Repeat(p.inputs, Inputs/len(p.inputs)+1)[:Inputs]
	return nil
}

func (p *probe) appendInputs(data []byte) []byte {
	for i, operand := range p.operands {
		for _, values := range p.inputs {
			data = binary.LittleEndian.AppendUint64(data, values[operand.Name()]^uint64(tagOf(p.slot+i)))
		}
	}
	return append(data, make([]byte, 8*Inputs)...)
}

func (p *probe) echoed(results []uint64) bool {
	for i, operand := range p.operands {
		if !slices.EqualFunc(p.inputs, results[(p.slot+i)*Inputs:][:Inputs], func(values term.Values, echo uint64) bool { return values[operand.Name()] == echo }) {
			return false
		}
	}
	return true
}

func (p *probe) compare(results []uint64) *Mismatch {
	model := term.Compile(p.result)
	for i, values := range p.inputs {
		if want := model(values).Uint64(); p.settled(want) != p.settled(results[i]) {
			m := &Mismatch{Operation: p.name, Pos: p.pos, Driver: prove.Number(results[i], 64), Model: prove.Number(want, 64)}
			for _, operand := range p.operands {
				m.Operands = append(m.Operands, prove.Number(values[operand.Name()], operand.Width()))
			}
			return m
		}
	}
	return nil
}

// settled gives one pattern for every NaN.
func (p *probe) settled(result uint64) uint64 {
	if !p.givesFloat {
		return result
	}
	return term.Eval(term.Settle(term.Const(p.result.Width(), result)), nil)
}
