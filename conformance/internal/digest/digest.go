// Package digest names code by what it does: comments do not count, and all else does.
package digest

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash"
	"maps"
	"path"
	"slices"
	"strconv"

	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/lower"
)

// Sum is the SHA-256 of a list of items. Each has its length before it, so no two lists read alike.
type Sum struct{ hash hash.Hash }

// New starts an empty list.
func New() *Sum { return &Sum{sha256.New()} }

// Bytes adds one item.
func (s *Sum) Bytes(item []byte) {
	s.Count(len(item))
	s.hash.Write(item)
}

// Count adds a number.
func (s *Sum) Count(n int) { s.hash.Write(binary.LittleEndian.AppendUint64(nil, uint64(n))) }

// Texts adds a list of texts as one item.
func (s *Sum) Texts(texts ...string) {
	s.Count(len(texts))
	for _, text := range texts {
		s.Bytes([]byte(text))
	}
}

// String gives the digest in hex.
func (s *Sum) String() string { return hex.EncodeToString(s.hash.Sum(nil)) }

// Build digests how a setup builds and starts code: its commands, the support files that they can
// read, and what it asks of its driver for some features.
func Build(execution lower.Execution, setup lower.Setup, features feature.Set) string {
	sum := New()
	sum.Texts(execution.Extension, strconv.FormatBool(setup.Emulated != ""))
	// Every field counts, one that is added later too, but these, which do not shape a run.
	setup.Name, setup.Emulated, setup.Platform, setup.Optional = "", "", "", false
	sum.Texts(fmt.Sprintf("%#v", setup))
	for _, row := range features.Rows() {
		sum.Texts(row.Ask[string(setup.Runner)]...)
	}
	if len(setup.Build) == 0 && len(setup.Command) == 0 {
		return sum.String()
	}
	for _, name := range slices.Sorted(maps.Keys(execution.Files)) {
		extension := path.Ext(name)
		if extension == "" {
			// Such a file is a header in the target's own language.
			extension = execution.Extension
		}
		sum.Texts(name)
		sum.Bytes(WithoutComments(extension, []byte(execution.Files[name])))
	}
	return sum.String()
}
