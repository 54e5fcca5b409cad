package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/isobyte/isobyte/conformance/internal/digest"
	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

// Digests names a run's cases and its code.
type Digests struct{ Cases, Code string }

// digester goes through a job as a session does, with no device.
type digester struct {
	Job
	modes       []lower.Options
	cases, code *digest.Sum
}

// Digest says what a job would hand to a device, and what it would expect back. Cases past the
// target's claim do not count.
func Digest(ctx context.Context, job Job) (Digests, error) {
	d := &digester{Job: job, modes: job.unverifiedModes(), cases: digest.New(), code: digest.New()}
	var runnable []*suite.Case
	for _, c := range job.Cases {
		switch {
		case c.Rejected != "":
			d.cases.Texts(c.Rejected)
			d.addCode(c.Program, modesThatDiffer(c, d.modes))
		case d.runs(c):
			d.addRules(c)
			runnable = append(runnable, c)
		}
	}
	for _, group := range suite.Groups(runnable) {
		if ctx.Err() != nil {
			return Digests{}, context.Cause(ctx)
		}
		kernel := job.Packer.Kernel(group)
		d.addCode(kernel.Program, modesOf(group[0], d.modes))
		if err := d.addRuns(ctx, kernel); err != nil {
			return Digests{}, fmt.Errorf("the reference, on %s: %w", group[0].Name, err)
		}
	}
	return Digests{Cases: d.cases.String(), Code: d.code.String()}, nil
}

// unverifiedModes gives the job's modes without the verifier, which takes time and changes no code.
func (j Job) unverifiedModes() []lower.Options {
	modes := Modes(j.Target.Table(), j.Features, j.ABI)
	for i := range modes {
		modes[i].Verify = false
	}
	return modes
}

// runs reports whether screening leaves a case to the device.
func (d *digester) runs(c *suite.Case) bool {
	table := d.Target.Table()
	if !table.Claims.Includes(c.Program.Spec) {
		return false
	}
	if !table.Partial() {
		return true
	}
	for _, mode := range d.modes {
		_, err := lower.Lower(c.Program, d.Target, mode)
		if _, rejected := errors.AsType[*ir.UnsupportedError](err); rejected {
			return false
		}
	}
	return true
}

// addRules adds what a case asks of this target's code, and the code of which it is asked.
func (d *digester) addRules(c *suite.Case) {
	rules := c.RulesFor(d.Target.Table())
	for _, rule := range rules {
		d.cases.Texts(rule.Patterns...)
	}
	if len(rules) > 0 {
		d.addCode(c.Program, modesThatDiffer(c, d.modes))
	}
}

func (d *digester) addCode(p *ir.Program, modes []lower.Options) {
	table := d.Target.Table()
	for _, mode := range modes {
		lowered, err := lower.Lower(p, d.Target, mode)
		if err != nil {
			d.code.Texts(err.Error())
			continue
		}
		code := lowered.Code
		if !table.Binary {
			code = digest.WithoutComments(table.Execution.Extension, code)
		}
		d.code.Bytes(code)
		// A manifest is plain data, so this cannot fail.
		manifest, _ := json.Marshal(lowered.Manifest)
		d.code.Bytes(manifest)
	}
}

func (d *digester) addRuns(ctx context.Context, kernel *suite.Kernel) error {
	for _, run := range kernel.Runs {
		d.cases.Texts(fmt.Sprint(run.Groups))
		for _, buffer := range kernel.Program.HostBuffers() {
			d.cases.Bytes(run.Inputs[buffer.Name])
		}
	}
	// These answers take minutes. They come from the meanings, which the other cases' answers pin.
	if kernel.Cases[0].Answer != nil {
		return nil
	}
	answers, err := kernel.Answers(ctx)
	for _, buffers := range answers {
		for _, buffer := range buffers {
			d.cases.Bytes(buffer)
		}
	}
	return err
}
