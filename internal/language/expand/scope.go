package expand

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/isobyte/isobyte/internal/base/reuse"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// nameBytesPerStep charges for hashing a long name.
const nameBytesPerStep = 64

// frame is the kernel, a func, a top-level constant, or one inlined call of a proc.
type frame struct {
	file *file
	// site is the user's line that stands for every place in a built-in file.
	site ir.Pos
	// pure says that the statements go into an op.
	pure bool
	// sealed marks a func that is expanded at its call, whose purity the validator cannot see.
	sealed bool
	calls  int
	// prefix starts the IR names of variables that outlive the call.
	prefix string
	exit   *exit
	loop   *loop
	// clauseEnd is where `break` goes, if a switch is nearer than a loop.
	clauseEnd *label
	// unrolling counts the unrolled loops around the current statement.
	unrolling int
	// unseen holds a kernel's parameters in its workgroup size, where they would seem to hide the file's names.
	unseen []syntax.Field
	generics
}

func (x *expander) pos(at syntax.Pos) ir.Pos {
	if x.frame.file.builtIn {
		return x.frame.site
	}
	return x.frame.file.pos(at)
}

// local is a name declared inside a body.
type local struct {
	name  string
	frame *frame
	value value
	// writtenAsConstant marks a `const` that is the same in every call and pass.
	writtenAsConstant bool
	isTemporary       bool
	// hidden is the entry of scopes.latest that this one replaced.
	hidden int
}

// scopes keeps two stacks. That of source names is lexical. That of IR names keeps each live one
// unique, though inlining puts the variables of many frames side by side.
type scopes struct {
	locals []local
	// latest maps a name to its place in locals, counted from 1.
	latest map[string]int
	// floor is the number of locals outside the innermost scope.
	floor  int
	live   []string
	isLive map[string]bool
	serial int
}

var idleScopes reuse.Pool[scopes]

// emptied gives fresh scopes in the memory of these.
func (s *scopes) emptied() scopes {
	if cap(s.live) > 1024 {
		*s = scopes{} // isLive is empty by now, but as costly to clear as when it was full.
	}
	return scopes{locals: s.locals[:0], latest: reuse.Emptied(s.latest), live: s.live[:0], isLive: reuse.Emptied(s.isLive)}
}

// enter opens a scope of source names, and gives what leave needs to end it.
func (s *scopes) enter() (outerFloor int) {
	outerFloor, s.floor = s.floor, len(s.locals)
	return outerFloor
}

func (s *scopes) leave(outerFloor int) {
	for i := len(s.locals) - 1; i >= s.floor; i-- {
		s.latest[s.locals[i].name] = s.locals[i].hidden
	}
	s.locals, s.floor = s.locals[:s.floor], outerFloor
}

// declaredHere reports whether the innermost scope has the name. An outer scope's may be hidden.
func (s *scopes) declaredHere(name *syntax.Name) bool {
	return !name.Blank() && s.latest[name.Text] > s.floor
}

// release ends the IR names claimed since that stack had this height.
func (s *scopes) release(height int) {
	for _, name := range s.live[height:] {
		delete(s.isLive, name)
	}
	s.live = s.live[:height]
}

// fresh claims the IR name for a name that the current frame declares.
func (x *expander) fresh(name string) string {
	if x.frame.prefix != "" {
		name = x.frame.prefix + shorten(name)
	}
	return x.claim(name)
}

// claim gives the wanted IR name when it is free, and otherwise one like it.
func (s *scopes) claim(wanted string) string {
	name := wanted
	for s.isLive[name] {
		s.serial++
		name = shorten(wanted) + "_" + strconv.Itoa(s.serial)
	}
	s.isLive[name], s.live = true, append(s.live, name)
	return name
}

// temporary gives an IR name that no other variable has, live or not, so its Let may be inserted
// before statements that exist. No identifier holds a percent sign.
func (x *expander) temporary(role string) string {
	for {
		x.serial++
		if name := "%" + role + strconv.Itoa(x.serial); !x.isLive[name] {
			return name
		}
	}
}

// shorten bounds a name that others are derived from.
func shorten(name string) string {
	const longest = 48
	if len(name) <= longest {
		return name
	}
	return strings.ToValidUTF8(name[:longest], "")
}

func (x *expander) findLocal(name string) *local {
	x.work(len(name) / nameBytesPerStep)
	if place := x.latest[name]; place > 0 && x.locals[place-1].frame == x.frame {
		return &x.locals[place-1]
	}
	return nil
}

func (x *expander) bind(name *syntax.Name, v value) {
	if name.Blank() {
		return
	}
	x.work(elementSteps + len(name.Text)/nameBytesPerStep)
	if x.declaredHere(name) {
		x.fail(name.Pos, rule.Shadowing, source.Quote(name.Text)+" is already declared in this block", "choose another name, or assign to it with `=`")
	}
	v.hold = named
	x.locals = append(x.locals, local{name: name.Text, frame: x.frame, value: v, hidden: x.latest[name.Text]})
	x.latest[name.Text] = len(x.locals)
}

func (x *expander) resolve(name *syntax.Name) value {
	if l := x.findLocal(name.Text); l != nil {
		return l.value.placed(name.Pos)
	}
	if slices.ContainsFunc(x.frame.unseen, func(p syntax.Field) bool { return p.Name.Text == name.Text }) {
		return x.fail(name.Pos, rule.Mismatch, "the workgroup size cannot use the parameter "+source.Quote(name.Text), "use a number, or a `const` or `define` of the file with another name")
	}
	if _, isType := x.frame.types[name.Text]; isType {
		return x.fail(name.Pos, rule.NoVariable, source.Quote(name.Text)+" is a type, not a value", "convert to it, as in `"+name.Text+"(x)`, or compare it, as in `"+name.Text+" == u32`")
	}
	_, isFunc := x.frame.funcs[name.Text]
	if g := x.frame.file.globals[name.Text]; g != nil && !isFunc {
		return x.global(g, name.Pos)
	}
	if isFunc || x.frame.file.functions[name.Text] != nil {
		return x.fail(name.Pos, rule.NoVariable, source.Quote(name.Text)+" is a func or proc, not a value", "call it")
	}
	if x.frame.file.types[name.Text] != nil {
		return x.fail(name.Pos, rule.NoVariable, source.Quote(name.Text)+" is a type, not a value", "write a literal, as in `("+name.Text+"{})`; after `if`, `while` or `switch` it needs the parentheses")
	}
	return x.undeclared(name, rule.NoVariable, "variable %s is not in scope", "declare it with `:=` before this use")
}

// resolveArray finds what is indexed or measured. As in the IR, a variable of the kernel hides no buffer.
func (x *expander) resolveArray(e syntax.Expr) value {
	name, isName := e.(*syntax.Name)
	if !isName {
		return x.reference(e)
	}
	l, g := x.findLocal(name.Text), x.frame.file.globals[name.Text]
	if g != nil && (l == nil || l.value.class != aggregate && x.frame.exit == nil) {
		if _, isBuffer := g.decl.(*syntax.Buffer); isBuffer {
			return x.global(g, name.Pos)
		}
	}
	if l == nil && g == nil {
		return x.undeclared(name, rule.NoBuffer, "buffer %s is not declared", "declare it, as in `readonly name []u32`")
	}
	return x.resolve(name)
}

// indexed finds what stands before a bracket, and warns where a lane may have been meant.
func (x *expander) indexed(e syntax.Expr) value {
	v := x.resolveArray(e)
	if v.hold == named {
		v.hold = borrowed
	}
	name, isName := e.(*syntax.Name)
	if !isName || v.class != aggregate {
		return v
	}
	if l := x.findLocal(name.Text); l != nil && l.value.class != aggregate && l.value.typ.Words() > 1 {
		x.warn(name.Pos, "this indexes the buffer "+source.Quote(name.Text)+", not the variable of that name",
			"rename the variable; a lane such as `.y` means the variable, and an index the buffer")
	}
	return v
}

func (x *expander) undeclared(name *syntax.Name, code ir.Code, format, fix string) value {
	if x.reported[x.pos(name.Pos)] {
		return value{at: name.Pos}
	}
	return x.fail(name.Pos, code, fmt.Sprintf(format, source.Quote(name.Text)), x.suggest(name.Text, x.visibleNames, fix))
}

func (x *expander) visibleNames() (names []string) {
	for _, l := range x.locals {
		if l.frame == x.frame {
			names = append(names, l.name)
		}
	}
	return append(names, slices.Sorted(maps.Keys(x.frame.file.globals))...)
}

// imported gives the file that the left side of a selector names, or nil.
func (x *expander) imported(e syntax.Expr) *file {
	if name, isName := e.(*syntax.Name); isName && x.findLocal(name.Text) == nil {
		if g := x.frame.file.globals[name.Text]; g != nil {
			return g.imported
		}
	}
	return nil
}
