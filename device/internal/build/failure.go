package build

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/host/cache"
)

// terminalCodes are the colours and links that some compilers write even into a pipe, and carriage returns.
var terminalCodes = regexp.MustCompile(`\x1b\[[0-9;]*[A-Za-z]|\x1b\]8;[^\a\x1b\n]*(\a|\x1b\\)|\r`)

// Failure describes a program that failed in the folder, as plain text without the folder's random name.
func (f *Folder) Failure(operation, log string, cause error) *driver.Error {
	log = terminalCodes.ReplaceAllString(log, "")
	log = strings.TrimSpace(strings.ReplaceAll(log, f.path+string(filepath.Separator), ""))
	return &driver.Error{Operation: operation, Log: fmt.Sprintf("%s\n%v", log, cause)}
}

// keepSource saves the code of a failed build beyond the folder's end, and has the failure name that file.
func (f *Folder) keepSource(failure *driver.Error, source []byte) {
	if failure.Source = cache.Keep(source, f.extension); failure.Source != "" {
		name := regexp.MustCompile(`\b` + regexp.QuoteMeta(f.sourceName()) + `\b`)
		failure.Log = name.ReplaceAllLiteralString(failure.Log, filepath.Base(failure.Source))
	}
}
