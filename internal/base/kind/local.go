package kind

// The keys of a target's declarations that stand for the results in a kernel's body.
const (
	// Variable is the result of a Let, which may be assigned.
	Variable = "Variable"
	// Counter is the result of a Loop.
	Counter = "Counter"
	// Value is any other result. Only its own row sets it.
	Value = "Value"
)

// Locals lists those keys.
var Locals = []string{Variable, Counter, Value}
