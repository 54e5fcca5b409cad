package probe

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/asm"
)

// The parts of SPIR-V that splicing needs.
const (
	headerWords = 5
	boundWord   = 3

	opExtInstImport    = 11
	opExtInst          = 12
	opTypeStruct       = 30
	opConstant         = 43
	opFunction         = 54
	opCompositeExtract = 81
	opINotEqual        = 171
	opBitwiseXor       = 198
)

// instruction is an opcode, then its operands.
type instruction []uint32

// module is SPIR-V in which an instruction can be replaced by several.
type module struct {
	header []uint32
	places [][]instruction
}

func decodeModule(code []byte) *module {
	words := make([]uint32, len(code)/4)
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(code[4*i:])
	}
	m := &module{header: words[:headerWords]}
	for words = words[headerWords:]; len(words) > 0; {
		count := words[0] >> 16
		words[0] &= 0xFFFF
		m.places, words = append(m.places, []instruction{words[:count]}), words[count:]
	}
	return m
}

func (m *module) encode() (code []byte) {
	words := slices.Clone(m.header)
	for _, in := range slices.Concat(m.places...) {
		words = append(append(words, uint32(len(in))<<16|in[0]), in[1:]...)
	}
	for _, word := range words {
		code = binary.LittleEndian.AppendUint32(code, word)
	}
	return code
}

func (m *module) newID() uint32 {
	m.header[boundWord]++
	return m.header[boundWord] - 1
}

// spliceWords puts each probe's instruction in the place of its stand-in.
func spliceWords(code []byte, grammar *asm.Grammar, probes []*probe) ([]byte, error) {
	m := decodeModule(code)
	constants, tagged := map[uint32]uint32{}, map[uint32]int{}
	var extended uint32
	var lastGlobal int
	for i, place := range m.places {
		switch in := place[0]; in[0] {
		case opExtInstImport:
			extended = in[1]
		case opConstant:
			constants[in[2]] = in[3]
		case opFunction:
			lastGlobal = i - 1
		case opINotEqual, opBitwiseXor:
			tagged[constants[in[4]]] = i
		}
	}
	for _, p := range probes {
		var ids []uint32
		for slot := p.slot; slot <= p.resultSlot(); slot++ {
			if tagged[tagOf(slot)] == 0 {
				return nil, errors.New("the code lacks a tagged instruction of " + p.name)
			}
			ids = append(ids, m.places[tagged[tagOf(slot)]][0][2])
		}
		place := &m.places[tagged[tagOf(p.resultSlot())]]
		resultType, result, operands := (*place)[0][1], ids[len(p.operands)], ids[:len(p.operands)]
		prefix, _, qualified := strings.Cut(p.operation.Name, " ")
		last, isEnumerant := enumerant(grammar, prefix)
		switch o := p.operation; {
		case qualified && isEnumerant:
			*place = []instruction{slices.Concat(instruction{o.Code, resultType, result}, operands, instruction{last})}
		case qualified:
			*place = []instruction{append(instruction{opExtInst, resultType, result, extended, o.Code}, operands...)}
		case len(o.Results) > 1:
			pairType, pair := m.newID(), m.newID()
			m.places[lastGlobal] = append(m.places[lastGlobal], instruction{opTypeStruct, pairType, resultType, resultType})
			*place = []instruction{append(instruction{o.Code, pairType, pair}, operands...), {opCompositeExtract, resultType, result, pair, uint32(p.member)}}
		default:
			*place = []instruction{append(instruction{o.Code, resultType, result}, operands...)}
		}
	}
	return m.encode(), nil
}

func enumerant(grammar *asm.Grammar, name string) (code uint32, found bool) {
	for _, entries := range grammar.Enums {
		for _, entry := range entries {
			if entry.Name == name {
				return entry.Code, true
			}
		}
	}
	return 0, false
}
