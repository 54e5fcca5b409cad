package oracle

import "slices"

// valueType is a type of both languages. The prelude gives Go the text form's names.
type valueType struct {
	name code
	// bits and signed describe an integer.
	bits   int
	signed bool
	// parts counts the fields, or else the lanes or elements, which all have the type part.
	parts   int
	part    *valueType
	isArray bool
	fields  []field
}

var (
	u32     = &valueType{name: word("u32"), bits: 32}
	i32     = &valueType{name: word("i32"), bits: 32, signed: true}
	u64     = &valueType{name: word("u64"), bits: 64}
	i64     = &valueType{name: word("i64"), bits: 64, signed: true}
	boolean = &valueType{name: word("bool")}
	f32     = &valueType{name: word("f32")}
	vec2f32 = &valueType{name: word("vec2f32"), parts: 2, part: f32}
	vec2i32 = &valueType{name: word("vec2i32"), parts: 2, part: i32}
	vec4i32 = &valueType{name: word("vec4i32"), parts: 4, part: i32}
	vec2    = &valueType{name: word("vec2u32"), parts: 2, part: u32}
	vec4    = &valueType{name: word("vec4u32"), parts: 4, part: u32}

	integers = []*valueType{u32, i32, u64, i64}
	numbers  = []*valueType{u32, i32, u64, i64, f32}
	// A type stands in a list as often as it should be drawn.
	scalars = []*valueType{u32, u32, u32, i32, u64, i64, f32, f32, boolean}
	vectors = []*valueType{vec2, vec4, vec2f32, vec2i32, vec4i32}
	pair    = arrayOf(2, u32)
	arrays  = []*valueType{pair, arrayOf(4, i32), arrayOf(2, u64), arrayOf(2, f32), arrayOf(2, vec2), arrayOf(2, pair)}
)

// arrayOf takes a power of two, so that a mask brings any index within it.
func arrayOf(length int, element *valueType) *valueType {
	return &valueType{name: both("[%s]%s", number(length), element.name), parts: length, part: element, isArray: true}
}

func (t *valueType) code() code { return t.name }

func (t *valueType) isInteger() bool { return t.bits > 0 }

func (t *valueType) isNumber() bool { return t.isInteger() || t == f32 }

// signs gives the operators that mean the same in both languages for all values of a number's type.
func (t *valueType) signs() []string {
	if t == f32 {
		return floatSigns
	}
	return ringSigns
}

func (t *valueType) isVector() bool { return t.parts > 0 && !t.isComposite() }

func (t *valueType) isComposite() bool { return t.isArray || t.fields != nil }

func (t *valueType) partType(i int) *valueType {
	if t.fields != nil {
		return t.fields[i].typ
	}
	return t.part
}

// holds reports whether a type is another, or has it as a part at any depth.
func (t *valueType) holds(other *valueType) bool {
	for i := range t.parts {
		if t.partType(i).holds(other) {
			return true
		}
	}
	return t == other
}

func (t *valueType) hasConstants() bool { return !slices.ContainsFunc(vectors, t.holds) }

// leaves counts the scalars in a value.
func (t *valueType) leaves() (count int) {
	for i := range t.parts {
		count += t.partType(i).leaves()
	}
	return max(count, 1)
}

// singleType draws a type that an op can take.
func (g *generator) singleType() *valueType {
	if g.chance(8) {
		return pick(g, vectors)
	}
	return pick(g, scalars)
}

func (g *generator) anyType() *valueType {
	if g.favorite != nil && !g.chance(4) {
		return g.favorite
	}
	if g.chance(3) {
		return pick(g, g.composites)
	}
	return g.singleType()
}

// partOf selects a field, a lane or an element.
func partOf(whole code, t *valueType, index int) code {
	if t.isArray {
		return both("%s[%s]", whole, number(index))
	}
	if t.fields != nil {
		return both("%s.%s", whole, word(t.fields[index].name))
	}
	return both("%s.%s", whole, word("xyzw"[index:index+1]))
}

// digest gives a u32 that depends on all of a value, which must be safe to evaluate many times.
func digest(value code, t *valueType) code {
	switch {
	case t == boolean:
		return differ("u32(%s)", "truth(%s)", value)
	case t == f32:
		return both("f32_bits(%s)", value)
	case t.bits == 64:
		return both("(u32(%[1]s) + 7*u32(%[1]s>>32))", value)
	case t.isInteger():
		return both("u32(%s)", value)
	}
	parts := make([]code, t.parts)
	for i := range parts {
		parts[i] = both("%s*%s", digest(partOf(value, t, i), t.partType(i)), number(10*i+1))
	}
	return both("(%s)", join(" + ", parts))
}
