package reference_test

import (
	"errors"
	"testing"

	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/reference"
)

// Every third invocation returns, and so does all of the second workgroup's first team.
func TestTeamsLeaveOutWhoHasReturned(t *testing.T) {
	const size, groups = 64, 3
	gone := func(id uint32) bool { return id%3 == 0 || id/32 == 2 }
	want := make([]uint32, 2*size*groups)
	for id := range uint32(size * groups) {
		if gone(id) {
			continue
		}
		leader := id &^ 31
		if from := leader + (id+34)%32; !gone(from) {
			want[2*id] = 1000 + from
		}
		for lane := range uint32(32) {
			if !gone(leader+lane) && lane&4 != 0 {
				want[2*id+1] |= 1 << lane
			}
		}
	}
	at := op(ir.Mul, gid, u(2))
	p := kernel(size,
		ir.NewIf(op(ir.Or, is(op(ir.Mod, gid, u(3)), 0), is(op(ir.Div, gid, u(32)), 2)), stop),
		let("x", op(ir.Add, gid, u(1000))),
		set("x", ir.NewTeamShuffle(v("x"), op(ir.Add, lid, u(34)))),
		put(at, v("x")),
		put(op(ir.Add, at, u(1)), ir.NewTeamBallot(op(ir.BitAnd, lid, u(4)))),
	)
	expect(t, p, [3]uint32{groups, 1, 1}, make([]uint32, len(want)), want)
}

func TestTeamsOrderNoMemory(t *testing.T) {
	for name, test := range map[string]struct {
		between ir.Expr
		races   bool
	}{
		"shuffle":      {ir.NewTeamShuffle(lid, u(0)), true},
		"ballot":       {ir.NewTeamBallot(lid), true},
		"uniform load": {ir.NewUniformLoad("tile", u(0)), false},
	} {
		p := kernel(32, ir.NewStore("tile", lid, lid), let("x", test.between), put(lid, ir.NewLoad("tile", op(ir.BitXor, lid, u(1)))))
		for _, options := range schedules {
			options.DetectRaces = true
			err := reference.Run(t.Context(), p, [3]uint32{1, 1, 1}, [][]byte{make([]byte, 128)}, options)
			if _, raced := errors.AsType[*reference.RaceError](err); raced != test.races || !raced && err != nil {
				t.Errorf("%s, %s: got %v", name, options.Schedule, err)
			}
		}
	}
}

func TestUniformLoadStandsBetweenBarriers(t *testing.T) {
	p := kernel(3,
		ir.NewStore("tile", lid, op(ir.Add, lid, u(5))),
		ir.NewStore("tile", lid, op(ir.Add, lid, ir.NewUniformLoad("tile", u(1)))),
		put(lid, op(ir.Add, ir.NewUniformLoad("tile", u(2)), ir.NewUniformLoad("tile", u(64)))),
	)
	expect(t, p, [3]uint32{1, 1, 1}, make([]uint32, 3), []uint32{8, 8, 8})
}
