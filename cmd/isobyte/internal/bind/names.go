package bind

import (
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// FunctionName gives the usual name for a program's function: PrefixSum for prefix_sum.iso.
func FunctionName(file string) string {
	return exported(strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)), "Kernel")
}

// exported gives a name in CamelCase, after a prefix if it cannot start with a capital.
func exported(name, prefix string) string {
	if name = camel(name, true); !token.IsExported(name) {
		return prefix + name
	}
	return name
}

// camel keeps a name's letters and digits, and starts each later word with a capital.
func camel(name string, capital bool) string {
	var joined strings.Builder
	for _, letter := range name {
		switch {
		case !unicode.IsLetter(letter) && !unicode.IsDigit(letter):
			capital = capital || joined.Len() > 0
		case capital:
			joined.WriteRune(unicode.ToUpper(letter))
			capital = false
		default:
			joined.WriteRune(letter)
		}
	}
	return joined.String()
}

// taken reports a name that Go or the generated function uses.
func taken(name string) bool {
	used := []string{"ctx", "device", "grid", "kernel", "err", "context", "isobyte", "init", "main", "_"}
	return token.IsKeyword(name) || types.Universe.Lookup(name) != nil || slices.Contains(used, name) || strings.HasPrefix(name, importPrefix)
}

// namer holds the names that a scope has given out.
type namer map[string]bool

func (n namer) fresh(label string) string {
	base := camel(label, false)
	if !token.IsIdentifier(base) || taken(base) {
		base = "arg" + camel(label, true)
	}
	return n.numbered(base)
}

// numbered gives out a name, with a number after it if that is needed.
func (n namer) numbered(base string) string {
	name := base
	for serial := 2; n[name]; serial++ {
		name = base + strconv.Itoa(serial)
	}
	n[name] = true
	return name
}
