package tables

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// maxFeatures is the number of bits in a feature.Set.
const maxFeatures = 64

// FeaturesFile is the YAML of features.yaml.
type FeaturesFile struct {
	Features yamlx.Map[featureYAML] `yaml:"features"`
}

type featureYAML struct {
	Doc   string              `yaml:"doc"`
	Ask   yamlx.Map[[]string] `yaml:"ask"`
	Probe string              `yaml:"probe"`
}

// Feature is something that some devices offer. See feature.Info for its fields.
type Feature struct {
	Named
	Ask   map[string][]string
	Probe string
}

var featureName = regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)

func (l *specLoader) loadFeatures() {
	var file FeaturesFile
	if !readTable(l.files, "features.yaml", path.Join(specFolder, "features.yaml"), &file, &l.faults) {
		return
	}
	for _, e := range file.Features {
		if !featureName.MatchString(e.Key) || len(l.Features) == maxFeatures {
			l.faults.Add(e.Pos, fmt.Sprintf("`%s` cannot be a feature", e.Key), fmt.Sprintf("use lower-case words joined by -, for at most %d features", maxFeatures))
		}
		if e.Value.Doc == "" || e.Value.Probe == "" || len(e.Value.Ask) == 0 {
			l.faults.Add(e.Pos, fmt.Sprintf("the feature `%s` is not whole", e.Key), "give it `doc:`, `ask:` and `probe:`")
		}
		f := &Feature{Named: Named{Name: e.Key, Doc: strings.TrimSpace(e.Value.Doc), Pos: e.Pos}, Ask: map[string][]string{}, Probe: e.Value.Probe}
		for _, ask := range e.Value.Ask {
			if !slices.Contains(Runners, ask.Key) {
				l.faults.Add(ask.Pos, fmt.Sprintf("unknown runner `%s`", ask.Key), source.Suggest(ask.Key, Runners))
			}
			f.Ask[ask.Key] = ask.Value
		}
		l.Features = append(l.Features, f)
	}
}
