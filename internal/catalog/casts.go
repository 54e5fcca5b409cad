package catalog

import "github.com/isobyte/isobyte/internal/base/word"

// CastScalar turns a function of one register into a cast of words.
func CastScalar(convert func(uint64) uint64) func(Value) Value {
	return func(a Value) Value {
		result := convert(word.Join(a[0], a[1]))
		return Value{word.Lo(result), word.Hi(result)}
	}
}

// CastLanes applies a cast of one word to each lane. A source of one lane fills them all.
func CastLanes(cast func(Value) Value, from, to int) func(Value) Value {
	return func(a Value) (result Value) {
		for lane := range to {
			result[lane] = cast(Value{a[lane%from]})[0]
		}
		return result
	}
}
