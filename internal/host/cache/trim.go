package cache

import (
	"encoding/binary"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	partialPrefix = "partial-"
	// abandonedAfter is the age at which a temporary file must be a killed run's.
	abandonedAfter = 24 * time.Hour
	// blockBytes is the least disk space that an entry takes.
	blockBytes = 4096
)

// trimIsDue picks about one Put in each sixteenth of the cache's size. The key is
// the dice, so short-lived processes share the duty with no counter on disk.
func (c *Cache) trimIsDue(key Key, size int) bool {
	interval := uint64(max(c.maxBytes/16, 1))
	return binary.LittleEndian.Uint64(key[:])%interval < uint64(size+blockBytes)
}

// trim removes the least recently used entries until the rest fit.
func (c *Cache) trim() {
	files := list(c.dir)
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, file := range files {
		total += max(file.Size(), blockBytes)
		if total > c.maxBytes || strings.HasPrefix(file.Name(), partialPrefix) && isAbandoned(file) {
			_ = os.Remove(filepath.Join(c.dir, file.Name()))
		}
	}
}

func list(dir string) []fs.FileInfo {
	entries, _ := os.ReadDir(dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if file, err := entry.Info(); err == nil {
			files = append(files, file)
		}
	}
	return files
}

func isAbandoned(file fs.FileInfo) bool { return time.Since(file.ModTime()) > abandonedAfter }
