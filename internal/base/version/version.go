// Package version orders spec versions.
package version

import (
	"cmp"
	"strconv"
	"strings"
)

// Version is a spec version, written MAJOR.MINOR.
type Version string

// Valid reports whether v is written MAJOR.MINOR, known to this build or not.
func (v Version) Valid() bool {
	_, _, ok := v.numbers()
	return ok
}

// Compare gives -1, 0 or 1 as v is older than, the same as or newer than other.
// An invalid version is older than all.
func (v Version) Compare(other Version) int {
	major, minor, _ := v.numbers()
	otherMajor, otherMinor, _ := other.numbers()
	return cmp.Or(cmp.Compare(major, otherMajor), cmp.Compare(minor, otherMinor))
}

// Includes reports whether v has all that the other version has.
func (v Version) Includes(other Version) bool { return v == other || v.Compare(other) >= 0 }

func (v Version) numbers() (major, minor uint64, ok bool) {
	before, after, _ := strings.Cut(string(v), ".")
	major, majorErr := strconv.ParseUint(before, 10, 16)
	minor, minorErr := strconv.ParseUint(after, 10, 16)
	if majorErr != nil || minorErr != nil {
		return 0, 0, false
	}
	return major, minor, true
}
