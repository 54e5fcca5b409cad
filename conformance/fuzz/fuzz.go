// Package fuzz compares targets with the reference on random programs, and shrinks each failure.
//
// A campaign is a numbered list of kernels, fixed by its seed. Even kernels hold one program, and
// odd ones hold many, since most drivers take longer to start compiling than to compile. The
// reference answers each program once, under its race detector, for all targets of one claim.
package fuzz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/isobyte/isobyte/conformance/internal/sample"
	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/lower"
)

// The bounds and the usual value of Options.Pack.
const (
	DefaultPack = 24
	MaxPack     = sample.MaxPrograms
)

// Options describes a campaign. With neither Programs nor Time, it runs until its context ends.
type Options struct {
	Seed uint64
	// Programs is how many there are, in all shards together.
	Programs int
	// Time is when to stop starting kernels.
	Time time.Duration
	// Shard, counted from 1, picks one of Shards disjoint parts of the campaign.
	Shard, Shards int
	// Pack is how many programs share an odd kernel.
	Pack int
	// Floats has every program compute with floats, and most of its values be floats.
	Floats bool
	// Setup names how each target is built and run. Empty means its usual way.
	Setup string
	// Lowering, when set, is used for every kernel. Otherwise one in four is not optimized.
	// Unless it names features, kernels take turns among the portable texts and those that the device allows.
	Lowering *lower.Options
	// Jobs is how many kernels are tried at once. 0 means one for each core.
	Jobs int
	// MaxFailures ends a target's part in the campaign. 0 means 3, since more mostly repeat the first.
	MaxFailures int
	// ReduceTime bounds the shrinking of one failure. 0 means two minutes.
	ReduceTime time.Duration
	// Folder receives a folder for each failure. When empty, nothing is written.
	Folder string
	// SkipUnavailable notes a target that cannot run here in the report, in place of failing.
	SkipUnavailable bool
	// Progress is called as each target begins a kernel, never twice at once.
	Progress func(target string, kernel, programsDone int)
}

// Run runs a campaign. Faults of the targets are in the report; the error is a
// *device.UnavailableError when a target, or with SkipUnavailable every target, cannot run here.
// When ctx ends, Run gives the report so far along with the error.
func Run(ctx context.Context, targets []lower.Target, options Options) (*Report, error) {
	if err := options.complete(); err != nil {
		return nil, err
	}
	c := &campaign{Options: options, report: &Report{Seed: options.Seed, Pack: options.Pack, Floats: options.Floats, Shard: options.Shard, Shards: options.Shards}}
	defer c.close()
	if err := c.open(ctx, targets); err != nil {
		return nil, err
	}
	began := time.Now()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(options.Jobs)
	for number, programs := range options.kernels {
		if ctx.Err() != nil || c.allFailed() || options.Time > 0 && time.Since(began) > options.Time {
			break
		}
		group.Go(func() error { return c.try(ctx, number, programs) })
	}
	err := cmp.Or(context.Cause(ctx), group.Wait())
	c.report.Seconds = time.Since(began).Round(time.Millisecond).Seconds()
	return c.report, err
}

func (o *Options) complete() error {
	if o.Shard == 0 && o.Shards == 0 {
		o.Shard, o.Shards = 1, 1
	}
	o.Pack, o.Jobs, o.ReduceTime = cmp.Or(o.Pack, DefaultPack), cmp.Or(o.Jobs, runtime.GOMAXPROCS(0)), cmp.Or(o.ReduceTime, 2*time.Minute)
	o.MaxFailures = cmp.Or(o.MaxFailures, 3)
	switch {
	case o.Shard < 1 || o.Shard > o.Shards:
		return fmt.Errorf("there is no shard %d of %d. Fix: count shards from 1", o.Shard, o.Shards)
	case o.Pack < 1 || o.Pack > MaxPack:
		return fmt.Errorf("a kernel cannot hold %d programs. Fix: pack from 1 to %d", o.Pack, MaxPack)
	case o.Programs < 0 || o.Time < 0 || o.Jobs < 0 || o.MaxFailures < 0 || o.ReduceTime < 0:
		return errors.New("a count or a time is negative. Fix: give 0 or more")
	}
	return nil
}

// kernels yields the number of each kernel of the shard, and how many programs it holds.
// Shards take turns by pairs, so that each gets both kinds.
func (o *Options) kernels(yield func(number, programs int) bool) {
	for pair := o.Shard - 1; ; pair += o.Shards {
		packed := o.Pack
		if o.Programs > 0 {
			packed = min(packed, o.Programs-pair*(o.Pack+1)-1)
		}
		if packed < 0 || !yield(2*pair, 1) || packed == 0 || !yield(2*pair+1, packed) {
			return
		}
	}
}

// lowering mixes the number's bits, so that no shard sees only one choice.
func (o *Options) lowering(number int, featureSets []feature.Set, abi lower.ABI) lower.Options {
	const goldenRatio = 0x9E3779B9
	mixed := uint32(number+1) * goldenRatio
	options := lower.Options{NoOptimize: mixed>>30 == 0}
	if o.Lowering != nil {
		options = *o.Lowering
	}
	if options.Features == 0 {
		options.Features = featureSets[int(mixed>>16)%len(featureSets)]
	}
	if options.ABI == 0 && abi > lower.ABI1 && mixed>>12&3 != 0 {
		options.ABI = abi
	}
	return options
}
