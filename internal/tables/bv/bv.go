// Package bv is the small typed bit-vector language of the spec tables.
//
// It borrows Go's syntax and precedence. A function is any number of statements (x := e, x = e,
// for range N { ... }) and then its result. Operators are unsigned and total, as in SMT-LIB: a
// shift by the width or more gives 0, x/0 gives all ones and x%0 gives x. A call to anything but
// a built-in is a call to another row of the spec, such as Shl(a, b) or Lt.I32(a, b).
package bv

// Sort is the type of a value.
type Sort uint8

// The sorts. Untyped is a constant's until its use fixes it, and never leaves this package.
const (
	Untyped Sort = iota
	Bool
	Word
	Wide
)

func (s Sort) String() string {
	return [...]string{"a constant", "a truth value", "32 bits", "64 bits"}[s]
}

// Bits gives the width of a Word or Wide.
func (s Sort) Bits() int {
	if s == Wide {
		return 64
	}
	return 32
}

// Op is an operation, spelled as in the language.
type Op string

// The operations.
const (
	Const Op = "const"
	Name  Op = "name"
	Call  Op = "call"

	Add Op = "+"
	Sub Op = "-"
	Mul Op = "*"
	Div Op = "/"
	Rem Op = "%"
	And Op = "&"
	Or  Op = "|"
	Xor Op = "^"
	Shl Op = "<<"
	Shr Op = ">>"

	Eq Op = "=="
	Ne Op = "!="
	Lt Op = "<"
	Le Op = "<="
	Gt Op = ">"
	Ge Op = ">="

	Both   Op = "&&"
	Either Op = "||"
	Not    Op = "!"

	Negate     Op = "negate"
	Complement Op = "complement"

	Ite      Op = "ite"      // ite(c, x, y) is x when c holds, else y
	Bit      Op = "bit"      // 1 or 0 from a truth value
	Lo       Op = "lo"       // the low word
	Hi       Op = "hi"       // the high word
	Join     Op = "join"     // join(low, high)
	Sar      Op = "sar"      // shift right, copying the sign
	Sdiv     Op = "sdiv"     // signed quotient, truncated
	Srem     Op = "srem"     // signed remainder, with the dividend's sign
	Slt      Op = "slt"      // signed less-than
	Mulhi    Op = "mulhi"    // upper half of the unsigned product
	Popcount Op = "popcount" // this and the next two give a Word
	Clz      Op = "clz"
	Ctz      Op = "ctz"
	Reverse  Op = "reverse"

	// These read and give the bits of IEEE 754 binary32 numbers. They round to nearest even, and
	// every NaN that they give is 0x7FC00000.
	Fadd     Op = "fadd"
	Fmul     Op = "fmul"
	Fdiv     Op = "fdiv"
	Fsqrt    Op = "fsqrt"
	Ffma     Op = "ffma"
	Ffloor   Op = "ffloor"
	Fceil    Op = "fceil"
	Ftrunc   Op = "ftrunc"
	Fnearest Op = "fnearest"
	Feq      Op = "feq"
	Flt      Op = "flt"
	Utof     Op = "utof" // from 64 unsigned bits
	Stof     Op = "stof" // from 64 signed bits
	Ftou     Op = "ftou" // toward zero and saturating, to 64 unsigned bits; NaN gives 0
	Ftos     Op = "ftos" // the same, to 64 signed bits
)

// Expr is a typed expression.
type Expr struct {
	Op   Op
	Sort Sort
	Args []*Expr
	// Name is the variable of a Name, or the form (such as "Shl.U32") of a Call.
	Name  string
	Value uint64
}

// Walk visits e and all that it holds, parents first.
func (e *Expr) Walk(visit func(*Expr)) {
	visit(e)
	for _, arg := range e.Args {
		arg.Walk(visit)
	}
}

// StmtKind tells the statements apart.
type StmtKind uint8

// The kinds of statement.
const (
	Define StmtKind = iota
	Assign
	Repeat
)

// Stmt is a definition, an assignment, or a loop of a fixed count.
type Stmt struct {
	Kind  StmtKind
	Name  string
	Value *Expr
	// Mutable is set on a Define whose name is assigned later. Only Words can be.
	Mutable bool
	Count   uint32
	Body    []*Stmt
}

// Param is an input of a function.
type Param struct {
	Name string
	Sort Sort
}

// Func is a checked function.
type Func struct {
	Params []Param
	Body   []*Stmt
	Result *Expr
}

// Walk visits every expression of f.
func (f *Func) Walk(visit func(*Expr)) {
	var walk func(body []*Stmt)
	walk = func(body []*Stmt) {
		for _, stmt := range body {
			if stmt.Value != nil {
				stmt.Value.Walk(visit)
			}
			walk(stmt.Body)
		}
	}
	walk(f.Body)
	f.Result.Walk(visit)
}

// Callee describes a row that a function may call.
type Callee struct {
	Form   string
	Params []Sort
	Result Sort
}

// Resolver finds the row that a call names, given its first argument, which may be Untyped.
type Resolver func(name string, first *Expr) (Callee, bool)
