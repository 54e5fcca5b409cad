package device

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/device/internal/icd"
	"github.com/isobyte/isobyte/device/internal/opencl"
	"github.com/isobyte/isobyte/lower"
)

// mostDevices bounds the devices that are tried at one place.
const mostDevices = 16

// search looks for the best device of a setup that starts and passes its exam.
type search struct {
	execution lower.Execution
	setup     lower.Setup
	options   Options
	// failures says why each device so far was passed over, with no repeats.
	failures []error
}

func (s *search) run(ctx context.Context) (*Device, error) {
	if _, err := newBuilder(s.execution, s.setup, s.options); err != nil {
		return nil, err
	}
	if err := s.checkRoom(); err != nil {
		return nil, err
	}
	places, err := s.places()
	if err != nil {
		return nil, err
	}
	for len(places) > 0 {
		place := places[0]
		places = places[1:]
		place.GPUOnly = place.GPUOnly || s.options.GPUOnly
		d, broken := s.tryEachDevice(ctx, place)
		if d != nil {
			d.passedOver = problems(s.failures)
			return d, nil
		}
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if broken && s.usesVulkan() {
			// One driver can make the loader fail for all.
			places = append(icd.Split(place), places...)
		}
	}
	return nil, s.failure()
}

func (s *search) usesVulkan() bool {
	return s.setup.Runner == lower.VulkanRunner || s.setup.Runner == lower.WebGPURunner
}

// loadsDrivers reports whether the runner brings a vendor's library into this process.
func (s *search) loadsDrivers() bool {
	return s.usesVulkan() || slices.Contains([]lower.Runner{lower.OpenCLRunner, lower.CUDARunner, lower.NVRTCRunner}, s.setup.Runner)
}

func (s *search) places() ([]driver.Place, error) {
	if !s.usesVulkan() {
		return []driver.Place{{}}, nil
	}
	places, err := icd.Places(s.setup.Driver)
	if s.options.GPUOnly && s.setup.Driver == "" {
		// The loader's own list holds every GPU; the rest are software drivers, or the same again.
		return places[:1], err
	}
	return places, err
}

// tryEachDevice also reports whether the place failed as a whole.
func (s *search) tryEachDevice(ctx context.Context, place driver.Place) (found *Device, broken bool) {
	previous := ""
	for rank := range mostDevices {
		place.Rank = rank
		if err := s.checkStart(ctx, place); err != nil {
			s.note(err)
			return nil, true
		}
		d, err := s.try(ctx, place)
		if err == nil || errors.Is(err, driver.ErrNoDevice) {
			return d, false
		}
		// The same failure twice in a row is the place's, and not one device's.
		if err.Error() == previous {
			return nil, errors.As(err, new(*DriverError))
		}
		previous = err.Error()
		s.note(err)
		if !s.loadsDrivers() {
			break
		}
	}
	return nil, false
}

func (s *search) note(failure error) {
	if !slices.ContainsFunc(s.failures, func(known error) bool { return known.Error() == failure.Error() }) {
		s.failures = append(s.failures, failure)
	}
}

func (s *search) try(ctx context.Context, place driver.Place) (*Device, error) {
	d, err := openAt(ctx, s.execution, s.setup, place, s.options)
	if err != nil {
		return nil, err
	}
	if place.GPUOnly && !d.traits.GPU {
		err = driver.ErrNoDevice
	} else {
		err = s.qualify(ctx, place, d)
	}
	if err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// failure sums up a search that found nothing. A refusal leads, since it has the most telling fix.
func (s *search) failure() error {
	if len(s.failures) == 1 {
		return s.failures[0]
	}
	for _, err := range s.failures {
		if first, ok := errors.AsType[*refusal](err); ok {
			first.Problem = problems(s.failures)
			return first
		}
	}
	missing := &UnavailableError{Cause: MissingGPU, Problem: "no usable GPU was found", Fix: "choose another target"}
	switch {
	case s.options.GPUOnly:
	case s.usesVulkan():
		missing = icd.Missing(s.setup.Driver)
	case s.setup.Runner == lower.OpenCLRunner:
		missing = opencl.Missing(s.setup.Driver)
	}
	if len(s.failures) > 0 {
		missing.Problem += " (" + problems(s.failures) + ")"
	}
	return missing
}

func problems(failures []error) string {
	texts := make([]string, len(failures))
	for i, err := range failures {
		texts[i] = err.Error()
		if unavailable, ok := errors.AsType[*UnavailableError](err); ok {
			texts[i] = unavailable.Problem
		}
	}
	return strings.Join(texts, "; ")
}
