package kind

// The keys of a target's declarations that name no space of the spec.
const (
	// Spilled declares the table that the pass fit-tables finds no other room for.
	Spilled = "Spilled"
	// Outlined declares the function by which the pass outline-loads reads a buffer, beside the buffer itself.
	Outlined = "Outlined"
)
