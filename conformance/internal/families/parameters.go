package families

import (
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/conformance/internal/term"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/ir"
)

// paramsPerCase leaves room for an output within the buffers that every driver binds in ABI 1.
const paramsPerCase = 12

// parameterCases try the params that ABI 2 packs into the parameter block: each element type, the
// largest block, and those that must stay buffers.
func parameterCases() (cases []*suite.Case) {
	for _, version := range variant.Versions() {
		var elements []ir.Type
		for _, element := range variant.Types() {
			if !element.Opaque() && paramCase("", []ir.Type{element}).Program.Spec == version {
				elements = append(elements, element)
			}
		}
		for chunk := range slices.Chunk(elements, paramsPerCase) {
			cases = append(cases, paramCase("from_"+string(chunk[0]), chunk))
		}
	}
	return append(cases, paramCase("widest", slices.Repeat([]ir.Type{ir.Vec4U32}, limit.HostBuffers-1)), indexedParamCase())
}

// paramCase stores each word of each param. Its dispatches give every param one element, none, and several.
func paramCase(name string, elements []ir.Type) *suite.Case {
	var buffers []ir.Buffer
	var entry []ir.Stmt
	for i, element := range elements {
		buffers = append(buffers, ir.Buffer{Name: ir.ParamBuffer(fmt.Sprint("p", i)), Access: ir.Uniform, Element: element})
		for _, word := range paramWords(element.Value(), buffers[i].Name) {
			entry = append(entry, ir.NewStore("out", term.Word(len(entry)), word))
		}
	}
	// A buffer among the params shows that the lengths are numbered without them.
	buffers = slices.Insert(buffers, len(buffers)/2, ir.Buffer{Name: "out", Access: ir.ReadWrite, Element: ir.U32})
	return withParamLengths(name, buffers, entry)
}

// paramWords loads a param's first element once for each word that tells its value.
func paramWords(of ir.Type, buffer string) (words []ir.Expr) {
	load := func() ir.Expr { return ir.NewLoad(buffer, term.Word(0)) }
	switch {
	case of.Lanes() > 1:
		for lane := range of.Lanes() {
			words = append(words, term.WordOf(of.Part(), ir.NewLane(load(), lane)))
		}
	case of.Words() > 1:
		wide := func() ir.Expr { return ir.NewCast(ir.U64, load()) }
		words = append(words, ir.NewCast(ir.U32, wide()), ir.NewCast(ir.U32, ir.NewBinOp(ir.Shr, wide(), term.Word(32))))
	default:
		words = append(words, term.WordOf(of, load()))
	}
	return words
}

// indexedParamCase mixes packed values with params that are measured or indexed. The packed word is
// compared and used as an index, which goes wrong in a pass that takes it for a length.
func indexedParamCase() *suite.Case {
	measured, second, indexed, plain := ir.ParamBuffer("measured"), ir.ParamBuffer("second"), ir.ParamBuffer("indexed"), ir.ParamBuffer("plain")
	var buffers []ir.Buffer
	for _, name := range []string{measured, plain, second, ir.ParamBuffer("unused"), indexed} {
		buffers = append(buffers, ir.Buffer{Name: name, Access: ir.Uniform, Element: ir.U32})
	}
	length := ir.ByteLengthBuffer("out")
	buffers = append(buffers, ir.Buffer{Name: length, Access: ir.Uniform, Element: ir.U64}, ir.Buffer{Name: "out", Access: ir.ReadWrite, Element: ir.U32})
	high := func() ir.Expr { return ir.NewLoad(plain, term.Word(0)) }
	words := append(paramWords(ir.U64, length),
		ir.NewBufLen(measured), ir.NewLoad(measured, term.Word(0)), ir.NewLoad(second, term.Word(1)),
		ir.NewLoad(indexed, ir.NewBinOp(ir.Shr, high(), term.Word(31))), ir.NewLoad(indexed, high()),
		ir.NewBinOp(ir.Lt, high(), term.Word(1<<30)), ir.NewBufLen("out"))
	var entry []ir.Stmt
	for i, word := range words {
		entry = append(entry, ir.NewStore("out", term.Word(i), word))
	}
	return withParamLengths("indexed", buffers, entry)
}

func withParamLengths(name string, buffers []ir.Buffer, entry []ir.Stmt) *suite.Case {
	c := &suite.Case{Name: suite.Engine + "/params." + name, Program: term.Program([3]uint32{1, 1, 1}, buffers, nil, entry)}
	for _, length := range []int{1, 0, 3} {
		inputs := map[string][]byte{}
		for _, buffer := range buffers {
			data := term.Bytes(term.Noise(fmt.Sprint(buffer.Name, length), length*int(buffer.Element.Words()))...)
			inputs[buffer.Name] = data[:length*int(buffer.Element.Bytes())]
			if length > 1 {
				inputs[buffer.Name][buffer.Element.Bytes()-1] |= 0x80
			}
		}
		inputs["out"] = term.Pattern(ir.U32, len(entry))
		c.Dispatches = append(c.Dispatches, suite.Dispatch{Groups: [3]uint32{1, 1, 1}, Inputs: inputs})
	}
	return c
}
