package ir

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/base/reuse"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/spelling"
)

// Analyze validates a program and lists its features. It takes time linear in the program's size,
// and stops at the node limit, so a tree that shares nodes or holds itself is safe to pass.
func Analyze(p *Program) *Analysis {
	c := check(p)
	defer idleCheckers.Put(c)
	return &Analysis{Features: c.features, Errors: c.faults}
}

// Validate gives nil for a valid program, and otherwise an ErrorList of all independent faults.
// When the program holds variants that this build does not know, it lists just those.
func Validate(p *Program) error {
	analysis := Analyze(p)
	var unknown ErrorList
	for _, feature := range analysis.Features {
		if feature.Since == "" && len(unknown) < limit.Faults {
			unknown = append(unknown, &Error{
				Pos: feature.Pos, Code: rule.LaterSpec, Message: "unsupported IR variant " + source.Quote(feature.Name),
				Fix: unknownFix(feature.Name),
			})
		}
	}
	if unknown != nil {
		return unknown.Err()
	}
	return analysis.Errors.Err()
}

// faulty is the type of an expression whose fault has been reported. It matches every type, so
// that one fault gives one error.
const faulty Type = ""

var oldest = variant.Versions()[0]

// checker walks a program once.
type checker struct {
	program *Program
	// spec is the program's version, or the latest when that is malformed.
	spec     Version
	faults   ErrorList
	features []Feature
	noted    map[Feature]bool

	buffers map[string]*Buffer
	ops     map[string]*opSummary
	scope   scope
	flow    flow
	body

	// hasTeams is set by the first expression for teams.
	hasTeams bool
	nodes    int
}

// body is the state of the walk through the entry or one op.
type body struct {
	// op is nil in the entry.
	op   *Op
	path []step
	// loop is the innermost loop, and control the innermost condition or bound.
	loop    *loopFlow
	control cell
	nesting int
	// tooDeep keeps one statement from reporting each of its deep branches.
	tooDeep bool
	cost    cost
}

// step leads from a statement to one that it holds, or with no index to a named part.
type step struct {
	field string
	index int
}

const noIndex = -1

var idleCheckers reuse.Pool[checker]

func check(p *Program) *checker {
	c := idleCheckers.Get()
	*c = checker{
		program: p, flow: flow{cells: reuse.Zeroed(c.flow.cells, 1), links: c.flow.links[:0]},
		scope: scope{live: c.scope.live[:0], latest: reuse.Emptied(c.scope.latest)}, noted: reuse.Emptied(c.noted),
	}
	if p == nil {
		c.fault(Pos{}, rule.Mismatch, "the program is nil", "pass a program")
		return c
	}
	c.path = make([]step, 0, 8)
	c.checkHeader()
	c.checkBuffers()
	c.checkOps()
	c.stmts("entry", p.Entry)
	if c.exhausted() {
		return c
	}
	if c.cost.nodes > limit.InlinedNodes {
		c.fault(p.At, rule.Limit, fmt.Sprintf("the program has more than %d nodes once its calls are inlined", limit.InlinedNodes), "call large ops from a loop instead of many times")
	}
	c.checkMemory()
	c.checkBarriers()
	return c
}

func (c *checker) checkHeader() {
	p := c.program
	if c.spec = p.Spec; !p.Spec.Includes(oldest) {
		c.spec = Latest
		c.fault(p.At, rule.Mismatch, source.Quote(string(p.Spec))+" is not a spec version", fmt.Sprintf("write one such as %s", Latest))
	}
	for axis, size := range p.WorkgroupSize {
		if size == 0 {
			c.fault(p.At, rule.WorkgroupSize, fmt.Sprintf("the workgroup size is 0 on axis %d", axis), "make it at least 1")
		}
	}
	if c.invocations() > limit.Invocations {
		c.fault(p.At, rule.Limit, fmt.Sprintf("the workgroup size %v has more than %d invocations", p.WorkgroupSize, limit.Invocations), "use more workgroups of a smaller size")
	}
	if z := p.WorkgroupSize[2]; z > limit.InvocationsZ {
		c.fault(p.At, rule.Limit, fmt.Sprintf("the workgroup size is %d on axis 2, and the limit is %d", z, limit.InvocationsZ), "move invocations to the other axes")
	}
}

// invocations gives the size of a workgroup. Past the limit, it gives one more than that.
func (c *checker) invocations() uint64 {
	product := uint64(1)
	for _, size := range c.program.WorkgroupSize {
		product = min(product*uint64(max(size, 1)), limit.Invocations+1)
	}
	return product
}

// fault records an error. Where there is no line to point at, the message starts with a path.
func (c *checker) fault(at Pos, code Code, message, fix string) {
	if len(c.faults) > limit.Faults {
		return
	}
	if len(c.faults) == limit.Faults {
		code, message, fix = rule.Limit, fmt.Sprintf("stopped after %d errors", limit.Faults), "mend them and try again"
	}
	c.faults = append(c.faults, spelling.ForItsFile(&Error{Pos: at, Code: code, Message: site{place: c.place(at)}.prefix(message), Fix: fix}))
}

func (c *checker) place(at Pos) string {
	if at.Line != 0 {
		return ""
	}
	parts := make([]string, 0, len(c.path)+1)
	if c.op != nil {
		parts = append(parts, "op "+source.Quote(c.op.ID))
	}
	for _, s := range c.path {
		if s.index == noIndex {
			parts = append(parts, s.field)
		} else {
			parts = append(parts, fmt.Sprintf("%s[%d]", s.field, s.index))
		}
	}
	return strings.Join(parts, ".")
}

// use notes a feature. It reports false when the program's spec lacks it or this build does not
// know it; nothing more is then said of the construct.
func (c *checker) use(name string, since Version, at Pos) bool {
	if since == oldest {
		return true
	}
	if key := (Feature{Name: name, Since: since}); !c.noted[key] {
		c.noted[key] = true
		c.features = append(c.features, Feature{Name: name, Since: since, Pos: at})
	}
	if since == "" {
		return false
	}
	if !c.spec.Includes(since) {
		c.fault(at, rule.LaterSpec, fmt.Sprintf("`%s` needs spec %s, but the program has spec %s", name, since, c.spec), fmt.Sprintf("set the program's spec to %s", since))
		return false
	}
	return true
}

func (c *checker) useForm(id form.ID, at Pos) bool {
	info := form.Describe(id)
	return c.use(info.Feature, info.Since, at)
}

// member is a type, access mode or operator.
type member interface {
	~string
	Since() Version
	String() string
}

func useMember[M member](c *checker, m M, what string, at Pos) bool {
	if m == "" {
		c.fault(at, rule.Mismatch, "the "+what+" is missing", "give one")
		return false
	}
	since := m.Since()
	return since == oldest || c.use(m.String(), since, at)
}

// enter counts a node, and reports whether to look into it.
func (c *checker) enter(n Node, what string, parent Pos) bool {
	if c.exhausted() {
		return false
	}
	c.nodes++
	c.cost.nodes++
	value := reflect.ValueOf(n)
	missing := n == nil || value.Kind() == reflect.Pointer && value.IsNil()
	if !missing && c.exhausted() {
		parent = n.Pos()
	}
	switch {
	case c.exhausted():
		c.fault(parent, rule.Nodes, fmt.Sprintf("the program has more than %d statements and expressions", limit.Nodes), "split it, or move repeated code into a loop or an op")
	case missing:
		c.fault(parent, rule.Mismatch, what+" is nil", "give one")
	default:
		return true
	}
	return false
}

func (c *checker) exhausted() bool { return c.nodes > limit.Nodes }

// reject notes a node that has no rules here, which no one may then run or lower.
func (c *checker) reject(n Node) { c.use(n.Variant(), "", n.Pos()) }

func (c *checker) checkName(name, of string, at Pos) {
	if !validName(name) {
		c.fault(at, rule.Mismatch, fmt.Sprintf("%s is not a valid name for %s", source.Quote(name), of), "use a non-empty UTF-8 string")
	}
}

// suggest words the fix for an unknown name. Only the first faults get a search, to stay linear.
func (c *checker) suggest(wrong string, choices func() []string, otherwise string) string {
	const searches = 20
	if len(c.faults) < searches {
		return source.SuggestOr(wrong, choices(), otherwise)
	}
	return otherwise
}
