package gangs

import (
	"slices"

	"github.com/isobyte/isobyte/internal/lir"
)

// segment is a loop over the lanes.
type segment struct {
	loop       *lir.Instr
	run, stage int
	// last holds the stores of variables that follow the code.
	code, last []*lir.Instr
}

type connector struct {
	*emitter
	segment *segment
	home    map[*lir.Instr]*segment
	arrays  map[*lir.Instr]*lir.Buffer
	// imported holds the current segment's copies of values that have no place in it.
	imported map[*lir.Instr]*lir.Instr
}

// connect gives each segment its body, with what fetches values from the others.
func (e *emitter) connect() {
	e.dropUnused()
	c := &connector{emitter: e, home: map[*lir.Instr]*segment{}, arrays: map[*lir.Instr]*lir.Buffer{}}
	for _, s := range e.segments {
		c.segment, c.imported = s, map[*lir.Instr]*lir.Instr{e.lane: s.loop}
		s.loop.Body = e.Nest(func() {
			for i, in := range s.code {
				c.home[in] = s
				lir.Walk(s.code[i:i+1], c.fetchOperands)
				e.Add(in)
			}
			lir.Walk(s.last, c.fetchOperands)
			e.Block = append(e.Block, s.last...)
		})
	}
	for _, s := range e.segments {
		lir.Walk(s.loop.Body, func(in *lir.Instr) {
			if in.Buffer != nil && !slices.Contains(e.Buffers, in.Buffer) {
				e.AddBuffer(in.Buffer)
			}
		})
	}
}

// dropUnused removes the values that nothing needs, so that no array is filled for them.
func (e *emitter) dropUnused() {
	used, loaded := map[*lir.Instr]bool{}, map[*lir.Buffer]bool{}
	var use func(in *lir.Instr)
	use = func(in *lir.Instr) {
		if v := e.lanes[in]; v != nil && v.reloadsBefore > 0 {
			loaded[in.Buffer] = true
		}
		for _, arg := range in.Args {
			if e.varies(arg) && !used[arg] {
				used[arg] = true
				use(arg)
			}
		}
	}
	isValue := func(in *lir.Instr) bool { return in.Op == lir.Pure || in.Op == lir.Load }
	for _, s := range e.segments {
		lir.Walk(slices.DeleteFunc(slices.Clone(s.code), isValue), use)
	}
	for found := -1; found < len(loaded); {
		found = len(loaded)
		for _, s := range e.segments {
			for _, store := range s.last {
				if loaded[store.Buffer] {
					use(store)
				}
			}
		}
	}
	for _, s := range e.segments {
		s.code = slices.DeleteFunc(s.code, func(in *lir.Instr) bool { return isValue(in) && !used[in] })
		s.last = slices.DeleteFunc(s.last, func(store *lir.Instr) bool { return !loaded[store.Buffer] })
	}
}

func (c *connector) fetchOperands(in *lir.Instr) {
	for i, arg := range in.Args {
		in.Args[i] = c.fetch(arg)
	}
}

func (c *connector) fetch(value *lir.Instr) *lir.Instr {
	v, home := c.lanes[value], c.home[value]
	switch {
	case v == nil, home == c.segment:
		return value
	case c.imported[value] != nil:
	case v.floating:
		copied := c.Copy(value)
		c.fetchOperands(copied)
		c.imported[value] = c.Add(copied)
	case v.run == c.segment.run && c.segment.stage < v.reloadsBefore:
		c.imported[value] = c.Access(lir.Load, value.Buffer, nil, c.segment.loop)
	default:
		if c.arrays[value] == nil {
			c.arrays[value] = c.newArray(value.Name, value.Class)
			home.loop.Body = append(home.loop.Body, c.element(lir.Store, c.arrays[value], home.loop, value))
		}
		c.imported[value] = c.Access(lir.Load, c.arrays[value], nil, c.segment.loop)
	}
	c.imported[value].Name = value.Name
	return c.imported[value]
}
