package device

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/isobyte/isobyte/device/internal/build"
	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/host/cache"
	"github.com/isobyte/isobyte/internal/host/machine"
)

// refusal is the UnavailableError of a driver that failed.
type refusal struct {
	UnavailableError
	driver, faults string
}

func (r *refusal) Unwrap() error { return &r.UnavailableError }

func newRefusal(name, faults, fix string) *refusal {
	return &refusal{UnavailableError{Cause: RefusedDriver, Problem: name + " is refused: " + faults, Fix: fix}, name, faults}
}

// checkStart lets another process be the first to load a place's drivers. Only a loaded driver
// tells its version, so this verdict is remembered for the files that are installed.
func (s *search) checkStart(ctx context.Context, place driver.Place) error {
	if !s.loadsDrivers() {
		return nil
	}
	found, err := recall(ctx, s.startKey(place), s.options.Requalify, func() (record, error) {
		// What failed on the way to a GPU is on the way to any device, and a hang is long to wait for twice.
		narrower := place
		narrower.GPUOnly = true
		if known, ok := remembered(cache.Verdicts(), s.startKey(narrower)); ok && known.Refusal != "" && !s.options.Requalify {
			return known, nil
		}
		child, err := startChild(ctx)
		if err != nil {
			return record{}, context.Cause(ctx) // With no second process, nothing can be learnt.
		}
		defer child.stop()
		// A driver that only fails to start does so again here, with its own error.
		answer := child.ask(ctx, s.opening(place))
		if answer.Outcome == answered || answer.Outcome == failed || answer.Outcome == lacked {
			return record{}, context.Cause(ctx)
		}
		return answer.record(ctx, "it failed while starting")
	})
	if err != nil || found.Refusal == "" {
		return err
	}
	name := fmt.Sprintf("a driver of the %s runner", s.setup.Runner)
	if place.Manifest != "" {
		name = "the driver of " + place.Manifest
	}
	return newRefusal(name, found.Refusal, "repair or remove the driver and run `isobyte targets --requalify`, or choose another target")
}

func (s *search) opening(place driver.Place) request {
	return request{Open: &opening{Execution: s.execution, Setup: s.setup, Place: place}}
}

// qualify gives the device its verdict, and returns the refusal of one that may not be used.
func (s *search) qualify(ctx context.Context, place driver.Place, d *Device) error {
	exam := s.options.Exam
	if exam == nil && !s.options.AllowRefused {
		exam = leastExam(s.setup.Runner)
	}
	if exam == nil {
		return nil
	}
	trials, err := exam.Trials(d.features)
	if err != nil {
		return err
	}
	key, err := s.examKey(d, trials)
	if err != nil {
		return err
	}
	found, err := recall(ctx, key, s.options.Requalify, func() (record, error) {
		e := &examiner{opening: s.opening(place), device: d}
		defer e.dismiss()
		buildAhead(ctx, d.builder, trials)
		return e.examine(ctx, exam, trials)
	})
	switch {
	case err != nil:
		return err
	case found.Refusal != "" && !s.options.AllowRefused:
		return newRefusal(d.traits.Name, found.Refusal,
			"update the driver or choose another target; --allow-refused (AllowRefused in Go) runs on it all the same")
	case found.Refusal != "":
		d.verdict, d.faults, d.features = Refused, found.Refusal, 0
	case s.options.Exam != nil:
		d.verdict, d.faults = Qualified, strings.Join(found.FailedProbes, "; ")
		d.features &^= found.Dropped
	}
	return nil
}

// buildAhead fills the build cache on all cores, since the exam takes one trial at a time. A build
// that fails here does so again there, and is judged then.
func buildAhead(ctx context.Context, builder *build.Builder, trials []Trial) {
	if !builder.Caches() {
		return
	}
	const longest = 20 * time.Second
	ctx, cancel := context.WithTimeout(ctx, longest)
	defer cancel()
	var builds errgroup.Group
	builds.SetLimit(runtime.GOMAXPROCS(0))
	for _, trial := range trials {
		if !trial.SkipBuild {
			builds.Go(func() error {
				_, err := builder.Build(ctx, trial.Code, trial.Manifest)
				return err
			})
		}
	}
	_ = builds.Wait()
}

// examinee answers requests with a driver.
type examinee interface {
	ask(context.Context, request) reply
	stop()
}

// examiner puts one driver through trials.
type examiner struct {
	opening request
	// device is the driver in this process.
	device *Device
	// examinee is nil before the first trial, and after one that failed.
	examinee examinee
}

func (e *examiner) examine(ctx context.Context, exam Exam, trials []Trial) (verdict record, err error) {
	tried := false
	done := map[cache.Key]bool{}
	for len(trials) > 0 {
		trial := trials[0]
		trials = trials[1:]
		key := cache.NewKey(fmt.Append(nil, trial.Name, trial.Probes), trial.Code)
		if done[key] || trial.Probes&verdict.Dropped != 0 {
			continue
		}
		done[key] = true
		step, answer, err := e.try(ctx, trial)
		if err != nil {
			return record{}, err
		}
		tried = tried || answer.Outcome == answered || answer.Outcome == wrong
		// A device that is too small for a kernel refuses its like too, and so gives no wrong bytes.
		if answer.Outcome == answered || answer.Outcome == lacked && trial.Probes == 0 {
			continue
		}
		failure, err := answer.record(ctx, "it failed "+step)
		if err != nil || trial.Probes == 0 {
			return failure, err
		}
		e.dismiss()
		verdict.Dropped |= trial.Probes
		verdict.FailedProbes = append(verdict.FailedProbes, fmt.Sprintf("%s is dropped, as %s", trial.Probes, failure.Refusal))
		if !failure.Expires.IsZero() {
			verdict.Expires = failure.Expires
		}
		// The features that are left give other code.
		if trials, err = exam.Trials(e.device.features &^ verdict.Dropped); err != nil {
			return record{}, err
		}
	}
	if !tried && len(done) > 0 {
		return record{Refusal: "its limits are too low for every case"}, nil
	}
	return verdict, nil
}

// try runs a trial up to its first failure, and names the last step.
func (e *examiner) try(ctx context.Context, trial Trial) (step string, answer reply, err error) {
	if e.examinee == nil {
		e.examinee = e.summon(ctx)
	}
	step = "to compile the qualification case " + trial.Name
	cases := trial.Cases
	trial.Cases = nil
	answer = e.examinee.ask(ctx, request{Compile: &trial})
	for i := 0; i < len(cases) && answer.Outcome == answered; i++ {
		step = "the qualification case " + cases[i].Name
		answer = e.examinee.ask(ctx, request{Run: &cases[i]})
		if answer.Outcome != answered {
			break
		}
		fault, err := cases[i].Judge(ctx, answer.Buffers)
		if err != nil {
			return step, answer, err
		}
		if fault != "" {
			answer = reply{Outcome: wrong, Detail: fault}
		}
	}
	return step, answer, context.Cause(ctx)
}

// summon opens the driver in another process. Where there can be none, or the device takes only
// one at a time, this process must do.
func (e *examiner) summon(ctx context.Context) examinee {
	if child, err := startChild(ctx); err == nil {
		if child.ask(ctx, e.opening).Driver == e.device.version(e.opening.Open.Setup) {
			return child
		}
		child.stop()
	}
	return &desk{device: e.device}
}

func (e *examiner) dismiss() {
	if e.examinee != nil {
		e.examinee.stop()
		e.examinee = nil
	}
}

// record turns a failure into a verdict, or into an error when it may be the machine's fault and
// not the driver's, and so must not be remembered.
func (r reply) record(ctx context.Context, what string) (record, error) {
	const operation = "qualifying the driver"
	_, limited := machine.Room()
	switch {
	case ctx.Err() != nil:
		return record{}, context.Cause(ctx)
	case r.Outcome == disturbed:
		return record{}, &DriverError{Operation: operation, Log: r.Detail}
	case limited && r.Outcome != wrong:
		return record{}, &DriverError{Operation: operation, Log: r.Detail + "; it may be out of memory"}
	}
	verdict := record{Refusal: fmt.Sprintf("%s (%s)", what, r.Detail)}
	if r.Outcome == hung {
		// A machine that is overloaded looks the same.
		verdict.Expires = time.Now().Add(24 * time.Hour)
	}
	return verdict, nil
}
