package kind

// The keys of a target's declarations that name no space of the spec.
const (
	// Spilled declares the table that the pass fit-tables finds no other room for.
	Spilled = "Spilled"
	// Steady declares, in the place of Constant, a table that the pass steady-tables has marked.
	Steady = "Steady"
	// Outlined declares the function by which the pass outline-loads reads a buffer, beside the buffer itself.
	Outlined = "Outlined"
)
