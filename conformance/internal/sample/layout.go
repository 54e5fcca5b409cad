package sample

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/ir"
)

// The first two host buffers hold U32 in every kernel.
const (
	input = iota
	output
)

// layout is what the programs of one kernel share.
type layout struct {
	dice
	*palette
	programs int
	size     [3]uint32
	host     []ir.Buffer
}

func newLayout(d dice, surface *Surface, programs int) *layout {
	spec := surface.Claim
	if d.chance(10) && !surface.Floats {
		spec = pick(d, slices.DeleteFunc(variant.Versions(), func(v ir.Version) bool { return !surface.Claim.Includes(v) })...)
	}
	l := &layout{dice: d, palette: newPalette(surface, spec), programs: programs}
	l.size = l.drawSize()
	l.addHost("src", ir.ReadOnly, ir.U32)
	l.addHost("out", ir.ReadWrite, ir.U32)
	l.addHost("cells", ir.ReadWrite, ir.U32)
	l.addHost("data", ir.ReadWrite, pick(d, l.drawAtomicElement(), pick(d, l.elements...), pick(d, l.elements...)))
	for i := range d.between(1, 2) {
		l.addHost(fmt.Sprint("in", i), pick(d, ir.ReadOnly, ir.Uniform), pick(d, l.elements...))
	}
	if surface.Floats {
		l.addHost(floatInput, ir.ReadOnly, ir.F32)
	}
	if d.chance(10) {
		l.addHost("raw", pick(d, ir.ReadOnly, ir.ReadWrite), ir.Bytes)
	}
	for i := range pick(d, 0, 0, 1, 2, 3) {
		l.addHost(ir.ParamBuffer(fmt.Sprint("p", i)), ir.Uniform, pick(d, ir.U32, pick(d, l.elements...)))
	}
	return l
}

// drawAtomicElement keeps the atomics from growing rare as types are added.
func (l *layout) drawAtomicElement() ir.Type {
	takesAtomics := func(t ir.Type) bool { return l.has(form.AtomicOn(ir.AtomicExchange, ir.ReadWrite, t)) }
	return pick(l.dice, append(typesThat(l.elements, takesAtomics), ir.U32)...)
}

func (l *layout) addHost(name string, access ir.Access, element ir.Type) {
	binding := pick[uint32](l.dice, 0, 0, 0, 2)
	if len(l.host) > 0 {
		binding += l.host[len(l.host)-1].Binding + 1
	}
	l.host = append(l.host, ir.Buffer{Name: name, Access: access, Element: element, Binding: binding})
}

func (l *layout) drawSize() [3]uint32 {
	axis := func(most uint32) uint32 { return 1 + l.Uint32N(most) }
	return choose(l.dice, []option[[3]uint32]{
		{35, [3]uint32{pick[uint32](l.dice, 4, 8, 16, 32, 64), 1, 1}},
		{30, [3]uint32{axis(40), 1, 1}},
		{12, [3]uint32{pick[uint32](l.dice, 2, 4, 8, 16), axis(4), 1}},
		{15, [3]uint32{axis(5), axis(4), axis(3)}},
		{when(l.has(form.TeamShuffle), 15), pick(l.dice, teamSizes...)},
		{3, [3]uint32{1, 1, 1}},
		{4, [3]uint32{pick[uint32](l.dice, 65, 96, 127, 128, 256), 1, 1}},
		{when(l.programs == 1, 1), pick(l.dice, [3]uint32{limit.Invocations, 1, 1}, [3]uint32{2, 3, limit.InvocationsZ}, [3]uint32{17, 19, 1})},
	})
}

func (l *layout) drawGroups() [3]uint32 {
	groups := [3]uint32{1 + l.Uint32N(3), 1, 1}
	// Narrow workgroups are joined only where a thread gets several, and few have no edge.
	if volume(l.size) <= 64 && l.chance(20) {
		groups[0] = uint32(l.between(4, 1500/int(volume(l.size)+6)))
	}
	if l.chance(15) {
		groups[l.between(1, 2)] = 2
	}
	return groups
}

func volume(axes [3]uint32) uint32 { return axes[0] * axes[1] * axes[2] }

func (g *generator) declareMemories() {
	for _, buffer := range g.host {
		m := &memory{Buffer: buffer, reach: g.invocations()}
		if m.isParam() {
			m.reach = 1
		}
		m.tiled = buffer.Access.Writable() && len(g.memories) != output && g.chance(30)
		g.memories = append(g.memories, m)
	}
	for i := range pick(g.dice, 0, 1, 1, 2) {
		size := volume(g.size)
		count := g.near(pick(g.dice, size, size, size, 2*size, 4))
		g.declareOwn(fmt.Sprint("tile", i), ir.Workgroup, count, limit.WorkgroupBytes/4)
	}
	if g.has(form.LoadPrivate) && g.has(form.StorePrivate) && g.chance(30) {
		g.declareOwn("own", ir.Private, pick[uint32](g.dice, 1, 2, 3, 4, 4, 5, 8, 17), ir.Private.MaxBytes()).literal = g.chance(50)
	}
	if g.has(form.LoadConstant) && g.chance(20) {
		m := &memory{Buffer: ir.Buffer{Name: "table" + g.suffix, Access: ir.Constant, Element: pick(g.dice, typesThat(g.elements, ir.Type.InTables)...)}}
		for range g.near(pick[uint32](g.dice, 2, 4, 8)) {
			m.Values = append(m.Values, g.bitsOf(m.Element))
		}
		m.reach, g.memories = m.Len(), append(g.memories, m)
	}
}

// declareOwn adds a buffer that takes at most this program's share of the kernel's room, in bytes.
func (g *generator) declareOwn(name string, access ir.Access, count, room uint32) *memory {
	element := pick(g.dice, g.drawAtomicElement(), pick(g.dice, g.elements...))
	count = max(1, min(count, room/uint32(g.programs)/element.Bytes()))
	m := &memory{Buffer: ir.Buffer{Name: name + g.suffix, Access: access, Element: element, Count: count}, reach: count}
	g.memories = append(g.memories, m)
	return m
}

// invocations counts those of the largest dispatch.
func (g *generator) invocations() uint32 { return volume(g.size) * volume(g.groups) }

// dispatches gives one run with room for what the program reaches, and others that are just short.
func (g *generator) dispatches() []Dispatch {
	runs := make([]Dispatch, 3)
	for i := range runs {
		runs[i].Groups = g.groups
		if i == len(runs)-1 {
			runs[i].Groups[0] = 1 + g.Uint32N(g.groups[0])
		}
		for _, m := range g.memories[:len(g.host)] {
			length := m.reach
			if i > 0 && g.chance(60) {
				length = g.drawLength(m.reach)
			}
			bytes := length * m.Element.Bytes()
			if most := m.Access.MaxBytes(); most != 0 {
				bytes = min(bytes, most)
			}
			runs[i].Buffers = append(runs[i].Buffers, g.contents(m.Element, bytes))
		}
	}
	return runs
}

func (g *generator) drawLength(reach uint32) uint32 {
	size := volume(g.size)
	return pick(g.dice, 0, 1, reach-1, reach-1, reach+1, size-1, size, size+1, g.invocations()-1, max(reach&^7, 1)-1, g.Uint32N(reach))
}

func (g *generator) contents(element ir.Type, bytes uint32) []byte {
	data := make([]byte, 0, bytes)
	for range (bytes + 3) / 4 {
		value := g.bits()
		if isFloat(element) {
			value = g.floatBits()
		}
		if element.Register() == ir.Bool && g.chance(50) {
			value = 0
		}
		data = binary.LittleEndian.AppendUint32(data, value)
	}
	return data[:bytes]
}
