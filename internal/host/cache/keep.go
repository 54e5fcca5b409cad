package cache

import (
	"encoding/hex"
	"path/filepath"

	"github.com/isobyte/isobyte/internal/host/toolchain"
)

// keptBytes bounds the kept files, since the shrinking of one failing program may fail thousands of builds.
const keptBytes = 32 << 20

// Keep saves code that a tool refused, for a person to read, and gives its path. That is "" when
// there is no private place for it.
func Keep(code []byte, extension string) string {
	home := toolchain.Home()
	if home == "" {
		return ""
	}
	kept := Open(filepath.Join(home, toolchain.TempFolder, "failed"), keptBytes)
	if kept == nil {
		return ""
	}
	// Trimming comes first, so that it spares this file whatever its size.
	key := NewKey(code)
	if kept.trimIsDue(key, len(code)) {
		kept.trim()
	}
	path := filepath.Join(kept.dir, "kernel-"+hex.EncodeToString(key[:6])+extension)
	if !kept.write(path, code) {
		return ""
	}
	return path
}
