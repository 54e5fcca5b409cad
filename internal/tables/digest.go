package tables

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/kind"
)

// Digest covers all that shapes the target's code, and no line numbers or comments of its file.
func (t *Target) Digest() string {
	var all []string
	add := func(texts ...string) { all = append(all, texts...) }
	add(string(t.Claims), t.Entry, fmt.Sprint(t.DenseSlots, t.Nesting, t.Passes, t.Options, t.Reserved, t.Attributes))
	add(t.Module.String(), t.Define.String(), t.Declare.String(), t.Discard.String())
	// A key that a file leaves out adds nothing, so that a new key changes no digest.
	if t.Scratch != nil {
		add("scratch", fmt.Sprint(t.Scratch))
	}
	if t.Operand != nil {
		add("operand", t.Operand.Text)
	}
	if t.Elements != nil {
		add("elements", t.Elements.Each.Text, t.Elements.Separator, fmt.Sprint(t.Elements.PerByte))
	}
	if t.Grammar != nil {
		add(fmt.Sprint(*t.Grammar))
	}
	if t.Bytecode != nil {
		add(fmt.Sprint(*t.Bytecode))
	}
	for _, helper := range t.Helpers {
		add(helper.Text)
	}
	for _, list := range t.Declarations {
		for _, space := range slices.Sorted(maps.Keys(list.Spaces)) {
			add(list.Name, space, list.Spaces[space].Text)
		}
	}
	for _, f := range t.Forms {
		if f.Support != kind.Unclaimed {
			add(f.Name, string(f.Support), f.Emit.String(), f.Bare.String())
		}
	}
	for _, tier := range t.Tiers {
		add(tier.Label(), tier.Preamble.String(), tier.Digest())
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(all, "\x00"))))
}
