package discover

import (
	"fmt"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/lower"
)

// FindSetup gives a target's setup by name. The empty name is the usual one.
func FindSetup(target lower.Target, name string) (lower.Setup, error) {
	execution := target.Table().Execution
	var names []string
	for _, setup := range execution.Setups() {
		if name == "" || name == setup.Name {
			return setup, nil
		}
		names = append(names, setup.Name)
	}
	return lower.Setup{}, &source.Error{
		Message: fmt.Sprintf("target %s has no setup %q", target.Table().Name, name), Fix: source.Suggest(name, names),
	}
}
