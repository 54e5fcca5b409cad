package passes

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/lir"
)

const (
	// longestTable is the most elements of one table, and tableRoom those of all but the spilled one.
	longestTable = 2047
	tableRoom    = 2048
	// mostLiterals is how many elements at the end of a table may become selects.
	mostLiterals = 2
)

// fitTables cuts the constant tables that are too long, or too many, into pieces. Those that find no
// room share one spilled table. A load then reads each piece, and all but one give zero:
//
//	t[i]  =>  t0[i] | spilled[i - 2047] | ...
func fitTables(k *lir.Kernel, _ *Options) {
	f := &tableFitter{Builder: lir.Builder{Kernel: k}, room: tableRoom, pieces: map[*lir.Buffer][]piece{}}
	for _, table := range slices.Clone(k.Buffers) {
		switch {
		case table.Access != variant.Constant || table.Element != lir.Word:
		case len(table.Values) <= min(f.room, longestTable):
			f.room -= len(table.Values)
		default:
			f.cut(table)
		}
	}
	if len(f.pieces) == 0 {
		return
	}
	isCutLoad := func(in *lir.Instr) bool { return f.pieces[in.Buffer] != nil }
	k.Body = replaceEach(&f.Builder, k.Body, isCutLoad, f.load)
	k.Buffers = slices.DeleteFunc(k.Buffers, func(b *lir.Buffer) bool { return f.pieces[b] != nil })
}

// piece is the values of a table from the index start on. They stand in home from the index offset
// on. With no home, there is only one.
type piece struct {
	start, offset uint32
	values        []uint64
	home          *lir.Buffer
}

type tableFitter struct {
	lir.Builder
	room    int
	spilled *lir.Buffer
	pieces  map[*lir.Buffer][]piece
}

func (f *tableFitter) newTable(name string) *lir.Buffer {
	return f.AddBuffer(&lir.Buffer{Name: name, Access: variant.Constant, Element: lir.Word})
}

func (f *tableFitter) cut(table *lir.Buffer) {
	for start := 0; start < len(table.Values); {
		home, length := f.findRoom(table.Name, len(table.Values)-start)
		p := piece{start: uint32(start), values: table.Values[start : start+length], home: home}
		if home != nil {
			p.offset = home.Count
			home.Values = append(home.Values, p.values...)
			home.Count += uint32(length)
		}
		f.pieces[table] = append(f.pieces[table], p)
		start += length
	}
}

// findRoom gives a home for as many as it can of some elements.
func (f *tableFitter) findRoom(name string, wanted int) (home *lir.Buffer, length int) {
	switch {
	case wanted <= mostLiterals:
		return nil, 1
	case f.room > 0:
		length = min(wanted, f.room, longestTable)
		f.room -= length
		return f.newTable(name), length
	case f.spilled == nil:
		f.spilled = f.newTable("spilled")
		f.spilled.Spilled = true
	case f.spilled.Count == longestTable:
		// The spec's bound on tables leaves at most one element for this.
		return nil, 1
	}
	return f.spilled, min(wanted, longestTable-int(f.spilled.Count))
}

func (f *tableFitter) load(in *lir.Instr) {
	var value *lir.Instr
	for _, p := range f.pieces[in.Buffer] {
		part := f.loadPiece(p, in.Args[0])
		if value != nil {
			part = f.Apply(form.BitOrU32, value, part)
		}
		value = part
	}
	standIn(&f.Builder, in, value)
}

// loadPiece gives zero for an index outside the piece.
func (f *tableFitter) loadPiece(p piece, index *lir.Instr) *lir.Instr {
	if p.start > 0 {
		index = f.Apply(form.SubU32, index, f.Word(p.start))
	}
	inside := f.Apply(form.LtU32, index, f.Word(uint32(len(p.values))))
	value := f.Word(uint32(p.values[0]))
	if p.home != nil {
		at := f.Select(inside, index, f.Word(0))
		if p.offset > 0 {
			at = f.Apply(form.AddU32, at, f.Word(p.offset))
		}
		value = f.Access(lir.Load, p.home, nil, at)
	}
	return f.Select(inside, value, f.Word(0))
}
