package conformance

import (
	"context"
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/certificates"
	"github.com/isobyte/isobyte/conformance/internal/digest"
	"github.com/isobyte/isobyte/conformance/internal/families"
	"github.com/isobyte/isobyte/conformance/internal/runner"
	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/launch/discover"
	"github.com/isobyte/isobyte/lower"
)

// Subject is what the suite would test of one target in this build. It needs no device, and is
// for one goroutine at a time.
type Subject struct {
	target lower.Target
	// lowered keeps what each scope came to, since a target's certificates have few between them.
	lowered map[scope]runner.Digests
}

// scope is all that picks the cases and modes of a whole run.
type scope struct {
	abi        lower.ABI
	features   feature.Set
	exhaustive bool
}

// NewSubject starts on a target. The work is done when it is asked for.
func NewSubject(target lower.Target) *Subject {
	return &Subject{target: target, lowered: map[scope]runner.Digests{}}
}

// Changes says how this build differs from what a certificate tested. A certificate with no
// changes is fresh; any other is stale. Every machine gives the same answer.
func (s *Subject) Changes(ctx context.Context, c *certificates.Certificate) ([]string, error) {
	table := s.target.Table()
	_, noSetup := discover.FindSetup(s.target, c.Setup)
	_, noFeature := feature.Parse(c.Features...)
	switch {
	case c.Target != table.Name:
		return []string{"it is of another target"}, nil
	case c.Format == certificates.Format:
		return []string{"format 1 does not name the code that ran"}, nil
	case c.Claim != table.Claims:
		return []string{fmt.Sprintf("the target now claims %s", table.Claims)}, nil
	case noSetup != nil:
		return []string{"the target has no such setup"}, nil
	case noFeature != nil:
		return []string{"it names a feature that this build lacks"}, nil
	}
	now, err := s.Digests(ctx, c)
	if err != nil {
		return nil, err
	}
	var changes []string
	for _, part := range []struct{ then, now, change string }{
		{c.Ran.Cases, now.Cases, "the cases have changed"},
		{c.Ran.Code, now.Code, "the lowered code has changed"},
		{c.Ran.Build, now.Build, "a build command or support file has changed"},
		{c.Ran.Runner, now.Runner, "the runner has changed"},
	} {
		if part.then != part.now {
			changes = append(changes, part.change)
		}
	}
	return changes, nil
}

// Digests names what this build would test in a run like a certificate's: one with its setup,
// platform and features, and as exhaustive.
func (s *Subject) Digests(ctx context.Context, like *certificates.Certificate) (certificates.Digests, error) {
	setup, err := discover.FindSetup(s.target, like.Setup)
	if err != nil {
		return certificates.Digests{}, err
	}
	features, err := feature.Parse(like.Features...)
	if err != nil {
		return certificates.Digests{}, err
	}
	return s.digests(ctx, setup, like.Platform, scope{features: features, exhaustive: like.Exhaustive})
}

func (s *Subject) digests(ctx context.Context, setup lower.Setup, platform string, of scope) (certificates.Digests, error) {
	of.abi = s.target.Table().ABIFor(setup)
	lowered, err := s.lower(ctx, of)
	if err != nil {
		return certificates.Digests{}, err
	}
	version, err := digest.Runner(setup.Runner, platform)
	build := digest.Build(s.target.Table().Execution, setup, of.features)
	return certificates.Digests{Cases: lowered.Cases, Code: lowered.Code, Build: build, Runner: version}, err
}

func (s *Subject) lower(ctx context.Context, of scope) (runner.Digests, error) {
	if known, ok := s.lowered[of]; ok {
		return known, nil
	}
	cases, err := pickCases(Options{Exhaustive: of.exhaustive})
	if err != nil {
		return runner.Digests{}, err
	}
	lowered, err := runner.Digest(ctx, runner.Job{Target: s.target, Cases: cases, Packer: &packer, Features: of.features, ABI: of.abi})
	if err != nil {
		return runner.Digests{}, err
	}
	s.lowered[of] = lowered
	return lowered, nil
}

// Cases names the cases that use each text when they are lowered alone, by the text's [lower.Label].
func (s *Subject) Cases(ctx context.Context) (map[string][]string, error) {
	cases, err := families.All()
	if err != nil {
		return nil, err
	}
	return runner.Users(ctx, runner.Job{Target: s.target, Cases: cases, Features: s.target.Table().Execution.Features})
}

// ChecksText reports whether a case holds the target's text for a form to a pattern. A barrier
// needs that, since a driver can give the right bytes for one that is too weak.
func (s *Subject) ChecksText(id form.ID) (bool, error) {
	cases, err := families.All()
	if err != nil {
		return false, err
	}
	isOfForm := func(rule suite.CodeRule) bool { return rule.Form == form.Describe(id).Name }
	return slices.ContainsFunc(cases, func(c *suite.Case) bool { return slices.ContainsFunc(c.RulesFor(s.target.Table()), isOfForm) }), nil
}
