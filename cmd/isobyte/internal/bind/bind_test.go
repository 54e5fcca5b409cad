package bind

import (
	"strings"
	"testing"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/ir"
)

const typed = `readonly data []u32
readwrite out []u64
readwrite pairs []vec2u32
readonly scales []f32
readwrite points []vec4f32
param offset i32
param shift f32
param twice bool
kernel workgroup_size(1) {
	out[0] = byte_len(data)
	out[1] = u64(offset)
	points[0].w = scales[0]*3 + shift
	pairs[0] = vec2u32(data[0], select(twice, 123456, 1))
}`

// shapes has a struct with the function's name, one that two buffers share, and names that collide in Go.
const shapes = `type Link struct { id i64; inv_mass, invMass f32; _ u32 }
type Shapes struct { kind u32; links [2][1]Link; at vec2i32 }
readonly links []Link
readwrite all []Shapes
readwrite small []i8
kernel workgroup_size(1) {
	all[1].links[1][0] = links[0]
	small[0] = all[1].at.y
}`

const caller = `package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/isobyte/isobyte"
)

func main() {
	// Changing the embedded code shows that it, and no new lowering, is what runs.
	TypedProgram.Lowered[0].Code = strings.NewReplacer("123456", "7", "0x1e240", "7", "0x1E240", "7").Replace(TypedProgram.Lowered[0].Code)
	for _, target := range []string{"reference", "c"} {
		device, err := isobyte.Open(context.Background(), target)
		if err != nil {
			panic(err)
		}
		out, pairs, word := make([]uint64, 2), make([][2]uint32, 1), []uint32{0}
		points := [][4]float32{{1.5}}
		err = Typed(context.Background(), device, isobyte.Groups(1), []byte{1, 1, 0, 0, 9}, out, pairs, []float32{0.5}, points, -1, 0.25, true)
		fmt.Println(out, pairs, points, err)
		err = Kernel1AB(context.Background(), device, isobyte.Groups(1), word, nil, nil, nil, nil, nil, nil, nil, nil, nil)
		fmt.Println(word, err)
		all, small := []ShapesStruct{{}, {Kind: 1, At: [2]int32{2, -3}}}, []int8{0}
		err = Shapes(context.Background(), device, isobyte.Groups(1), []Link{{Id: -4, InvMass: 5, InvMass2: 6}}, all, small)
		fmt.Println(all[1], small, err)
	}
}
`

// awkward has buffers whose names are no Go names, or would end a string or a comment.
func awkward() *ir.Program {
	p := &ir.Program{Spec: "1.0", WorkgroupSize: [3]uint32{1, 1, 1}}
	for i, name := range []string{"`\n*/\"", "ctx", "type", "nil", "a b", "aB", "a_b", "9", "\uFEFF", "Kernel1ABProgram"} {
		p.Buffers = append(p.Buffers, ir.Buffer{Name: name, Binding: uint32(i), Access: ir.ReadWrite, Element: ir.U32})
	}
	p.Entry = []ir.Stmt{ir.NewStore(p.Buffers[0].Name, ir.NewLitU32(0), ir.NewLitU32(5))}
	return p
}

func TestBoundCodeCompilesAndRuns(t *testing.T) {
	parsed, err := isobyte.Parse("typed.iso", []byte(typed))
	noError(t, err)
	withStructs, err := isobyte.Parse("shapes.iso", []byte(shapes))
	noError(t, err)
	m := newModule(t)
	m.bind("typed.iso", parsed, targets.Find("c"), targets.Find("spirv"), targets.Find("go"))
	// These have no code for c, which is then lowered on first use.
	m.bind("1 a\nb.json", awkward(), targets.Find("spirv"), targets.Find("go"))
	m.bind("shapes.iso", withStructs)
	m.write("main.go", []byte(caller))
	output := m.run(nil, "go", "run", ".")
	const want = "[5 18446744073709551615] [[257 123456]] [[1.5 0 0 1.75]] <nil>\n[5] <nil>\n{1 [[{0 0 0 0}] [{-4 5 6 0}]] [2 -3]} [-3] <nil>\n"
	if output != want+strings.Replace(want, "123456", "7", 1) {
		t.Error(output)
	}
}

func TestNamesThatAreRefused(t *testing.T) {
	for _, o := range []Options{{Package: "a b", Function: "F"}, {Package: "p", Function: "func"}, {Package: "p", Function: "F() {}\nfunc G"}} {
		if _, err := Source(awkward(), o); err == nil {
			t.Errorf("%+v is taken", o)
		}
	}
}
