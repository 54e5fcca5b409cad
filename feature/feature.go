// Package feature names what some devices offer beyond their API's guarantees, such as 64-bit integers.
//
// A target may have faster texts that rest on features. No feature changes a byte of a result.
package feature

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
)

// Set is any number of features, joined with |. Its bits change between releases; store names.
type Set uint64

// Info is a feature's row.
type Info struct {
	// Set holds this feature alone.
	Set       Set
	Name, Doc string
	// Ask lists, by runner, what the runner requests of its driver. A runner that is not here lacks the feature.
	Ask map[string][]string
	// Probe is the text of a kernel of one workgroup, which must give the reference's bytes with the feature on.
	Probe string
}

// All lists every feature. The rows must not be changed.
func All() []Info { return rows }

// Parse gives the set of the named features.
func Parse(names ...string) (Set, error) {
	var set Set
	for _, name := range names {
		at := slices.IndexFunc(rows, func(row Info) bool { return row.Name == name })
		if at < 0 {
			return 0, &source.Error{Message: "there is no feature " + source.Quote(name), Fix: source.Suggest(name, (^Set(0)).Names())}
		}
		set |= rows[at].Set
	}
	return set, nil
}

// Has reports whether the set holds all of another.
func (s Set) Has(other Set) bool { return s&other == other }

// Rows gives the rows of the set's features.
func (s Set) Rows() (found []Info) {
	for _, row := range rows {
		if s.Has(row.Set) {
			found = append(found, row)
		}
	}
	return found
}

// Names gives the names of the set's features.
func (s Set) Names() (names []string) {
	for _, row := range s.Rows() {
		names = append(names, row.Name)
	}
	return names
}

// String joins the names with +. The empty set is the empty string.
func (s Set) String() string { return strings.Join(s.Names(), "+") }

// MarshalJSON writes a list of names.
func (s Set) MarshalJSON() ([]byte, error) { return json.Marshal(append([]string{}, s.Names()...)) }

// UnmarshalJSON reads a list of names.
func (s *Set) UnmarshalJSON(data []byte) error {
	var names []string
	if err := json.Unmarshal(data, &names); err != nil {
		return err
	}
	parsed, err := Parse(names...)
	*s = parsed
	return err
}
