package format

import (
	"bytes"
	"cmp"
	"slices"
)

// padding is spaces to add at an offset of the output.
type padding struct{ offset, spaces int }

// aligned gives the output with the types of fields lined up, and then the comments.
func (f *formatter) aligned() []byte {
	paddings := lineUp(f.types)
	added := make(map[int32]int, len(paddings))
	for i, field := range f.types {
		added[field.line] = paddings[i].spaces
	}
	for i := range f.comments {
		f.comments[i].width += added[f.comments[i].line]
	}
	paddings = append(paddings, lineUp(f.comments)...)
	slices.SortFunc(paddings, func(a, b padding) int { return cmp.Compare(a.offset, b.offset) })
	out, copied := make([]byte, 0, len(f.out)), 0
	for _, pad := range paddings {
		out = append(out, f.out[copied:pad.offset]...)
		out = append(out, bytes.Repeat([]byte{' '}, pad.spaces)...)
		copied = pad.offset
	}
	return append(out, f.out[copied:]...)
}

// lineUp gives a padding for each item, which brings those on consecutive lines of one indentation to one column.
func lineUp(items []trailing) (paddings []padding) {
	for rest := items; len(rest) > 0; {
		n, column := 0, 0
		for ; n < len(rest) && rest[n].line == rest[0].line+int32(n) && rest[n].indent == rest[0].indent; n++ {
			if rest[n].width <= maxCommentStart {
				column = max(column, rest[n].width)
			}
		}
		for _, item := range rest[:n] {
			paddings = append(paddings, padding{offset: item.offset, spaces: max(column-item.width, 0)})
		}
		rest = rest[n:]
	}
	return paddings
}
