package expand

import (
	"go/constant"
	"math"

	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/number"
	"github.com/isobyte/isobyte/internal/language/exact"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

var (
	oldestSpec = variant.Versions()[0]
	zero, one  = exact.Of(0), exact.Of(1)
)

// class says how much is known of a value.
type class uint8

const (
	// faulty is an expression whose fault has been reported.
	faulty class = iota
	// untyped is an exact integer that takes the type that its use needs.
	untyped
	// fractional is an exact number that was written as a float, and takes a type as those do.
	fractional
	// undecided is a select between untyped values, which takes a type as they do.
	undecided
	// typed is a constant with a type; it wraps as it would at run time.
	typed
	// stored is the current value of a variable.
	stored
	// computed is an expression of IR, which must be emitted exactly once.
	computed
	// aggregate is a buffer, a table, or an array or struct in registers.
	aggregate
	// inMemory is part of a buffer of structs or arrays, not yet loaded. Only x.reference gives one.
	inMemory
)

// hold says how an expression holds an array.
type hold uint8

const (
	// named is an array as a value: it is copied before a later operand can change it.
	named hold = iota
	// borrowed is the array itself, for a proc to work on or an index to read.
	borrowed
	// unnamed is a literal or a result, which nothing else can reach.
	unnamed
)

// value is the result of expanding an expression.
type value struct {
	class class
	// known says that num holds the value. A computed value that is known, such as 7u32, is
	// pinned: it serves where a constant is needed, and elsewhere stays in the IR as written.
	known bool
	// truth says that the value is 0 or 1.
	truth bool
	// defaulted marks the like of 1 << n, which is u32 only for want of another type.
	defaulted bool
	hold      hold
	// twin is what an untyped constant would be if it were computed in u32.
	twin twin
	// typ is empty when untyped, and when the validator will find a fault in expr.
	typ      ir.Type
	num      exact.Int
	real     constant.Value
	expr     ir.Expr
	variable *variable
	array    *array
	choice   *choice
	view     *view
	at       syntax.Pos
}

// variable is a variable of the IR.
type variable struct {
	name string
	// fixed says what the variable is when it cannot be assigned.
	fixed string
	// element marks part of a register array, which a proc may change.
	element bool
}

// array is a buffer, or else a list of elements or fields that exists only during expansion.
type array struct {
	name string
	// shape has anyLength for a buffer whose length the host gives.
	shape    shape
	buffer   *buffer
	elements []value
	// table says that all elements are constants, and writable that all are the array's own variables.
	table, writable bool
	// stored is the Constant buffer made from a table.
	stored *buffer
	// owner is the frame that declared a writable array.
	owner *frame
	// text is set for a string.
	text *string
}

func untypedValue(num exact.Int, at syntax.Pos) value {
	return value{class: untyped, known: true, num: num, at: at}
}

func arrayValue(a *array, at syntax.Pos) value { return value{class: aggregate, array: a, at: at} }

// typedValue makes a constant from its zero-extended bits.
func typedValue(bits uint64, t ir.Type, at syntax.Pos) value {
	num := exact.OfUnsigned(bits)
	if format := t.Format(); format.Kind == number.Signed {
		num = exact.Of(format.Int(bits))
	}
	return value{class: typed, known: true, typ: t, num: num, at: at}
}

func (v value) placed(at syntax.Pos) value {
	v.at = at
	return v
}

func (v value) isConstant() bool { return v.isNumber() || v.class == typed }

// isNumber reports whether the value is a constant without a type.
func (v value) isNumber() bool { return v.class == untyped || v.class == fractional }

// unpinned gives a known value as a constant.
func (v value) unpinned() value {
	if v.known && v.class == computed {
		v.class, v.expr = typed, nil
	}
	return v
}

// bits gives a known value of a type, zero-extended.
func (v value) bits() uint64 {
	if v.typ.Words() == 1 {
		return v.num.Bits() & math.MaxUint32
	}
	return v.num.Bits()
}

// flexible reports whether the value takes the type that its place needs.
func (v value) flexible() bool { return v.isNumber() || v.class == undecided }

// stable reports whether no statement that an expression emits can change the value.
func (v value) stable() bool {
	switch v.class {
	case computed:
		return v.known
	case stored:
		return !v.variable.element
	case undecided:
		return v.choice.saved
	case aggregate:
		return !v.array.writable || v.hold != named
	default:
		return true
	}
}

func (v value) describe() string {
	switch {
	case v.class == untyped:
		return "the number " + v.num.String()
	case v.class == fractional:
		return "the number " + v.real.String()
	case v.class == undecided:
		return "a number"
	case v.isString():
		return "a string"
	case v.class == aggregate && v.array.buffer != nil:
		return "a buffer of " + v.array.shape.item.String()
	}
	return v.shape().String()
}

// shape gives the value's type. It is faulty where the value has none.
func (v value) shape() shape {
	switch v.class {
	case aggregate:
		return v.array.shape
	case inMemory:
		return v.view.shape
	default:
		return shape{element: v.typ}
	}
}

// bounds gives the range of a type that has constants.
func bounds(t ir.Type) (low int64, high uint64, ok bool) {
	if !t.HasValues() || t.Lanes() > 1 {
		return 0, 0, false
	}
	low, high = t.Format().Bounds()
	return low, high, true
}
