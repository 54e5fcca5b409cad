package ir_test

import (
	"testing"

	"github.com/isobyte/isobyte/ir"
)

// inTeams gives a program of two teams, which has 32 bytes of workgroup memory and spec 1.2.
func inTeams(entry ...ir.Stmt) *ir.Program {
	p := program(entry...)
	p.Spec, p.WorkgroupSize = "1.2", [3]uint32{16, 4, 1}
	return p
}

func TestTeamsAndUniformLoads(t *testing.T) {
	shuffle, ballot, shared := ir.NewTeamShuffle(one, one), ir.NewTeamBallot(yes), ir.NewUniformLoad("tile", one)
	use := func(e ir.Expr) ir.Stmt { return ir.NewLet("v", e) }
	changed := func(p *ir.Program, change func(*ir.Program)) *ir.Program { change(p); return p }
	sized := func(size uint32, entry ...ir.Stmt) *ir.Program {
		return changed(inTeams(entry...), func(p *ir.Program) { p.WorkgroupSize = [3]uint32{size, 1, 1} })
	}
	filled := func(bytes uint32, entry ...ir.Stmt) *ir.Program {
		return with(inTeams(entry...), array(ir.Workgroup, ir.U32, (bytes-32)/4))
	}
	inOp := func(e ir.Expr) *ir.Program {
		return changed(inTeams(), func(p *ir.Program) { p.Ops = []ir.Op{{ID: "f", Result: e}} })
	}
	count, bump := ir.NewLet("n", one), ir.NewAssign("n", double(n))
	for name, test := range map[string]struct {
		p    *ir.Program
		want string
	}{
		"keeps its type":        {inTeams(ir.NewStore("signed", one, ir.NewTeamShuffle(minus, lid))), ""},
		"signed lane":           {inTeams(use(ir.NewTeamShuffle(one, minus))), "V026"},
		"signed condition":      {inTeams(use(ir.NewTeamBallot(minus))), "V022"},
		"part of a team":        {sized(48, use(shuffle), ir.NewLet("x", ballot)), "V003"},
		"too many invocations":  {sized(1025, use(ballot)), "V027"},
		"load in any size":      {sized(5, use(shared)), ""},
		"shuffle under lid":     {inTeams(ir.NewIf(lid, use(shuffle))), "V010"},
		"ballot under lid":      {inTeams(loop(lid, use(ballot))), "V010"},
		"load under lid":        {inTeams(ir.NewIf(lid, use(shared))), "V010"},
		"ballot as a condition": {inTeams(ir.NewIf(ballot, stop)), ""},
		"shuffle varies":        {inTeams(ir.NewIf(shuffle, barrier)), "V010"},
		"ballot varies":         {inTeams(loop(ballot, barrier)), "V010"},
		"load is uniform":       {inTeams(loop(shared, barrier)), ""},
		"index varies":          {inTeams(loop(ir.NewUniformLoad("tile", lid), barrier)), "V010"},
		"index spoiled later":   {inTeams(count, use(ir.NewUniformLoad("tile", n)), ir.NewAssign("n", lid)), "V010"},
		"return among ballots":  {inTeams(count, loop(n, ir.NewIf(lid, stop), bump, use(ballot))), ""},
		"load of a host buffer": {inTeams(use(ir.NewUniformLoad("out", one))), "V026"},
		"load of no buffer":     {inTeams(use(ir.NewUniformLoad("none", one))), "V004"},
		"shuffle in an op":      {inOp(shuffle), "V020"},
		"load in an op":         {inOp(shared), "V020"},
		"spec 1.1":              {program(use(shuffle), ir.NewLet("x", ballot), ir.NewLet("n", shared)), "V028 V028 V028"},
		"room for teams":        {filled(32768-4*64, use(ballot)), ""},
		"no room for teams":     {filled(32768-4*64+4, use(ballot)), "V027"},
		"no room for a return":  {filled(32768-4*64, use(ballot), stop), "V027"},
		"load needs no room":    {filled(32768, use(shared)), ""},
	} {
		t.Run(name, func(t *testing.T) { expectCodes(t, test.p, test.want) })
	}
}
