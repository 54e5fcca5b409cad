package catalog

import (
	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/base/source"
)

// Row is what one target's file says of one form.
type Row struct {
	Support kind.Support
	// Source is the file and line to look at.
	Source source.Pos
	// Text gives the form's whole meaning, guards included. A memory form may lack it, and then a
	// pass puts a guard around Bare.
	Text string
	// Bare is the twin for when the guard is proven idle.
	Bare string
	// Reason explains Unsupported.
	Reason string
	// Features are those of the row's tier. A portable row has none.
	Features feature.Set
}

// Use is one text of a form that a lowering used.
type Use struct {
	Form Form
	Bare bool
	// Features are those of the text's tier.
	Features feature.Set
}
