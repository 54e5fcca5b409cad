// Package syntax reads the text form into a tree that keeps its sugar.
//
// The tree is never changed after parsing, so programs may share that of a library file. It says
// nothing of meaning: names are resolved, and types found, by package expand.
package syntax

import (
	"go/constant"

	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/language/exact"
)

// Pos is a place in a file. Columns count characters, from 1.
type Pos struct{ Line, Col int32 }

// Place gives the place itself, so that a node that embeds a Pos has the method.
func (p Pos) Place() Pos { return p }

// File is one parsed file.
type File struct {
	Name  string
	Decls []Decl
}

// Decl is a declaration at the top of a file.
type Decl interface {
	Place() Pos
	decl()
}

// Stmt is a statement.
type Stmt interface {
	Place() Pos
	stmt()
}

// Expr is an expression.
type Expr interface {
	Place() Pos
	height() int32
}

// Type is built in, an array or declared, so it has one of Element, Item and Name. That of a parameter
// may also be `func`.
type Type struct {
	Pos
	Func    bool
	Element variant.Type
	// Item is that of `[]Item` or `[Len]Item`.
	Item *Type
	Len  Expr
	// From is the import before the Name, if any.
	From, Name *Name
}

// Field is a named parameter, or a member of a struct.
type Field struct {
	Name *Name
	Type *Type
	// Const marks a kernel's parameter that takes a constant.
	Const bool
}

// Role tells apart what is declared as a proc is.
type Role uint8

// The roles.
const (
	// Callable is a func or a proc.
	Callable Role = iota
	NamedKernel
	NamedPipeline
)

// Case is a clause of a switch. The default has no Values.
type Case struct {
	Pos
	Values []Expr
	Body   *Block
	// Breaks says that a `break` leaves it.
	Breaks bool
}

// Arm is `if [Init;] Cond Then`.
type Arm struct {
	Pos
	Init Stmt
	Cond Expr
	Then *Block
}

type (
	// Spec is `spec 1.0`.
	Spec struct {
		Pos
		Version string
	}
	// Import is `import [Alias] "Path"`.
	Import struct {
		Pos
		Alias *Name
		Path  string
	}
	// Buffer is `readonly Name Type [binding N]`, or `constant Name = Values`. Either may end in
	// `holds Holds`. In a kernel or a test it is also a statement.
	Buffer struct {
		Pos
		Access          variant.Access
		Name            *Name
		Type, Holds     *Type
		Binding, Values Expr
	}
	// Param is `param Name Type`, a scalar given at run time.
	Param struct {
		Pos
		Field
	}
	// Const is `const Name [Type] = Value`, or the same with `define`. It is also a statement.
	Const struct {
		Pos
		Define bool
		Name   *Name
		Type   *Type
		Value  Expr
	}
	// Func is a func or a proc, or a kernel or a pipeline with a name. All but funcs count as Proc.
	Func struct {
		Pos
		Proc       bool
		Role       Role
		Name       *Name
		TypeParams []*Name
		Params     []Field
		Results    []*Type
		// Size is the workgroup size of a kernel.
		Size []Expr
		Body *Block
		// Assigned says which parameters the body assigns to, whole or in part.
		Assigned map[string]bool
		// Returns counts the return statements.
		Returns int
	}
	// Kernel is `kernel workgroup_size(Size) Body`.
	Kernel struct {
		Pos
		Size []Expr
		Body *Block
	}
	// Pipeline is `pipeline Body`.
	Pipeline struct {
		Pos
		Body *Block
	}
	// Test is `test "Name" [workgroup_size(Size)] Body`.
	Test struct {
		Kernel
		Name string
	}
	// Struct is `type Name struct { Fields }`.
	Struct struct {
		Pos
		Name   *Name
		Fields []Field
	}
)

func (*Struct) decl()   {}
func (*Spec) decl()     {}
func (*Import) decl()   {}
func (*Buffer) decl()   {}
func (*Param) decl()    {}
func (*Const) decl()    {}
func (*Func) decl()     {}
func (*Kernel) decl()   {}
func (*Pipeline) decl() {}

type (
	// Block is statements in braces.
	Block struct {
		Pos
		List []Stmt
	}
	// Var is `Names := Values`, which is Short, or `var Names [Type] [= Values]`.
	Var struct {
		Pos
		Short  bool
		Names  []*Name
		Type   *Type
		Values []Expr
	}
	// Assign is `Targets = Values`, or with Op one of `a += b` and `a++`.
	Assign struct {
		Pos
		Op              *Operator
		Targets, Values []Expr
	}
	// Do is a call whose results are dropped.
	Do struct {
		Pos
		Call *Call
	}
	// Dispatch is a kernel's Call followed by `groups(Counts)` or `invocations(Counts)`.
	Dispatch struct {
		Pos
		Call        *Call
		Invocations bool
		Counts      []Expr
	}
	// Temporary is `temporary Name [Length]Item`.
	Temporary struct {
		Pos
		Name *Name
		Type *Type
	}
	// If is a whole chain of `if` and `else if`. Else may be nil.
	If struct {
		Pos
		Arms []Arm
		Else *Block
	}
	// Switch is `switch [Init;] [Tag] { Cases }`. Default is not among the Cases, and may be nil.
	Switch struct {
		Pos
		Init    Stmt
		Tag     Expr
		Cases   []*Case
		Default *Case
	}
	// For is `[unroll] for Var in From..To [step Step] Body`.
	For struct {
		Pos
		Unroll         bool
		Var            *Name
		From, To, Step Expr
		Body           *Block
	}
	// While is `while Cond Body`.
	While struct {
		Pos
		Cond Expr
		Body *Block
	}
	// Return leaves the func, the proc or the kernel.
	Return struct {
		Pos
		Values []Expr
	}
	// Break leaves a loop or a switch.
	Break struct{ Pos }
	// Continue ends a loop's pass.
	Continue struct{ Pos }
	// Barrier waits for the workgroup.
	Barrier struct{ Pos }
)

func (*Block) stmt()     {}
func (*Const) stmt()     {}
func (*Var) stmt()       {}
func (*Assign) stmt()    {}
func (*Do) stmt()        {}
func (*Dispatch) stmt()  {}
func (*Temporary) stmt() {}
func (*If) stmt()        {}
func (*Switch) stmt()    {}
func (*Buffer) stmt()    {}
func (*For) stmt()       {}
func (*While) stmt()     {}
func (*Return) stmt()    {}
func (*Break) stmt()     {}
func (*Continue) stmt()  {}
func (*Barrier) stmt()   {}

// node starts every expression. Its height lets the parser bound the recursion of all who walk it.
type node struct {
	Pos
	levels int32
}

func (n node) height() int32 { return n.levels }

type (
	// Name is an identifier, or any text written as $"text".
	Name struct {
		node
		Text   string
		Quoted bool
	}
	// Number is an integer, a character, a float, `true` or `false`. Type is empty unless the literal states one.
	Number struct {
		node
		// Real is set, in place of Value, when the number is written as a float.
		Real  constant.Value
		Value exact.Int
		Type  variant.Type
	}
	// Text is a string, with its escapes resolved.
	Text struct {
		node
		Value string
	}
	// ID is one axis of a built-in id, as in local_id.x.
	ID struct {
		node
		Word string
		Axis uint32
	}
	// Paren is `(X)`.
	Paren struct {
		node
		X Expr
	}
	// Unary is `Op X`.
	Unary struct {
		node
		Op *Operator
		X  Expr
	}
	// Binary is `X Op Y`, placed at its operator.
	Binary struct {
		node
		Op   *Operator
		X, Y Expr
	}
	// Index is `X[Index]`.
	Index struct {
		node
		X, Index Expr
	}
	// Selector is `X.Field`.
	Selector struct {
		node
		X     Expr
		Field *Name
	}
	// Call is `Func(Args)`.
	Call struct {
		node
		Func Expr
		Args []Expr
	}
	// Composite is `Type{Elements}`. Inside another, the Type may be nil.
	Composite struct {
		node
		Type *Type
		// Keys is empty, or names the field of each element.
		Keys     []*Name
		Elements []Expr
	}
)

// Blank reports whether the name is `_`, which drops a value.
func (n *Name) Blank() bool { return n.Text == "_" && !n.Quoted }
