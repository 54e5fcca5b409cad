package tables

import (
	"fmt"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// TierYAML is what a target file says for devices with some features.
type TierYAML struct {
	Preamble yamlx.Text                   `yaml:"preamble"`
	Types    yamlx.Map[yamlx.Map[string]] `yaml:"types"`
	RowsYAML
}

// Tier is a target as it is on a device with some features.
type Tier struct {
	// Features holds names, in the order of features.yaml.
	Features []string
	// Target has the tier's rows, then those of the tiers that need only some of its features, then the portable ones.
	*Target
	// Own lists the forms that this tier provides in a way of its own.
	Own []*TargetForm
	// Preamble is what code that rests on the tier must start with, or nil.
	Preamble *Template

	file *TargetFile
}

// Label names the tier in messages and records.
func (t *Tier) Label() string { return strings.Join(t.Features, "+") }

func (t *Tier) within(features []string) bool {
	return !slices.ContainsFunc(t.Features, func(name string) bool { return !slices.Contains(features, name) })
}

// Texts gives each form with text of its own: the portable ones, then those of each tier.
func (t *Target) Texts() []*TargetForm {
	all := slices.Clone(t.Forms)
	for _, tier := range t.Tiers {
		all = append(all, tier.Own...)
	}
	return slices.DeleteFunc(all, func(f *TargetForm) bool { return f.Support != kind.Native })
}

// loadTiers checks each tier as a target of its own. Tiers are not inherited, since their texts
// would hide those that the extending file gives.
func (t *targetLoader) loadTiers() {
	for _, entry := range t.chain[0].Features {
		before := len(*t.faults)
		features := t.tierFeatures(entry)
		if len(*t.faults) > before {
			continue
		}
		t.Tiers = append(t.Tiers, t.loadTier(features, entry.Value))
	}
	for _, tier := range t.Tiers {
		if tier.Preamble != nil && !t.Module.Has("preambles") {
			t.faults.Add(tier.Preamble.Pos, "the skeleton lacks $preambles", "put it on a line of its own")
		}
		t.adoptTypes(tier)
	}
}

func (t *targetLoader) tierFeatures(entry yamlx.Entry[TierYAML]) []string {
	known, given := names(t.spec.Features), strings.Fields(entry.Key)
	for _, name := range given {
		t.oneOf("feature", name, entry.Pos, known)
	}
	features := slices.DeleteFunc(known, func(name string) bool { return !slices.Contains(given, name) })
	for _, earlier := range t.Tiers {
		if (&Tier{Features: features}).within(earlier.Features) {
			t.faults.Add(entry.Pos, fmt.Sprintf("these rows would hide those of `%s`", earlier.Label()), "put entries that need fewer features first, each once")
		}
	}
	return features
}

func (t *targetLoader) loadTier(features []string, given TierYAML) *Tier {
	own := t.chain[0]
	tier := &Tier{Features: features, Target: &Target{Source: t.Source}}
	tier.file = &TargetFile{Name: own.Name, Claims: own.Claims, Types: given.Types, RowsYAML: given.RowsYAML, path: own.path}
	loader := &targetLoader{Target: tier.Target, library: t.library, spec: t.spec, top: t.top, faults: t.faults}
	loader.tiers = []*TargetFile{tier.file}
	under := slices.Clone(t.Forms)
	for _, lower := range t.Tiers {
		if lower.within(features) {
			loader.tiers = slices.Insert(loader.tiers, 1, lower.file)
			for _, f := range lower.Own {
				under[slices.Index(t.spec.Forms, f.Form)] = f
			}
		}
	}
	loader.chain = slices.Concat(loader.tiers, t.chain)
	loader.load()
	tier.Preamble = loader.template(given.Preamble, scope{})
	for i, f := range tier.Forms {
		if sameSupport(f, under[i]) {
			f.Features = under[i].Features
			continue
		}
		f.Features = features
		tier.Own = append(tier.Own, f)
		if f.Support == kind.Unsupported || under[i].Support == kind.Unsupported {
			t.faults.Add(f.Pos, fmt.Sprintf("a feature changes whether `%s` is supported", f.Name), "give it a portable text; features only add speed")
		}
	}
	return tier
}

func sameSupport(a, b *TargetForm) bool {
	return a.Support == b.Support && a.Emit.String() == b.Emit.String() && a.Bare.String() == b.Bare.String()
}

// adoptTypes gives the target the spellings of the types that only a tier has, so that one lowerer serves all.
func (t *targetLoader) adoptTypes(tier *Tier) {
	for _, register := range tier.file.Types {
		at := slices.Index(Registers, register.Key)
		if at < 0 {
			continue
		}
		if t.Attributes["name"][at] != "" {
			t.faults.Add(register.Pos, fmt.Sprintf("the type %s is already spelled", register.Key), "give a feature only the types that it adds")
		}
		for attribute, texts := range t.Attributes {
			texts[at] = tier.Attributes[attribute][at]
		}
	}
}

// givesWideRegisters reports whether a tier that is being loaded spells U64, and so does not split it.
func (t *targetLoader) givesWideRegisters() bool {
	return slices.ContainsFunc(t.tiers, func(file *TargetFile) bool { return file.Types.Find(U64) != nil })
}
