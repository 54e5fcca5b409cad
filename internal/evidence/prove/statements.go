package prove

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/internal/evidence/proofs"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
	"github.com/isobyte/isobyte/internal/tables"
)

// Statements names what there is to prove of a target, with no z3. A form's digest is of the claims
// that z3 is given for it and for the forms that it rests on. So it follows the text, the meaning,
// the model and the reader, and nothing else.
func (t *Tables) Statements(target *tables.Target) proofs.Statements {
	expansions := map[*tables.Form]*check{}
	for _, f := range t.Spec.Forms {
		if f.Expansion != nil || f.Words != nil {
			expansions[f] = newCheck(Expansion, f.Name, f.Pos, t.expansionGoals(f)...)
		}
	}
	p := t.plan(target, expansions)
	s := &stater{terms: map[term.Term][sha256.Size]byte{}, forms: map[*tables.TargetForm]string{}}
	statements := proofs.Statements{}
	for _, f := range p.forms {
		statements[f.Label()] = s.form(p, f)
	}
	for i, tier := range p.tiers {
		for _, f := range target.Tiers[i].Own {
			if slices.Contains(tier.forms, f) {
				statements[f.Label()] = s.form(tier, f)
			}
		}
	}
	return statements
}

// stater digests each term and form once.
type stater struct {
	terms map[term.Term][sha256.Size]byte
	forms map[*tables.TargetForm]string
}

// form follows what plan.result rests on.
func (s *stater) form(p *plan, f *tables.TargetForm) string {
	if known, ok := s.forms[f]; ok {
		return known
	}
	var text []byte
	if c := p.texts[f.Form]; c != nil {
		text = s.check(c)
	} else {
		text = append([]byte(p.noModel), s.check(p.expansions[f.Form])...)
		for _, name := range p.under(f) {
			text = fmt.Appendf(text, " %s=", name)
			if part := p.target.Form(name); slices.Contains(p.forms, part) {
				text = append(text, s.form(p, part)...)
			}
		}
	}
	sum := sha256.Sum256(text)
	s.forms[f] = fmt.Sprintf("%x", sum[:12])
	return s.forms[f]
}

func (s *stater) check(c *check) []byte {
	if c == nil {
		return nil
	}
	// A reason at this point means that some text could not be read, and so has no claim.
	text := fmt.Append(nil, c.result.Reason != "")
	for _, g := range c.goals {
		text = fmt.Appendf(text, " %x", s.term(g.claim))
	}
	return text
}

func (s *stater) term(t term.Term) [sha256.Size]byte {
	if known, ok := s.terms[t]; ok {
		return known
	}
	// The name of a constant is its value.
	text := fmt.Appendf(nil, "%s %d %q", t.Op(), t.Width(), t.Name())
	for _, arg := range t.Args() {
		sum := s.term(arg)
		text = append(text, sum[:]...)
	}
	s.terms[t] = sha256.Sum256(text)
	return s.terms[t]
}
