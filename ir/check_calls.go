package ir

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
)

const libraryPrefix = "primitive."

// cost measures a body as if its calls were inlined.
type cost struct{ nodes, nesting, calls int }

// opSummary is all that a call needs to know of an op, so that each op is walked once.
type opSummary struct {
	op                *Op
	started, finished bool
	params            []Type
	result            Type
	cost              cost
}

func (c *checker) checkOps() {
	if len(c.program.Ops) == 0 {
		return
	}
	c.ops = make(map[string]*opSummary, len(c.program.Ops))
	summaries := make([]opSummary, len(c.program.Ops))
	for i := range summaries {
		op := &c.program.Ops[i]
		summaries[i].op = op
		c.path = append(c.path[:0], step{"ops", i})
		c.checkName(op.ID, "an op", op.At)
		if strings.HasPrefix(op.ID, libraryPrefix) {
			c.fault(op.At, rule.OpID, "op "+source.Quote(op.ID)+" has the library's prefix", "choose an id that does not start with `"+libraryPrefix+"`")
		}
		if c.ops[op.ID] != nil {
			c.fault(op.At, rule.OpID, "op "+source.Quote(op.ID)+" is registered twice", "rename one")
		} else {
			c.ops[op.ID] = &summaries[i]
		}
	}
	c.path = c.path[:0]
	for i := range summaries {
		c.summarize(&summaries[i])
	}
}

// summarize walks an op at its first mention, since a call needs the type of its result.
func (c *checker) summarize(s *opSummary) {
	if s.started || c.exhausted() {
		return
	}
	s.started = true
	caller, floor := c.body, c.scope.floor
	c.body, c.scope.floor = body{op: s.op}, len(c.scope.live)
	s.params = make([]Type, len(s.op.Params))
	for i, param := range s.op.Params {
		s.params[i] = c.paramType(param)
		c.declare(variable{name: param.Name, of: s.params[i]}, s.op.At)
	}
	c.stmts("body", s.op.Body)
	c.path, c.tooDeep = append(c.path, step{"result", noIndex}), false
	s.result = c.expr(s.op.Result, operandOf{at: s.op.At})
	s.cost, s.finished = c.cost, true
	c.scope.leave(c.scope.floor)
	c.body, c.scope.floor = caller, floor
}

func (c *checker) paramType(param Param) Type {
	if !useMember(c, param.Type, "parameter's type", c.op.At) {
		return faulty
	}
	if !param.Type.HasValues() {
		c.fault(c.op.At, rule.Mismatch, fmt.Sprintf("parameter %s is %s, which has no values", source.Quote(param.Name), param.Type), "use U32")
		return faulty
	}
	return param.Type
}

func (c *checker) call(e *Call, to operandOf) Type {
	params, result, resolved := c.callee(e)
	if resolved && len(params) != len(e.Args) {
		c.fault(e.At, rule.Mismatch, fmt.Sprintf("the call of %s has %d arguments", source.Quote(e.OpID), len(e.Args)), fmt.Sprintf("pass %d", len(params)))
		resolved = false
	}
	for i, arg := range e.Args {
		if got := c.expr(arg, to); resolved && got != params[i] {
			c.want(got, params[i], rule.Mismatch, fmt.Sprintf("argument %d of %s", i+1, source.Quote(e.OpID)), e.At)
		}
		if c.exhausted() {
			break
		}
	}
	return result
}

func (c *checker) callee(e *Call) (params []Type, result Type, resolved bool) {
	if s := c.ops[e.OpID]; s != nil {
		if c.summarize(s); s.finished {
			c.inline(e, s.cost)
		} else if s.started {
			c.fault(e.At, rule.CallDepth, "op "+source.Quote(e.OpID)+" calls itself, directly or through others", "use a loop")
		}
		return s.params, s.result, s.started
	}
	id := form.Named(e.OpID)
	if info := form.Describe(id); info.Kind == kind.Library {
		return info.Operands, info.Result, c.useForm(id, e.At)
	}
	c.fault(e.At, rule.OpID, "op "+source.Quote(e.OpID)+" is not registered", c.suggest(e.OpID, c.opIDs, "add it to the program's ops"))
	return nil, faulty, false
}

func (c *checker) opIDs() []string {
	ids := slices.Sorted(maps.Keys(c.ops))
	for id := range form.Count {
		if info := form.Describe(id); info.Kind == kind.Library {
			ids = append(ids, info.Name)
		}
	}
	return ids
}

// inline adds a callee's cost to the body's. A limit is reported at the call that first passes it.
func (c *checker) inline(e *Call, callee cost) {
	c.cost.nodes = min(c.cost.nodes+callee.nodes, limit.InlinedNodes+1)
	c.cost.nesting = max(c.cost.nesting, c.nesting+callee.nesting)
	c.cost.calls = max(c.cost.calls, callee.calls+1)
	if callee.nesting <= limit.Nesting && c.nesting+callee.nesting > limit.Nesting {
		c.fault(e.At, rule.Nesting, fmt.Sprintf("If, Loop and Block nest more than %d deep once %s is inlined", limit.Nesting, source.Quote(e.OpID)), "flatten the op or the code around the call")
	}
	if callee.calls == limit.CallDepth {
		c.fault(e.At, rule.CallDepth, fmt.Sprintf("calls go more than %d deep from %s", limit.CallDepth, source.Quote(e.OpID)), "merge some of these ops")
	}
}

// inEntry refuses, inside an op, a node that sees or changes more than the op's own variables.
func (c *checker) inEntry(n Node) bool {
	if c.op != nil {
		c.fault(n.Pos(), rule.Impure, fmt.Sprintf("op %s holds a %s, but must be pure", source.Quote(c.op.ID), n.Variant()), "move that to the caller, and pass values as arguments")
	}
	return c.op == nil
}
