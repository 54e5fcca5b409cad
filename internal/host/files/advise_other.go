//go:build !linux

package files

import "os"

func willNeed(*os.File, int64, int64) {}
