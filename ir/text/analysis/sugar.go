package analysis

import (
	"github.com/isobyte/isobyte/internal/editor"
	"github.com/isobyte/isobyte/internal/generated/meanings"
)

// sugar describes the words and calls that are no operator, type or access mode of the spec. One that
// stands for a single statement or expression has the spec's words for that.
var sugar = map[string]editor.Description{
	"barrier":        {Signature: "barrier", Comment: meanings.Node("Barrier")},
	"invocation_id":  {Signature: "invocation_id.x u32", Comment: meanings.Node("InvocationId")},
	"local_id":       {Signature: "local_id.x u32", Comment: meanings.Node("LocalId")},
	"workgroup_id":   {Signature: "workgroup_id.x u32", Comment: meanings.Node("WorkgroupId")},
	"num_workgroups": {Signature: "num_workgroups.x u32", Comment: meanings.Node("NumWorkgroups")},
	"select":         {Signature: "select(cond, a, b)", Comment: meanings.Node("Select")},
	"team_shuffle":   {Signature: "team_shuffle(value, lane u32)", Comment: meanings.Node("TeamShuffle")},
	"team_ballot":    {Signature: "team_ballot(cond) u32", Comment: meanings.Node("TeamBallot")},
	"uniform_load":   {Signature: "uniform_load(buffer[i])", Comment: meanings.Node("UniformLoad")},
	"len":            {Signature: "len(a) u32", Comment: meanings.Node("BufLen") + " That of an array or a string is an untyped constant."},

	"add_carry":       {Signature: "add_carry(a, b T, carry u32) (T, u32)", Comment: "Gives the sum of two u32s or u64s and a carry, and the carry that comes out."},
	"sub_borrow":      {Signature: "sub_borrow(a, b T, borrow u32) (T, u32)", Comment: "Gives the difference of two u32s or u64s less a borrow, and the borrow that comes out."},
	"mul_high_signed": {Signature: "mul_high_signed(a, b T) T", Comment: "Gives the upper half of the signed product of i32s, or of u32s or u64s read as signed."},
	"byte_at":         {Signature: "byte_at(buffer, i u32) u32", Comment: "Gives byte i of a buffer of u8, u32, u64 or vectors of u32."},
	"byte_len":        {Signature: "byte_len(buffer) u64", Comment: "Gives a buffer's length in bytes, before its last element was filled up with zeros."},
	"byte_swap":       {Signature: "byte_swap(x T) T", Comment: "Reverses the bytes of a u32 or a u64."},
	"clamp":           {Signature: "clamp(x, low, high T) T", Comment: "Gives min(max(x, low), high)."},
	"assert":          {Signature: "assert(cond, ...)", Comment: "Stops a run on the reference if the condition is false, and shows the other arguments. In a pipeline it refuses the run on every target."},
	"print":           {Signature: "print(...)", Comment: "Writes a line on the reference. Other targets keep only the effects of the arguments."},
	"clear":           {Signature: "clear(buffer)", Comment: "In a pipeline, sets a buffer to zero."},
	"same_buffer":     {Signature: "same_buffer(a, b)", Comment: "In a pipeline, gives the constant 1 if both name one buffer, and else 0."},

	"spec":           {Signature: "spec 1.0", Comment: "Holds the file to one version of the spec."},
	"import":         {Signature: `import alias "path.iso"`, Comment: "Reads a file from this one's folder. A name without .iso is a file of the built-in library. The alias may be left out."},
	"param":          {Signature: "param name type", Comment: "Declares a value that the host gives at each run."},
	"const":          {Signature: "const name = value", Comment: "Declares a constant or a table. Before a kernel's parameter, it makes that take a constant."},
	"define":         {Signature: "define name = value", Comment: "Declares a constant that --define can replace when the file is read."},
	"func":           {Signature: "func name(parameters) results", Comment: "Declares a pure function, which sees no buffer, id or param. As a parameter's type, it takes the name of a func, a proc or a built-in."},
	"proc":           {Signature: "proc name(parameters) results", Comment: "Declares a procedure that is expanded at each call. It may use buffers, ids and barriers."},
	"kernel":         {Signature: "kernel workgroup_size(64)", Comment: "Declares what every invocation runs. A pipeline can run a kernel that has a name."},
	"pipeline":       {Signature: "pipeline", Comment: "Lists the dispatches of a job. Its body runs on the host, before any kernel does."},
	"type":           {Signature: "type Name struct", Comment: "Declares a struct."},
	"struct":         {Signature: "type Name struct", Comment: "Starts the fields of a struct."},
	"test":           {Signature: `test "name"`, Comment: "Declares a block that `isobyte test` runs on the reference."},
	"binding":        {Signature: "readwrite name []u32 binding 7", Comment: "States a buffer's binding. The others take the lowest free ones."},
	"holds":          {Signature: "readwrite name []u32 holds Struct", Comment: "Tells hosts which structs a buffer of plain words holds."},
	"workgroup_size": {Signature: "workgroup_size.x", Comment: "The number of invocations in a workgroup, on one axis. A kernel states it, and it is an untyped constant."},
	"temporary":      {Signature: "temporary name [length]type", Comment: "In a pipeline, declares a buffer of zeros that lasts until the end of the block."},
	"groups":         {Signature: "kernel(arguments) groups(x, y, z)", Comment: "Runs a kernel on so many workgroups."},
	"invocations":    {Signature: "kernel(arguments) invocations(x, y, z)", Comment: "Runs a kernel on so many invocations, rounded up to whole workgroups."},
	"var":            {Signature: "var name type = value", Comment: "Declares a variable. Without a value it starts as zero."},
	"if":             {Signature: "if cond", Comment: meanings.Node("If")},
	"else":           {Signature: "else", Comment: "Starts what runs if the conditions before it are false."},
	"switch":         {Signature: "switch tag", Comment: "Runs the first case that matches. None falls through to the next."},
	"case":           {Signature: "case a, b:", Comment: "Starts what a switch runs for any of these values."},
	"default":        {Signature: "default:", Comment: "Starts what a switch runs if no case matches."},
	"for":            {Signature: "for i in a..b", Comment: "Runs the body for each u32 from a up to but not including b."},
	"in":             {Signature: "for i in a..b", Comment: "Starts a loop's bounds, which are evaluated once."},
	"step":           {Signature: "for i in a..b step s", Comment: "Sets the distance between a loop's values. The loop never wraps."},
	"unroll":         {Signature: "unroll for i in a..b", Comment: "Makes a copy of the body for each pass, in which i is an untyped constant."},
	"while":          {Signature: "while cond", Comment: "Runs the body for as long as the condition holds."},
	"break":          {Signature: "break", Comment: "Leaves the innermost loop or switch."},
	"continue":       {Signature: "continue", Comment: "Ends this pass of the innermost loop."},
	"return":         {Signature: "return", Comment: "In a kernel, ends the invocation. In a func or a proc, ends the call."},
	"true":           {Signature: "true", Comment: "The bool that a store writes as 1."},
	"false":          {Signature: "false", Comment: "The bool that a store writes as 0."},
}
