package bytecode

// applyView holds registers in a view's type where that saves conversions. Rows keep a float's bits
// in an integer, and a simple compiler would really move them to and fro:
//
//	a to b to add from set x      a to b to add set x
//	x to x to mul from set y  =>  x x mul from set y
//
// Any choice gives the same bits.
func (g *Grammar) applyView(view View, body []item) []item {
	viewed := g.choose(view, body)
	out := make([]item, 0, len(body))
	put := func(in item) {
		last := len(out) - 1
		switch {
		case last < 0:
			out = append(out, in)
		case in.mnemonic == view.To && out[last].mnemonic == view.From, in.mnemonic == view.From && out[last].mnemonic == view.To:
			out = out[:last]
		case in.mnemonic == view.To && view.Twins[out[last].mnemonic] != "":
			out[last] = g.item(view.Twins[out[last].mnemonic], out[last].line, out[last].operands...)
		default:
			out = append(out, in)
		}
	}
	for _, in := range body {
		switch {
		case !viewed[in.register]:
			put(in)
		case in.mnemonic == g.Get:
			put(in)
			put(g.item(view.From, in.line))
		default:
			put(g.item(view.To, in.line))
			put(in)
		}
	}
	for r := range viewed {
		r.kind = view.As
	}
	return out
}

// family is registers that are copied to each other, and so do best with one type.
type family struct {
	parent *family
	// gain estimates the conversions that the view saves.
	gain int64
	// pinned is set when something other than Get and Set names a member.
	pinned bool
}

func (f *family) root() *family {
	for f.parent != nil {
		if f.parent.parent != nil {
			f.parent = f.parent.parent
		}
		f = f.parent
	}
	return f
}

func (f *family) join(other *family) {
	if a, b := f.root(), other.root(); a != b {
		a.parent, b.gain, b.pinned = b, b.gain+a.gain, b.pinned || a.pinned
	}
}

// choose gives the registers to hold in a view.
func (g *Grammar) choose(view View, body []item) map[*register]bool {
	// A loop is taken to make 8 passes.
	const loopBits, mostBits = 3, 30
	families := map[*register]*family{}
	familyOf := func(in item) *family {
		if in.register == nil || in.register.kind != view.Of || in.register.isParameter {
			return nil
		}
		if families[in.register] == nil {
			families[in.register] = &family{}
		}
		return families[in.register].root()
	}
	bits := []int{0}
	for i, in := range body {
		now := bits[len(bits)-1]
		var before, after item
		if i > 0 {
			before = body[i-1]
		}
		if i+1 < len(body) {
			after = body[i+1]
		}
		switch f := familyOf(in); {
		case in.encoding.Has(Loop):
			bits = append(bits, min(now+loopBits, mostBits))
		case in.opens():
			bits = append(bits, now)
		case in.ends():
			bits = bits[:len(bits)-1]
		case f == nil:
		case in.mnemonic != g.Get && in.mnemonic != g.Set:
			f.pinned = true
		case in.mnemonic == g.Get && after.mnemonic == view.To, in.mnemonic == g.Set && before.mnemonic == view.From:
			f.gain += 1 << now
		case in.mnemonic == g.Get && after.mnemonic == g.Set && familyOf(after) != nil:
			f.join(familyOf(after))
		case in.mnemonic == g.Set && (before.mnemonic == g.Get && familyOf(before) != nil || view.Twins[before.mnemonic] != ""):
		default:
			f.gain -= 1 << now
		}
	}
	viewed := map[*register]bool{}
	for r, f := range families {
		if f = f.root(); f.gain > 0 && !f.pinned {
			viewed[r] = true
		}
	}
	return viewed
}

func (in *item) ends() bool { return in.mnemonic == CloseWord || in.encoding.Has(End) }
