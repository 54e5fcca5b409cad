package kind

// Support is how a target provides a form.
type Support string

// The kinds of support.
const (
	// Unclaimed forms are past the target's claim, or lowered forms that it has no use for.
	Unclaimed Support = ""
	// Native forms have text of their own in the target's file.
	Native Support = "native"
	// Expanded forms are built from other rows, by the spec's expansion.
	Expanded Support = "expansion"
	// ByPasses forms are turned into others before they reach the target.
	ByPasses Support = "passes"
	// Unsupported forms are within the claim but refused, which makes the claim partial.
	Unsupported Support = "unsupported"
)
