package text_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text"
)

const pairs = `type Pair struct { a, b u32 }
type Box struct { id u64; pair Pair; counts [2]u32 }
proc spoil(a [2]u32) u32 { a[0] = 99; return 1 }
`

func TestStructValues(t *testing.T) {
	expectMeanings(t, []meaning{
		{"literals", pairs + bump, "x := Box{counts: {bump(), 1}, pair: Pair{b: bump()}}; y := []Pair{{1, 2}, {b: in[0]}}; out[1], out[2], out[3], out[4] = x.counts[0], x.pair.b, x.pair.a + x.id.x, y[1].b", []uint32{20, 10, 20, 0, 3}},
		{"copies", pairs, "x := Pair{1, 2}; y := x; y.a += in[0]; x = Pair{x.b, x.a}; out[0], out[1], out[2] = x.a, x.b, y.a", []uint32{2, 1, 4}},
		{"a proc gets a copy", pairs + "proc p(x Box) u32 { x.pair.a = 7; return x.pair.a }\nproc q(x Box) u32 { _ = spoil(x.counts); return x.counts[0] }",
			"var x Box; out[0], out[1], out[2], out[3] = p(x), q(x), x.pair.a + x.counts[0], q(Box{})", []uint32{7, 99, 0, 99}},
		{"an argument is copied before the next", pairs + "proc p(x Box, n u32) u32 { return x.counts[0] + n }", "var x Box; out[0] = p(x, spoil(x.counts)); out[1] = x.counts[0]", []uint32{1, 99}},
		{"a func", pairs + "func turned(p Pair) Pair { if p.a == 0 { return p }; return Pair{p.b, p.a} }", "out[0], out[1] = turned(Pair{in[0], 8}).a, turned(Pair{0, 8}).b", []uint32{8, 8}},
		{"equality", "type T struct { v vec2f32; on bool; _ u32 }", "x := T{vec2f32(f32(in[0]), 0), true, 1}; y := T{vec2f32(3, -f32(0)), true, 2}; out[0] = x == y; y.on = false; out[1] = x != y; y.v.x = 0 / f32(0); out[2], out[3] = y == y, y != y", []uint32{1, 1, 0, 1}},
		{"constants", pairs + "const one = Pair{1, 2}\nconst boxes = []Box{{}, {}, {}, {1<<40 + 5, one, {6, 7}}}", "var a [one.b]u32; i := in[0]; out[0], out[1], out[2], out[3], out[4] = len(a), boxes[i].id.y, boxes[i].pair.b, boxes[i].counts[i-2], boxes[i] == boxes[3]", []uint32{2, 256, 2, 7, 1}},
		{"a length from a buffer", "type T struct { a [len(p)]u32 }\nprivate p [5]u32", "out[0] = len(T{}.a)", []uint32{5}},
		{"a literal in a header", pairs, "x := Pair{in[0], 0}; if x == (Pair{3, 0}) { out[0] = 1 }; switch x { case Pair{}: case Pair{a: 3}: out[1] = 1 }", []uint32{1, 1}},
		{"elements", pairs + "private p [4]Box", "i := in[0]; p[i] = Box{id: 1 << 32, counts: {5, 6}}; p[i].id--; p[0], p[i] = p[i], p[0]; i, p[i].pair.a = 0, 8; out[0], out[1], out[2], out[3], out[4] = p[0].id.x, p[0].counts[1], p[3].counts[1], p[3].pair.a, len(p)", []uint32{math.MaxUint32, 6, 0, 8, 4}},
		{"an index is evaluated once", pairs + bump + "\nprivate p [30]Box", "p[bump()].id += 1 << 32; p[bump()] = p[10]; out[1] = p[20].id.y", []uint32{20, 1}},
		{"a load before a proc", pairs + "private p [1]Box", "out[0] = p[0].counts[0] + spoil(p[0].counts) + p[0].counts[0]", []uint32{100}},
		{"past a field's array", pairs + "private p [2]Box", "k := in[0] + 1; p[1].pair = Pair{1, 1}; p[0].counts[k] = 5; out[0], out[1] = p[0].counts[k], p[1].pair.a", []uint32{0, 1}},
		{"atomics", "type T struct { n u32; s [2]i32 }\nworkgroup w [2]T", "atomic_add(w[1].s[in[0]&1], -5); atomic_max(w[1].n, 4); out[0] = u32(-atomic_compare_exchange(w[1].s[1], -5, 2)); out[1], out[2], out[3] = u32(w[1].s[1]), w[1].n, atomic_add(w[2].n, 1)", []uint32{5, 2, 4, 0}},
	})
}

const bodies = `
type Spin struct { turns i64; phase f32 }
type Body struct {
	id    u32
	spin  Spin
	pos   vec4f32
	hits  [3]i32
	_     u32
	last  u32
}
readwrite bodies []Body
readwrite out []u32
`

// body spells out the padding that Go gives Body on a 64-bit machine.
type body struct {
	ID, Gap       uint32
	Turns         int64
	Phase, Inside uint32
	Pos           [4]uint32
	Hits          [3]int32
	Blank         uint32
	Last, Tail    uint32
}

func TestStructBuffersOnTargets(t *testing.T) {
	p := kerneltest.Parse(t, bodies+`kernel workgroup_size(64) {
		i := invocation_id.x
		out[i] = len(bodies)
		if i >= len(bodies) { return }
		b := bodies[i]
		b.spin.turns /= -3
		b.id, b.last = b.last, b.id
		b.pos = vec4f32(f32(i), 1, 2, 3)
		b.spin.phase = 0.5
		bodies[i] = b
		bodies[i].hits[i%3] -= 7
		bodies[i].pos.z *= 4
	}`, nil)
	roundTrip(t, p)
	kerneltest.Everywhere(t, p, func(t *testing.T, run kerneltest.Kernel) {
		for _, n := range []int{0, 1, 3, 5, 1001} {
			before, want := kerneltest.Noise(n*binary.Size(body{})), make([]body, n)
			if err := binary.Read(bytes.NewReader(before), binary.LittleEndian, want); err != nil {
				t.Fatal(err)
			}
			for i := range want {
				b := &want[i]
				b.Turns /= -3
				b.ID, b.Last, b.Phase = b.Last, b.ID, math.Float32bits(0.5)
				for lane, v := range []float32{float32(i), 1, 8, 3} {
					b.Pos[lane] = math.Float32bits(v)
				}
				b.Hits[i%3] -= 7
			}
			wanted, _ := binary.Append(nil, binary.LittleEndian, want)
			after := run(16, kerneltest.Buffers{"bodies": before, "out": make([]byte, 4*1024)})
			kerneltest.Equal(t, fmt.Sprint(n, " bodies"), after["bodies"], wanted)
			kerneltest.Equal(t, "out", after["out"], kerneltest.Pack(slices.Repeat([]uint32{uint32(n)}, 1024)...))
		}
	})
}

func TestNoIndexWrapsIntoABuffer(t *testing.T) {
	p := kerneltest.Parse(t, "readonly in []u32"+bodies+`kernel workgroup_size(1) {
		i, k := in[0], in[1]
		out[0] = bodies[i].last | bodies[i].spin.turns.y | f32_bits(bodies[i].pos.x) | u32(bodies[1].hits[k]) | (bodies[i] != Body{})
		bodies[i].id++
		bodies[i] = Body{}
		bodies[1].hits[k] = 0
		atomic_exchange(bodies[i].last, 0)
	}`, nil)
	// A Body has 16 words, so a multiple of 1<<28 wraps to 0.
	for _, i := range []uint32{3, 1 << 28, 1<<28 + 1, 3<<30 + 2, 1<<28 - 1, math.MaxUint32} {
		for _, k := range []uint32{3, 16, math.MaxUint32, math.MaxUint32 - 15} {
			before := kerneltest.Noise(3 * binary.Size(body{}))
			after := unchecked(t, p)(1, kerneltest.Buffers{"in": kerneltest.Pack(i, k), "bodies": bytes.Clone(before), "out": kerneltest.Pack[uint32](9)})
			kerneltest.Equal(t, fmt.Sprint("bodies for ", i, k), after["bodies"], before)
			kerneltest.Equal(t, fmt.Sprint("what is read for ", i, k), after["out"], make([]byte, 4))
		}
	}
}

func TestOnlyWhatIsNamedIsTouched(t *testing.T) {
	for statement, want := range map[string][2]int{
		"out[0] = bodies[local_id.x].last":         {1, 1},
		"bodies[0].pos.y += 1":                     {1, 1},
		"bodies[0].spin.turns = 5":                 {0, 2},
		"bodies[0].spin = bodies[1].spin":          {3, 3},
		"out[0] = len(bodies[local_id.x].hits)":    {0, 1},
		"out[0] = bodies[local_id.x].spin.turns.y": {1, 1},
	} {
		var got [2]int
		for _, s := range kerneltest.Parse(t, bodies+"kernel workgroup_size(1) { "+statement+" }", nil).Entry {
			ir.Walk(s, func(n ir.Node) {
				if _, isLoad := n.(*ir.Load); isLoad {
					got[0]++
				} else if _, isStore := n.(*ir.Store); isStore {
					got[1]++
				}
			})
		}
		if got != want {
			t.Errorf("%s: got %d loads and stores, want %d", statement, got, want)
		}
	}
}

func TestFieldsSettleNaN(t *testing.T) {
	run := compile(t, "type T struct { v vec2f32 }\nreadwrite out []T\nreadonly in []T\nkernel workgroup_size(1) { out[0] = in[0]; out[1].v.x = in[0].v.y }")
	const odd, settled = 0xFFC00001, 0x7FC00000
	after := run(1, kerneltest.Buffers{"in": kerneltest.Pack[uint32](1, odd), "out": kerneltest.Pack[uint32](0, 0, 0, odd)})
	kerneltest.Equal(t, "out", after["out"], kerneltest.Pack[uint32](1, settled, settled, odd))
}

func TestStructsAcrossImports(t *testing.T) {
	options := text.Options{ReadFile: text.FromFS(fstest.MapFS{
		"geo.iso": {Data: []byte("const n = 2\ntype Point struct { at [n]u32 }\nfunc sum(p Point) u32 { return p.at[0] + p.at[1] }")},
	})}
	const declarations = "import \"geo.iso\"\nconst n = 5\ntype Point struct { inner geo.Point }\nprivate points [1]Point"
	p, err := options.Parse("k.iso", []byte(kernelOf(declarations, "points[0].inner = geo.Point{{in[0], 4}}; out[0] = geo.sum(points[0].inner)")))
	if err != nil {
		t.Fatal(err)
	}
	expect(t, kerneltest.Reference(t, p), []uint32{3}, 7)
	roundTrip(t, p)
	if outer := p.Buffers[0].Struct; outer.Name != "Point" || outer.Fields[0].Struct.Name != "Point_2" {
		t.Errorf("the structs are named %s and %s", outer.Name, outer.Fields[0].Struct.Name)
	}
	expectFault(t, faults(t, options, "k.iso", kernelOf(declarations, "out[0] = geo.sum(points[0])")), "the argument is Point, not Point_2")
}

func TestHugeTypesAreRefused(t *testing.T) {
	doubling, chain := "type T0 struct { x u32 }\n", "type T0 struct { x u32 }\n"
	for i := range 5000 {
		if i < 70 {
			doubling += fmt.Sprintf("type T%d struct { a, b T%d }\n", i+1, i)
		}
		chain = fmt.Sprintf("type T%d struct { a T%d }\n", i+1, i) + chain
	}
	rows := "const r0 = [1]u32{1}\n"
	for i := range 21 {
		rows += fmt.Sprintf("const r%d = []%s[1]u32{r%d, r%[3]d}\n", i+1, strings.Repeat("[2]", i), i)
	}
	for _, test := range []struct{ declarations, body, want string }{
		{doubling, "var x T70", "more than 4096 fields"},
		{"type T struct { a [len(p)]u32 }\nprivate p [5]T", "", "depends on itself"},
		{chain, "var x T5000", "more than 32 deep"},
		{"type T struct { a [100000][100000][100000][100000]u32 }", "", "more than 16777216 bytes"},
		{"type T struct { a [100000][4]u32 }", "", "more than 1048576 bytes"},
		{"type T struct { a [65536]u32 }\nprivate p [65536]T", "", "2³² elements or more"},
		{"type T struct { a [60000]u32 }\nreadwrite p []T", "p[0] = p[1]", "more than 100000 statements"},
		{"", "var x [2000][2000]u32", "steps"},
		{"", "var x " + strings.Repeat("[1]", 100) + "u32", "more than 32 deep"},
		{"", "x := [1]u32" + strings.Repeat("{", 20000) + strings.Repeat("}", 20000), "more than 4,096 deep"},
		{rows, "out[0] = r21 == r21", "steps"},
		{rows, "print(r21)", "steps"},
		{`const s0 = "ab"` + doubled(40), "", "steps"},
	} {
		expectFault(t, faults(t, text.Options{}, "k.iso", kernelOf(test.declarations, test.body)), test.want)
	}
}

// doubled declares strings, each twice the one before.
func doubled(n int) (declarations string) {
	for i := range n {
		declarations += fmt.Sprintf("\nconst s%d = s%d + s%[2]d", i+1, i)
	}
	return declarations
}
