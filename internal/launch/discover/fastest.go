package discover

import (
	"context"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

// bySpeed orders the runners. Those that can reach a GPU count twice: with one, and without.
var bySpeed = []struct {
	runner lower.Runner
	gpu    bool
}{
	{lower.CUDARunner, true}, {lower.VulkanRunner, true}, {lower.WebGPURunner, true}, {lower.OpenCLRunner, true},
	{lower.NativeRunner, false}, {lower.OpenCLRunner, false}, {lower.VulkanRunner, false}, {lower.WebGPURunner, false},
	{lower.CommandRunner, false},
}

// Fastest opens the first of the Contenders that runs here. It gives no target when none does.
func Fastest(ctx context.Context, targets []lower.Target) (lower.Target, *device.Device, error) {
	best := bestByRunner(targets)
	failed := map[lower.Runner]bool{}
	for _, choice := range bySpeed {
		target := best[choice.runner]
		if target == nil || failed[choice.runner] {
			continue
		}
		execution := target.Table().Execution
		opened, err := device.Open(ctx, execution, execution.Run, device.Options{})
		switch {
		case err == nil && (opened.Info().GPU || !choice.gpu):
			return target, opened, nil
		case err == nil:
			opened.Close()
		case ctx.Err() != nil:
			return nil, nil, context.Cause(ctx)
		default:
			failed[choice.runner] = true
		}
	}
	return nil, nil, nil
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
