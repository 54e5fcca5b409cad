package lir

import "github.com/isobyte/isobyte/generated/form"

// Op is what an instruction does, as far as passes care.
type Op uint8

// The ops, with their Args. A Guarded one ends with the buffer's length until it is made Bare.
const (
	Const       Op = iota // N holds the bits
	Pure                  // Form says which function of Args, N and the invocation's ids
	Let                   // value
	Assign                // variable, value
	Var                   // variable
	Load                  // index
	Store                 // index, value
	Atomic                // index, value, perhaps expected
	UniformLoad           // index
	Prefetch              // index
	If                    // cond; Body and Else
	Loop                  // from, to; Body. Its result is the counter
	Forever               // Body
	Exit                  // leaves the innermost Loop or Forever
	Return
	Barrier
	Shuffle // value, lane
	Ballot  // cond
	Tally   // between two Barriers, sets each word of Buffer to its team's ballot: bit k of lane k's word, for each k
	opCount
)

// Effects is a set of things that an instruction does, apart from giving its result.
type Effects uint16

// The effects. A nest's do not include those of its blocks.
const (
	ReadsVariable Effects = 1 << iota
	WritesVariable
	ReadsMemory
	WritesMemory
	// Guarded accesses do nothing, and give zero, when their index is out of bounds.
	Guarded
	Branches
	Repeats
	LeavesLoop
	LeavesKernel
	// Waits means that the invocations of a workgroup must all run it.
	Waits
	// Varies means that the result differs between invocations, whatever the operands.
	Varies
	// Exchanges means that each invocation of a team brings operands of its own, and gets those of others.
	// It orders no memory.
	Exchanges
	// Hints changes no value, and is there for speed alone.
	Hints

	// Jumps end their block.
	Jumps = LeavesLoop | LeavesKernel
	// Observable effects keep an instruction alive though nothing reads its result.
	Observable = WritesMemory | LeavesKernel | Waits | Hints
)

var ops = [opCount]struct {
	name    string
	effects Effects
}{
	Const:       {"Const", 0},
	Pure:        {"Pure", 0},
	Let:         {"Let", WritesVariable},
	Assign:      {"Assign", WritesVariable},
	Var:         {"Var", ReadsVariable},
	Load:        {"Load", ReadsMemory | Guarded},
	Store:       {"Store", WritesMemory | Guarded},
	Atomic:      {"Atomic", ReadsMemory | WritesMemory | Guarded | Varies},
	UniformLoad: {"UniformLoad", ReadsMemory | Waits},
	Prefetch:    {"Prefetch", Hints},
	If:          {"If", Branches},
	Loop:        {"Loop", Repeats},
	Forever:     {"Forever", Repeats},
	Exit:        {"Exit", LeavesLoop},
	Return:      {"Return", LeavesKernel},
	Barrier:     {"Barrier", Waits},
	Shuffle:     {"Shuffle", Waits | Varies | Exchanges},
	Ballot:      {"Ballot", Waits | Varies | Exchanges},
	Tally:       {"Tally", ReadsMemory | WritesMemory | Waits},
}

// formEffects holds what a form adds to the effects of its op.
var formEffects = [form.Count]Effects{
	form.LocalId:      Varies,
	form.SubgroupSeat: Varies,
	form.Stopped:      ReadsMemory,
}

func (op Op) String() string { return ops[op].name }

// OpNamed gives the op with this name.
func OpNamed(name string) (Op, bool) {
	for op := range opCount {
		if ops[op].name == name {
			return op, true
		}
	}
	return 0, false
}

// Does reports whether the instruction has any of these effects.
func (in *Instr) Does(effects Effects) bool {
	return (ops[in.Op].effects|formEffects[in.Form])&effects != 0
}

// IsLoop reports whether an Exit in the body leaves this instruction.
func (in *Instr) IsLoop() bool { return ops[in.Op].effects&Repeats != 0 }

// IsNest reports whether the instruction holds blocks.
func (in *Instr) IsNest() bool { return ops[in.Op].effects&(Branches|Repeats) != 0 }

// IsMemory reports whether the instruction is a Load, Store or Atomic.
func (in *Instr) IsMemory() bool { return ops[in.Op].effects&Guarded != 0 }

// IsAddressed reports whether the instruction is an access that takes an Address, and N bytes, for an index.
func (in *Instr) IsAddressed() bool { return in.Form == form.LoadAt || in.Form == form.StoreAt }

// IsHarmless reports whether the instruction may run where the program would not have run it: it
// has no effect, reads nothing that changes, and leans on no proof that holds only in its place.
func (in *Instr) IsHarmless() bool {
	if in.Op == Load {
		return !in.Bare && !in.Buffer.Access.Writable()
	}
	if in.Does(^Varies) {
		return false
	}
	return !in.Bare || in.Args[len(in.Args)-1].Op == Const
}
