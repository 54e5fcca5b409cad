// Package launch groups the packages that prepare a program's run.
package launch

import "embed"

// Source holds this group's files. The runners rest on some, so certificates digest those.
//
//go:embed *
var Source embed.FS
