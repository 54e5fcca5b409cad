// Package host groups the packages that speak to the operating system.
package host

import "embed"

// Source holds this group's files. The runners rest on some, so certificates digest those.
//
//go:embed *
var Source embed.FS
