package tables

import (
	"fmt"

	"github.com/isobyte/isobyte/internal/base/source"
)

// NewestEdition is the newest value of a target file's `edition`. A file without the key is of edition 1.
const NewestEdition = 2

func (t *targetLoader) checkEdition() {
	if own := t.chain[0]; own.Edition > NewestEdition {
		t.faults.Add(t.top, fmt.Sprintf("there is no edition %d of the table format", own.Edition), fmt.Sprintf("write `edition: %d`, or upgrade isobyte", NewestEdition))
	}
}

// strictly gives the list for a fault that edition 1 let pass, and that only warns in a file of that edition.
func (t *targetLoader) strictly(file *TargetFile) *source.ErrorList {
	if file.Edition < 2 {
		return &t.Warnings
	}
	return t.faults
}
