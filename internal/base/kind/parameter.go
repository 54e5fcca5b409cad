package kind

// Parameter is the key of a target's declarations for a value in the parameter block.
const Parameter = "Parameter"
