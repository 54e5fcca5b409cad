// Package cache keeps build results on disk, named by a hash of their inputs.
//
// An entry is one file: a checksum, then the data. It is written under another name
// and renamed, so parallel runs and kills leave whole entries or none, and a damaged
// one reads as a miss. Entries are machine code that gets run, so a folder that
// another user could write to is not used. The cache is only ever an aid: whatever
// goes wrong in it costs a rebuild, not an error.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"os"
	"path/filepath"
	"time"

	"github.com/isobyte/isobyte/internal/host/toolchain"
)

// defaultMaxBytes bounds the cache of Default.
const defaultMaxBytes = 512 << 20

// Key names an entry.
type Key [sha256.Size]byte

// NewKey hashes parts, keeping their boundaries.
func NewKey(parts ...[]byte) Key {
	hash := sha256.New()
	for _, part := range parts {
		hash.Write(binary.LittleEndian.AppendUint64(nil, uint64(len(part))))
		hash.Write(part)
	}
	return Key(hash.Sum(nil))
}

// Cache is a folder of entries. A nil *Cache holds nothing and keeps nothing.
type Cache struct {
	dir      string
	maxBytes int64
}

// Default returns the user's cache, or nil when ISOBYTE_CACHE is "off" or there is
// no private place for it.
func Default() *Cache {
	home := toolchain.Home()
	if home == "" || os.Getenv("ISOBYTE_CACHE") == "off" {
		return nil
	}
	return Open(filepath.Join(home, toolchain.CacheFolder), defaultMaxBytes)
}

// Verdicts returns the user's record of what drivers did, or nil when there is no private place for it.
func Verdicts() *Cache {
	const maxBytes = 8 << 20
	home := toolchain.Home()
	if home == "" {
		return nil
	}
	return Open(filepath.Join(home, "verdicts"), maxBytes)
}

// Open returns the cache in dir, or nil when dir cannot be made private.
func Open(dir string, maxBytes int64) *Cache {
	if !makePrivate(dir) {
		return nil
	}
	return &Cache{dir: dir, maxBytes: maxBytes}
}

func (c *Cache) path(key Key) string { return filepath.Join(c.dir, hex.EncodeToString(key[:])) }

// Get returns the data under key, if it is there and whole.
func (c *Cache) Get(key Key) ([]byte, bool) {
	if c == nil {
		return nil, false
	}
	path := c.path(key)
	entry, err := os.ReadFile(path)
	if err != nil || len(entry) < sha256.Size {
		return nil, false
	}
	data := entry[sha256.Size:]
	// The sum covers the key too, so an entry under the wrong name counts as damaged.
	if sum := NewKey(key[:], data); !bytes.Equal(sum[:], entry[:sha256.Size]) {
		return nil, false
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // Trimming goes by last use.
	return data, true
}

// Put stores data under key, if it can.
func (c *Cache) Put(key Key, data []byte) {
	if c == nil {
		return
	}
	sum := NewKey(key[:], data)
	if c.write(c.path(key), append(sum[:], data...)) && c.trimIsDue(key, len(data)) {
		c.trim()
	}
}

// write makes a whole file in the cache's folder or none, and reports which.
func (c *Cache) write(path string, data []byte) bool {
	file, err := os.CreateTemp(c.dir, partialPrefix)
	if err != nil {
		return false
	}
	_, err = file.Write(data)
	if file.Close() != nil || err != nil || os.Rename(file.Name(), path) != nil {
		_ = os.Remove(file.Name())
		return false
	}
	return true
}
