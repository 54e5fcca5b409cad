package device

import (
	"context"
	"fmt"
	"time"
)

// Step is a dispatch, as [Kernel.Call] takes it, or else the clearing of a buffer.
type Step struct {
	Kernel    *Kernel
	Groups    [3]uint32
	Arguments []Argument
	// Clear is set to zero by a step that has no Kernel.
	Clear *Buffer
}

// Submit runs the steps in order, each seeing the writes of those before, and gives their time on
// the device. No other call comes between them, and none runs if any is refused.
//
// About a thousand steps go to the device at once, with one wait. A param that is given as a Buffer
// costs a wait of its own, since a step before may have written it.
func (d *Device) Submit(ctx context.Context, steps []Step) (elapsed time.Duration, err error) {
	if err := checkEach(steps, d.checkStep); err != nil {
		return 0, err
	}
	err = d.turns.do(ctx, func() (err error) {
		if err = checkEach(steps, d.checkOpen); err == nil {
			elapsed, err = d.encoder.run(ctx, steps)
		}
		return err
	})
	return elapsed, err
}

func checkEach(steps []Step, check func(*Step) error) error {
	for i := range steps {
		if err := check(&steps[i]); err != nil && len(steps) > 1 {
			return fmt.Errorf("step %d of %d: %w", i+1, len(steps), err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (d *Device) checkStep(step *Step) error {
	k := step.Kernel
	switch {
	case (k == nil) == (step.Clear == nil):
		return refuse("give each step one of them", "a step needs either a kernel or a buffer to clear")
	case k == nil && step.Clear.device != d:
		return refuse("make it with that device's NewBuffer", "the buffer to clear is not on the device")
	case k == nil:
		return nil
	case k.device != d:
		return refuse("make it with that device's Compile", "the kernel is not on the device")
	}
	if err := k.checkOwnership(step.Arguments); err != nil {
		return err
	}
	return k.checkDispatch(step.Groups, func(i int) uint64 { return step.Arguments[i].size() })
}

// checkOpen needs the turn, during which nothing that is open is freed.
func (d *Device) checkOpen(step *Step) error {
	if step.Kernel != nil && !d.turns.owns(step.Kernel.loaded) || step.Clear != nil && !step.Clear.isOpen() {
		return ErrClosed
	}
	for _, argument := range step.Arguments {
		if argument.Buffer != nil && !argument.Buffer.isOpen() {
			return ErrClosed
		}
	}
	return nil
}
