package expand

import (
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// choice is a select whose arms wait for a type. Its conditions have not been emitted.
type choice struct {
	cond, yes, no value
	// saved says that all the conditions are stable.
	saved bool
	// words says that u32 holds every number that it may give.
	words bool
}

func (x *expander) selectCall(e *syntax.Call) value {
	if !x.arity(e, 3) {
		return value{at: e.Pos}
	}
	var args [3]value
	x.fill(args[:], e.Args...)
	if args[1].class == aggregate {
		yes := x.copyable(args[1])
		if no := x.copyable(x.fit(args[2], yes.shape(), "the last argument")); no.class != faulty {
			return x.selectParts(x.save(x.condition(args[0])), yes, no, e.Pos)
		}
		return value{at: e.Pos}
	}
	cond, yes, no := x.scalar(args[0]), x.scalar(args[1]), x.scalar(args[2])
	if !yes.flexible() {
		no = x.prefer(no, yes.typ)
	} else if !no.flexible() {
		yes = x.prefer(yes, no.typ)
	}
	if yes.isNumber() && no.isNumber() && yes.class != no.class {
		yes, no = yes.asFractional(), no.asFractional()
	}
	if cond.isConstant() && yes.isConstant() && no.isConstant() && yes.typ == no.typ && x.condition(cond).known {
		if cond.num.IsZero() {
			return no
		}
		return yes
	}
	if yes.flexible() {
		return undecidedValue(x.concrete(cond), yes, no, e.Pos)
	}
	return x.selectOf(cond, yes, no, e.Pos)
}

func undecidedValue(cond, yes, no value, at syntax.Pos) value {
	c := &choice{cond: cond, yes: yes, no: no}
	// A pinned condition is one node of IR, which cannot be used twice.
	c.saved = cond.class != computed && cond.stable() && yes.stable() && no.stable()
	c.words = givesWords(yes) && givesWords(no)
	return value{class: undecided, choice: c, at: at}
}

func givesWords(arm value) bool {
	if arm.class == undecided {
		return arm.choice.words
	}
	return arm.class == untyped && (isWord(arm.num) || arm.wrapsAsBefore())
}

// castsAsWord reports whether a written conversion makes a choice between u32s, and casts that.
func castsAsWord(v value, to ir.Type) bool {
	if to.Lanes() > 1 {
		return v.choice.words && to.Lane() == ir.U32
	}
	return v.choice.words && (!isFloat(to) || !mayBeNegative(v))
}

func mayBeNegative(arm value) bool {
	if arm.class == undecided {
		return mayBeNegative(arm.choice.yes) || mayBeNegative(arm.choice.no)
	}
	return arm.num.IsNegative()
}

// saveChoice evaluates the conditions now, and leaves the type open.
func (x *expander) saveChoice(v value) value {
	c := v.choice
	return undecidedValue(x.save(c.cond), x.save(c.yes), x.save(c.no), v.at)
}

// decide gives the arms a type.
func (x *expander) decide(v value, t ir.Type) value {
	c := v.choice
	return x.selectOf(c.cond, x.prefer(c.yes, t), x.prefer(c.no, t), v.at)
}

func (x *expander) selectOf(cond, yes, no value, at syntax.Pos) value {
	result := yes.typ
	if no.typ != result {
		result = ""
	}
	return x.computed(&ir.Select{At: x.pos(at), Cond: x.node(cond), TrueVal: x.node(yes), FalseVal: x.node(no)}, result, at)
}
