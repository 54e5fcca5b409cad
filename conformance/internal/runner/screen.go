package runner

import (
	"context"
	"errors"
	"fmt"

	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

// screen lowers each case alone, and gives those that are left to run.
func (s *session) screen(ctx context.Context) (runnable []*suite.Case, err error) {
	for _, c := range s.Cases {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		for _, mode := range modesThatDiffer(c, s.modes) {
			if err := s.screenOne(attempt{c, mode}); err != nil {
				return nil, err
			}
		}
		if s.results[c] == nil {
			runnable = append(runnable, c)
		}
	}
	return runnable, nil
}

func (s *session) screenOne(a attempt) error {
	lowered, err := lower.Lower(a.Program, s.Target, a.mode)
	rejection, rejected := errors.AsType[*ir.UnsupportedError](err)
	failed := func(err error) {
		s.fail(&failure{Fault: Fault{Case: a.Case, Err: err, Refused: true}, mode: a.mode, final: true})
	}
	switch {
	case a.Rejected != "":
		want := &ir.UnsupportedError{Target: s.table.Name, Variant: a.Rejected, Spec: a.Program.Spec}
		if !rejected || lowered != nil || rejection.Error() != want.Error() {
			failed(fmt.Errorf("lowering must give %q, but gave: %v", want, err))
		}
		s.settle(a.Case, Passed, "")
	case !s.table.Claims.Includes(a.Program.Spec):
		if !rejected {
			failed(fmt.Errorf("the program is past the claim, so lowering must reject it, but gave: %v", err))
		}
		s.settle(a.Case, Unclaimed, "")
	case rejected && s.table.Partial():
		s.settle(a.Case, Unsupported, rejection.Variant)
	case err != nil:
		failed(err)
	default:
		s.uses[a] = lowered.Used
		return s.checkCode(a, lowered.Code)
	}
	return nil
}

func (s *session) checkCode(a attempt, code []byte) error {
	rule, err := BrokenRule(a.Case, s.table, code)
	if rule != nil {
		f := &failure{Fault: Fault{Case: a.Case, Err: errors.New("the code lacks " + rule.What)}, mode: a.mode, final: true}
		if id := form.Named(rule.Form); id != form.None {
			f.uses = []lower.Use{{Form: id}}
		}
		s.fail(f)
	}
	return err
}

// BrokenRule gives the first of a case's rules that its code does not meet, or nil.
func BrokenRule(c *suite.Case, table *lower.Table, code []byte) (*suite.CodeRule, error) {
	for i := range c.Shows {
		if held, err := c.Shows[i].Holds(table, code); err != nil {
			return nil, err
		} else if !held {
			return &c.Shows[i], nil
		}
	}
	return nil, nil
}
