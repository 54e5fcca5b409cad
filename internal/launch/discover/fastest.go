package discover

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/internal/launch/qualify"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

// bySpeed orders the runners. Those that can reach a GPU count twice: with one, and without.
var bySpeed = []struct {
	runner lower.Runner
	gpu    bool
}{
	{lower.CUDARunner, true}, {lower.VulkanRunner, true}, {lower.WebGPURunner, true}, {lower.OpenCLRunner, true},
	{lower.NativeRunner, false}, {lower.WazeroRunner, false},
	{lower.OpenCLRunner, false}, {lower.VulkanRunner, false}, {lower.WebGPURunner, false},
	{lower.CommandRunner, false},
}

// Choice is a target's usual setup, opened.
type Choice struct {
	Target lower.Target
	Device *device.Device
}

// Fastest offers take the Contenders that start and qualify here, from the fastest, until it
// returns no error. take closes a device that it declines. The result says why each target before
// that was passed over, unless the machine simply lacks it.
func Fastest(ctx context.Context, targets []lower.Target, options device.Options, take func(Choice) error) (passedOver []string, err error) {
	best := bestByRunner(targets)
	// tried holds the runners that have had their chance on a GPU.
	tried := map[lower.Runner]bool{}
	for _, choice := range bySpeed {
		target := best[choice.runner]
		if target == nil || tried[choice.runner] {
			continue
		}
		table := target.Table()
		options.GPUOnly, options.Exam = choice.gpu, qualify.Exam(target)
		opened, err := device.Open(ctx, table.Execution, table.Execution.Run, options)
		if err == nil {
			tried[choice.runner] = true
			err = take(Choice{target, opened})
		}
		if ctx.Err() != nil && err != nil {
			return passedOver, err
		}
		if err == nil {
			return passedOver, nil
		}
		if reason := table.Name + ": " + explain(err); worthSaying(err) && !slices.Contains(passedOver, reason) {
			passedOver = append(passedOver, reason)
		}
	}
	return passedOver, ErrNone
}

// ErrNone is for a machine on which no contender was taken.
var ErrNone = errors.New("no lowered target is usable")

func worthSaying(err error) bool {
	missing, ok := errors.AsType[*device.UnavailableError](err)
	return !ok || missing.Cause == device.RefusedDriver || missing.Cause == device.OldDevice
}

func explain(err error) string {
	if missing, ok := errors.AsType[*device.UnavailableError](err); ok {
		return missing.Problem
	}
	// Its fix is to choose another target, and that is being done.
	first, _, _ := strings.Cut(err.Error(), ". Fix: ")
	return strings.Join(strings.Fields(first), " ")
}

// Contenders lists the targets that Fastest may choose on some machine.
func Contenders(targets []lower.Target) (contenders []lower.Target) {
	best := bestByRunner(targets)
	for _, choice := range bySpeed {
		if target := best[choice.runner]; target != nil {
			contenders = append(contenders, target)
			delete(best, choice.runner)
		}
	}
	return contenders
}

// bestByRunner keeps targets that take every program on their real platform. Of those that share a
// runner, it prefers one whose code the driver takes with no tool in between.
func bestByRunner(targets []lower.Target) map[lower.Runner]lower.Target {
	best := map[lower.Runner]lower.Target{}
	for _, target := range targets {
		table := target.Table()
		setup := table.Execution.Run
		if setup.Emulated != "" || table.Partial() || !table.Claims.Includes(ir.Latest) {
			continue
		}
		if rival := best[setup.Runner]; rival == nil || len(setup.Build) == 0 && len(rival.Table().Execution.Run.Build) > 0 {
			best[setup.Runner] = target
		}
	}
	return best
}
