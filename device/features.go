package device

import (
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/lower"
)

// granted gives the wanted features of which a runner's driver granted every request.
func granted(wanted feature.Set, runner lower.Runner, grants driver.Grants) (features feature.Set) {
	refused := func(request string) bool { return !grants.Has(request) }
	for _, row := range wanted.Rows() {
		if requests, known := row.Ask[string(runner)]; known && !slices.ContainsFunc(requests, refused) {
			features |= row.Set
		}
	}
	return features
}

func (d *Device) checkFeatures(manifest *lower.Manifest) error {
	if lacking := manifest.Requires &^ d.features; lacking != 0 {
		return &UnavailableError{
			Cause:   OtherPlatform,
			Problem: fmt.Sprintf("the code requires the feature %s, which %s lacks", lacking, d.traits.Name),
			Fix:     "lower the program without that feature",
		}
	}
	return nil
}
