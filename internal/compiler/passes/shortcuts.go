package passes

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

const (
	// mostForks is how many forks in a row a loop may have and stay as it is.
	mostForks = 18
	// forksPerRun is how many of them one shortcut passes.
	forksPerRun = 8
)

// addShortcuts keeps down the number of shortest paths through a loop. A fork is an If or a guard,
// and each one in a row doubles that number; SwiftShader's compiler walks them all.
//
//	Loop {               Loop {
//	  fork 1               If always { fork 1 ... fork 8 }
//	  ...          =>      If always { fork 9 ... fork 16 }
//	  fork 20              fork 17 ... fork 20
//	}                    }
//
// The one shortest path now skips each If. Its condition is n|1 != 0, which compilers that know
// bits fold away.
func addShortcuts(k *lir.Kernel, options *Options) {
	s := &shortcutter{Builder: lir.Builder{Kernel: k}}
	s.findLoops(k.Body, options.Nesting)
	if s.always != nil {
		k.Body = append(s.Block, k.Body...)
		repairScopes(k)
	}
}

type shortcutter struct {
	// Block holds what computes always.
	lir.Builder
	always *lir.Instr
}

func (s *shortcutter) findLoops(block []*lir.Instr, room int) {
	for _, in := range block {
		if !in.IsLoop() {
			s.findLoops(in.Body, room-1)
			s.findLoops(in.Else, room-1)
			continue
		}
		if _, peak := countForks(in.Body); peak > mostForks {
			in.Body, _ = s.shorten(in.Body, room-1)
		}
	}
}

func isFork(in *lir.Instr) bool { return in.IsNest() || in.IsMemory() && !in.Bare }

func holdsForks(in *lir.Instr) bool {
	return slices.ContainsFunc(in.Body, isFork) || slices.ContainsFunc(in.Else, isFork)
}

// forksThrough bounds the doublings from before an instruction to after it, given those of its blocks.
func forksThrough(in *lir.Instr, body, otherwise int) int {
	switch {
	case !isFork(in), in.Op == lir.Loop:
		return 0
	case in.Op == lir.If && len(in.Else) == 0 && holdsForks(in):
		return 0 // It is its own shortcut.
	}
	return 1 + max(body, otherwise)
}

// countForks bounds the doublings from the start of a block to its end, and to any place in it.
func countForks(block []*lir.Instr) (through, peak int) {
	for _, in := range block {
		body, bodyPeak := countForks(in.Body)
		otherwise, otherPeak := countForks(in.Else)
		peak = max(peak, through+bodyPeak, through+otherPeak)
		through += forksThrough(in, body, otherwise)
	}
	return through, max(peak, through)
}

// shorten gives a block with its shortcuts, and the doublings after the last of them.
func (s *shortcutter) shorten(block []*lir.Instr, room int) (shortened []*lir.Instr, forks int) {
	var run []*lir.Instr
	for _, in := range block {
		var body, otherwise int
		in.Body, body = s.shorten(in.Body, room-1)
		in.Else, otherwise = s.shorten(in.Else, room-1)
		own := forksThrough(in, body, otherwise)
		// Forks before a nest would multiply those within it.
		if forks > 0 && (holdsForks(in) || own > 0 && forks+own > forksPerRun) {
			shortened = append(shortened, s.skippable(run, room)...)
			run, forks = nil, 0
		}
		run = append(run, in)
		forks += own
	}
	return append(shortened, run...), forks
}

func (s *shortcutter) skippable(run []*lir.Instr, room int) []*lir.Instr {
	if height(run) >= room {
		return run
	}
	if s.always == nil {
		// Any word of the parameter block will do. A claim of spec 1.0 has no NumWorkgroups.
		odd := s.Apply(form.BitOrU32, s.Input(form.BufLen, lir.ParameterGroups), s.Word(1))
		s.always = s.Apply(form.NeU32, odd, s.Word(0))
		s.always.Name = "always"
	}
	shortcut := s.New(lir.If, lir.Void, s.always)
	shortcut.Body = run
	return []*lir.Instr{shortcut}
}
