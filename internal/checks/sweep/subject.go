package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/lower"
)

// portableSuffix marks a subject that uses none of its device's features.
const portableSuffix = "+portable"

// subject is a target in one mode.
type subject struct {
	name   string
	device *isobyte.Device
}

func checkName(name string) error {
	if !slices.Contains(isobyte.Targets(), strings.TrimSuffix(name, portableSuffix)) {
		return fmt.Errorf("there is no target %q\nFix: name one of %s, alone or with %s", name, strings.Join(isobyte.Targets(), ", "), portableSuffix)
	}
	return nil
}

func open(ctx context.Context, name string) (s subject, err error) {
	s.name = name
	plain, portable := strings.CutSuffix(name, portableSuffix)
	all := targets.All()
	if i := slices.IndexFunc(all, func(t lower.Target) bool { return t.Table().Name == plain }); i >= 0 {
		s.device, err = isobyte.OpenTarget(ctx, all[i], isobyte.Options{Portable: portable})
	} else {
		s.device, err = isobyte.Open(ctx, plain)
	}
	return s, err
}

// kernel is a part that is ready to run.
type kernel struct {
	compiled *isobyte.Kernel
	recipes  *isobyte.Buffer
}

func (s subject) compile(ctx context.Context, p part, keep bool) (k kernel, err error) {
	program, err := p.program(keep)
	if err != nil {
		return k, err
	}
	var words []uint32
	for _, r := range p.recipes() {
		words = append(words, r.words()...)
	}
	if k.compiled, err = s.device.Compile(ctx, program); err != nil {
		return k, err
	}
	if k.recipes, err = isobyte.Upload(s.device, words); err != nil {
		k.compiled.Close()
	}
	return k, err
}

func (k kernel) close() {
	k.compiled.Close()
	k.recipes.Close()
}

// run computes count blocks, from the ordinal first.
func (k kernel) run(ctx context.Context, first, count int, out isobyte.Arg) error {
	return k.compiled.Run(ctx, isobyte.Groups(count), isobyte.Param("first", first), k.recipes.As("recipes"), out)
}

// checksums gives those of the first count blocks.
func (s subject) checksums(ctx context.Context, p part, count int) ([]uint32, error) {
	// A driver may end a dispatch that takes seconds.
	const perDispatch = 1 << 14
	k, err := s.compile(ctx, p, false)
	if err != nil {
		return nil, err
	}
	defer k.close()
	sums := make([]uint32, count)
	for first := 0; first < count; first += perDispatch {
		piece := sums[first:min(first+perDispatch, count)]
		if err := k.run(ctx, first, len(piece), isobyte.Slice("out", piece)); err != nil {
			return nil, err
		}
	}
	return sums, nil
}

// fetch gives the results of one block.
func (s subject) fetch(ctx context.Context, p part, ordinal int) (*block, error) {
	k, err := s.compile(ctx, p, true)
	if err != nil {
		return nil, err
	}
	defer k.close()
	var results block
	return &results, k.run(ctx, ordinal, 1, isobyte.Slice("out", results[:]))
}
