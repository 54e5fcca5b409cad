package ir

import "strings"

// The text form passes run-time scalars in Uniform buffers of one element. Their names alone mark
// them, so they mean the same in a program that was converted to JSON or built in Go.
const (
	paramPrefix      = "param."
	byteLengthPrefix = "byte_len."
)

// ParamBuffer gives the name of the buffer that holds a run-time parameter.
func ParamBuffer(param string) string { return paramPrefix + param }

// ByteLengthBuffer gives the name of the buffer that holds another's length in bytes.
func ByteLengthBuffer(buffer string) string { return byteLengthPrefix + buffer }

// Param reports whether the buffer stands for a run-time parameter, and gives that one's name.
// The host fills it with one element, the parameter's value.
func (b *Buffer) Param() (name string, ok bool) {
	return b.marked(paramPrefix)
}

// ByteLengthOf reports whether the buffer stands for the byte length of another, and gives that
// one's name. The host fills it with one U64: the number of bytes that it had before any padding.
func (b *Buffer) ByteLengthOf() (buffer string, ok bool) {
	if b.Element != U64 {
		return "", false
	}
	return b.marked(byteLengthPrefix)
}

func (b *Buffer) marked(prefix string) (string, bool) {
	if name, found := strings.CutPrefix(b.Name, prefix); found && name != "" && b.Access == Uniform {
		return name, true
	}
	return "", false
}

// IsScalar reports whether the buffer stands for one value: a parameter or a byte length.
func (b *Buffer) IsScalar() bool {
	_, isParam := b.Param()
	_, isLength := b.ByteLengthOf()
	return isParam || isLength
}
