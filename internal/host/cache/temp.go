package cache

import (
	"os"
	"path/filepath"

	"github.com/isobyte/isobyte/internal/host/toolchain"
)

// TempDir makes a private folder for the caller to remove. It lies beside the cache
// where it can, since the system's temporary folder may forbid running programs, and
// so that what killed runs leave there is swept up.
func TempDir() (string, error) {
	if home := toolchain.Home(); home != "" {
		if parent := filepath.Join(home, toolchain.TempFolder); makePrivate(parent) {
			for _, file := range list(parent) {
				if isAbandoned(file) {
					_ = os.RemoveAll(filepath.Join(parent, file.Name()))
				}
			}
			if dir, err := os.MkdirTemp(parent, ""); err == nil {
				return dir, nil
			}
		}
	}
	return os.MkdirTemp("", "isobyte-")
}
