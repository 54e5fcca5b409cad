package scalar

import (
	"cmp"
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// mostTerms bounds a sum. A value with more counts as one term.
const mostTerms = 6

// term is a multiple of the value with this ID. The zero term is none.
type term struct {
	factor uint32
	id     int32
}

// terms are in the order of their IDs, so equal sums compare equal.
type terms [mostTerms]term

// sum is a Word as some terms and a constant, modulo 2^32.
type sum struct {
	terms    terms
	constant uint32
}

// sums remembers what each Word adds up. It must be told of operands before their users.
type sums map[*lir.Instr]sum

func (known sums) of(in *lir.Instr) sum {
	if in.Op == lir.Const {
		return sum{constant: uint32(in.N)}
	}
	if s, ok := known[in]; ok {
		return s
	}
	return sum{terms: terms{{1, in.ID}}}
}

func (known sums) note(in *lir.Instr) {
	if in.Op != lir.Pure || len(in.Args) != 2 {
		return
	}
	x, y := in.Args[0], in.Args[1]
	var s sum
	fits := false
	switch {
	case in.Form == form.AddU32:
		s, fits = known.of(x).plus(known.of(y), 1)
	case in.Form == form.SubU32:
		s, fits = known.of(x).plus(known.of(y), 1<<32-1)
	case in.Form == form.MulU32 && y.Op == lir.Const:
		s, fits = sum{}.plus(known.of(x), uint32(y.N))
	case in.Form == form.ShlU32 && y.Op == lir.Const:
		s, fits = sum{}.plus(known.of(x), 1<<(y.N%32))
	}
	if fits {
		known[in] = s
	}
}

// plus adds a multiple of another sum.
func (s sum) plus(other sum, factor uint32) (total sum, fits bool) {
	all := append(make([]term, 0, 2*mostTerms), s.terms[:]...)
	for _, added := range other.terms {
		if i := slices.IndexFunc(all, func(t term) bool { return t.id == added.id }); i >= 0 {
			all[i].factor += added.factor * factor
		} else {
			all = append(all, term{added.factor * factor, added.id})
		}
	}
	all = slices.DeleteFunc(all, func(t term) bool { return t.factor == 0 })
	slices.SortFunc(all, func(a, b term) int { return cmp.Compare(a.id, b.id) })
	total.constant = s.constant + other.constant*factor
	return total, copy(total.terms[:], all) == len(all)
}
