package lir

// The first words of the fields of the parameter block that instructions name. Package lower
// documents the block.
const (
	// ParameterZero is a word that every host leaves 0.
	ParameterZero    = 3
	ParameterGroups  = 4
	ParameterLengths = 8
)
