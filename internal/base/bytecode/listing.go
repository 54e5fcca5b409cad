package bytecode

import "strings"

// listing gives the instructions, on the lines where the text had them. A frame
// starts with a line for each of its slots, which names the registers that share it.
func (m *module) listing() []byte {
	var text []byte
	line := -1
	for _, in := range m.items {
		separator := " "
		if in.line != line {
			line, separator = in.line, m.lineStart(in.line)
		}
		words := append([]string{in.mnemonic}, in.operands...)
		if in.mnemonic == m.grammar.Get {
			words = in.operands
		}
		text = append(text, separator+strings.Join(words, " ")...)
		if in.frame != nil {
			indent := m.lineStart(in.line) + "  "
			text = appendSlots(text, indent+ParameterWord, in.frame.parameters)
			text = appendSlots(text, indent+LocalWord, in.frame.locals)
			line = -1
		}
	}
	return append(text[min(len(text), 1):], '\n')
}

// lineStart gives a line break, and the indentation of a line of the text.
func (m *module) lineStart(line int) string {
	source := m.lines[line]
	return "\n" + source[:len(source)-len(strings.TrimLeft(source, " \t"))]
}

func appendSlots(text []byte, start string, slots []*slot) []byte {
	for _, s := range slots {
		text = append(text, start+" "+s.kind...)
		for _, r := range s.holders {
			text = append(text, " "+r.name...)
		}
	}
	return text
}
