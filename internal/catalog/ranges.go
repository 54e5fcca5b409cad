package catalog

// Interval holds every value, read as unsigned, that a result can have.
type Interval struct{ Min, Max uint64 }

// Outcome says that a form's result is true (not 0), or false, exactly where all the facts hold.
type Outcome struct {
	Is bool
	// When, unless nil, keeps the outcome to where an operand is one constant.
	When  *OperandValue
	Facts []Fact
}

// OperandValue is an operand, by its place, and a constant.
type OperandValue struct {
	Operand int
	Value   uint64
}

// Fact relates operands, by their places. Right counts only in an order.
type Fact struct {
	Relation    Relation
	Left, Right int
}

// Relation is what a fact says.
type Relation uint8

// The relations: two unsigned orders of Left and Right, and whether Left is other than 0.
const (
	Below Relation = iota
	AtMost
	IsTrue
	IsFalse
)
