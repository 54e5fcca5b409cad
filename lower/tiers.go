package lower

import (
	"slices"

	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/generated/form"
)

// Tier holds the rows that replace portable ones on a device with some features.
type Tier struct {
	Features feature.Set
	Rows     map[form.ID]Row
}

// RowsWith gives the rows that serve a device with these features, indexed by form. They must not be changed.
func (t *Table) RowsWith(features feature.Set) []Row {
	if features&t.Execution.Features == 0 {
		return t.Rows
	}
	rows := slices.Clone(t.Rows)
	for _, tier := range t.Tiers {
		if !features.Has(tier.Features) {
			continue
		}
		for id, row := range tier.Rows {
			rows[id] = row
		}
	}
	return rows
}

// RowOf gives the row that holds a text.
func (t *Table) RowOf(use Use) Row {
	for _, tier := range t.Tiers {
		if tier.Features == use.Features {
			return tier.Rows[use.Form]
		}
	}
	return t.Rows[use.Form]
}

// FeatureSets lists the sets that between them reach each text that a device can run: none, each
// tier's, and all together.
func (t *Table) FeatureSets(offered feature.Set) []feature.Set {
	sets := []feature.Set{0}
	var all feature.Set
	for _, tier := range t.Tiers {
		if offered.Has(tier.Features) {
			sets = append(sets, tier.Features)
			all |= tier.Features
		}
	}
	if !slices.Contains(sets, all) {
		sets = append(sets, all)
	}
	return sets
}

// Label names the form of a text, with the features of its tier, as in "Add.U64 with int64".
func Label(use Use) string {
	if use.Features == 0 {
		return form.Describe(use.Form).Name
	}
	return form.Describe(use.Form).Name + " with " + use.Features.String()
}
