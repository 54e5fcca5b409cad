// Package rawmember lets an unknown operator, type or access mode carry JSON.
//
// These are strings, so that known ones are constants. One from a newer spec may come with JSON
// that must be written back unchanged; the string then holds that after the name.
package rawmember

import "strings"

// separator is no UTF-8, so neither a decoded name nor JSON holds it.
const separator = "\xff"

// Member is an operator, type or access mode taken apart.
type Member struct {
	Name string
	// Raw is the object that stood in place of a plain name.
	Raw string
	// Values is the list of a constant table that has this type.
	Values string
}

// Join gives the member as one string, which is the name alone if there is nothing else.
func (m Member) Join() string {
	if m.Raw == "" && m.Values == "" {
		return m.Name
	}
	return m.Name + separator + m.Raw + separator + m.Values
}

// Split undoes Join.
func Split(joined string) (m Member) {
	m.Name, joined, _ = strings.Cut(joined, separator)
	m.Raw, m.Values, _ = strings.Cut(joined, separator)
	return m
}

// Name gives the name alone.
func Name(joined string) string { return Split(joined).Name }
