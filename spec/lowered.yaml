# yaml-language-server: $schema=lowered.schema.json
# The lowered form: what target rows see once the passes have run. It stands outside every spec
# version and claim. Values live in registers of U32 (which carries I32 too), Bool and, unless the
# target asks for split-u64, U64. Vectors are held lane by lane, and packed only to touch memory.

# A target says how it provides each form up to this version. A later form that it does not name is
# built from its expansion, so that raising a claim needs no new row.
spelled_until: "1.1"

# How each statement and expression of the spec reaches a target's rows.
nodes:
  Let: {forms: registers, operands: [value], result: variable}
  Assign: {forms: registers, operands: [variable, value]}
  Store: {forms: stores, operands: [index, value], memory: true}
  If: {forms: Then ThenElse, operands: [cond], blocks: [then, otherwise]}
  Loop: {operands: [from, to], result: variable, blocks: [body]}
  Return: {}
  Block: {dissolved: true}
  Barrier: {dissolved_by: invocation-loops}
  Break: {}
  LitU32: {literal: U32}
  LitI32: {dissolved: true}
  LitBool: {forms: "False True", literal: Bool}
  LitU64: {literal: U64}
  Var: {forms: registers, operands: [variable], result: value}
  Load: {forms: loads, operands: [index], result: value, memory: true}
  # BufLen reads word n of the parameter block, which in ABI 2 may be a param of any value.
  BufLen: {result: value}
  InvocationId: {dissolved: true}
  WorkgroupId: {result: value}
  LocalId: {result: value, dissolved_by: invocation-loops}
  NumWorkgroups: {result: value}
  BinOp: {dissolved: true}
  UnOp: {dissolved: true}
  TernOp: {dissolved: true}
  Call: {dissolved: true}
  Select: {forms: registers, operands: [cond, a, b], result: value}
  Cast: {dissolved: true}
  Atomic: {dissolved: true}
  Vector: {dissolved: true}
  Lane: {dissolved: true}
  TeamShuffle: {dissolved: true}
  TeamBallot: {dissolved: true}
  # The form's name keeps it apart from the lowered row below.
  UniformLoad: {dissolved: true, forms: Workgroup}

# The casts between register types, on which all other casts are built.
native_casts: [Cast.U32.Bool, Cast.Bool.U32, Cast.U32.U64, Cast.U64.U32]

# What only passes introduce.
lowered:
  Not:
    doc: Negates a Bool.
    params: {a: Bool}
    meaning: "!a"
  Both:
    doc: Is true when both Bools are.
    params: {a: Bool, b: Bool}
    meaning: a && b
  Either:
    doc: Is true when either Bool is.
    params: {a: Bool, b: Bool}
    meaning: a || b
  Join:
    doc: Builds a U64 from its low and high words.
    params: {a: U32, b: U32}
    meaning: join(a, b)
  High:
    doc: Gives the high word of a U64.
    params: {a: U64}
    meaning: hi(a)
  Pack2:
    doc: Builds a two-word element for a store.
    operands: [a, b]
    result: value
  Pack4:
    doc: Builds a four-word element for a store.
    operands: [a, b, c, d]
    result: value
  Unpack:
    doc: Gives word n of a loaded element.
    operands: [a]
    result: value
  # A target with these two, and a type for them, loads and stores narrow elements as they are.
  Widen:
    doc: Gives a loaded element of 8 or 16 bits as a U32.
    forms: U8 U16
    operands: [a]
    result: value
    optional: true
    serves: "1.2"
  Shorten:
    doc: Builds an element of 8 or 16 bits for a store, from a U32 that fits.
    forms: U8 U16
    operands: [a]
    result: value
    optional: true
    serves: "1.2"
  # A target with these two, and a type F32, has each operand and result of that type in such a register.
  AsFloat:
    doc: Gives the float that has the bits of a U32, which may be a literal.
    operands: [a]
    result: value
    optional: true
    serves: "1.2"
  AsBits:
    doc: Gives the bits of a float as a U32.
    operands: [a]
    result: value
    optional: true
    serves: "1.2"
  AddDot:
    doc: Adds DotBytes.U32 of a and b to c.
    params: {a: U32, b: U32, c: U32}
    meaning: DotBytes(a, b) + c
    optional: true
    serves: "1.2"
  AddSignedDot:
    doc: Adds DotBytes.I32 of a and b to c.
    params: {a: U32, b: U32, c: U32}
    meaning: DotBytes.I32(a, b) + c
    optional: true
    serves: "1.2"
  Forever:
    doc: Repeats its body until an Exit or a Return.
    blocks: [body]
  Exit:
    doc: Leaves the innermost Loop or Forever.
    default: Break
  UniformLoad:
    doc: >-
      Loads a word of workgroup memory that the target may treat as the same in all invocations.
      It is in bounds and stands between two barriers. A buffer that atomics touch gets a bare Load instead.
    operands: [index]
    result: value
    buffer: true
    pass: return-flag
  UniformElement:
    doc: Is UniformLoad for an element that is no word. A target without it gets a bare Load.
    operands: [index]
    result: value
    buffer: true
    optional: true
    serves: "1.2"
  WorkgroupBarrier:
    doc: Is Barrier where only the accesses to workgroup memory need to be ordered.
    optional: true
    serves: "1.2"
  # A target with the first two of these runs each team as a subgroup of 32. The whole workgroup runs
  # them together, returned invocations too. Any other target gets its teams from workgroup memory.
  SubgroupShuffle:
    doc: Gives the U32 value of the invocation whose place in the subgroup is the low 5 bits of lane.
    operands: [value, lane]
    result: value
    optional: true
    pass: return-flag
    serves: "1.2"
  SubgroupBallot:
    doc: Gives a U32 with the Bool of each invocation of the subgroup.
    operands: [cond]
    result: value
    optional: true
    pass: return-flag
    serves: "1.2"
  SubgroupSeat:
    doc: >-
      Gives 32 times the subgroup's number, plus the invocation's place in it. A target needs it if its
      subgroups may not follow the local ids. A kernel with teams then takes those ids from it, and
      has all its invocations on the x axis.
    result: value
    optional: true
    serves: "1.2"
  Pinned:
    doc: >-
      Gives a value that was loaded from memory which other threads write, in a way that keeps the
      target's compiler from loading it again.
    operands: [a]
    result: value
    pass: pin-loads
  Stopped:
    doc: Is true once the host has asked the kernel to stop.
    result: value
    pass: poll-stop
  Prefetch:
    doc: Hints that an element of a host buffer will soon be loaded. It does nothing else, even out of bounds.
    operands: [index]
    buffer: true
    optional: true
  Address:
    doc: >-
      Gives the address of a buffer's byte a, as a U32, which is also its $type. That byte is in bounds, and so is
      the one n further on.
    operands: [a]
    result: value
    buffer: true
    pass: share-addresses
  LoadAt:
    doc: Loads the element that lies n bytes past an Address.
    operands: [address]
    result: value
    buffer: true
    pass: share-addresses
  StoreAt:
    doc: Stores the element that lies n bytes past an Address.
    operands: [address, value]
    buffer: true
    pass: share-addresses
  Joined:
    doc: Gives how many of the program's workgroups this one stands for, from 1 up to $joined.
    result: value
    pass: join-workgroups
  Quotient:
    doc: >-
      Is Div.U32 for a divisor of 2 or more, in a spelling that compilers vectorize. Without it, the lanes of a
      gang divide one by one.
    operands: [a, b]
    result: value
    optional: true
  LoadSpilled:
    doc: Loads an element of the table that is declared under Spilled. It is in bounds.
    operands: [index]
    result: value
    memory: true
    pass: fit-tables
    serves: "1.1"
  LoadOutlined:
    doc: Loads an element of a host buffer, or zero out of bounds, by the function declared under Outlined.
    operands: [index, length]
    result: value
    buffer: true
    pass: outline-loads
  # The hardware's floats, on their bits. A target that has these gets its float arithmetic from them
  # wherever no subnormal takes part. Each stands alone: no compiler may fuse or reorder two of them.
  FlushingAdd:
    doc: Is Add.F32, but may take a subnormal operand or result as 0.
    operands: [a, b]
    result: value
    optional: true
    serves: "1.2"
  FlushingSub:
    doc: Is Sub.F32, but may take a subnormal operand or result as 0.
    operands: [a, b]
    result: value
    optional: true
    serves: "1.2"
  FlushingMul:
    doc: Is Mul.F32, but may take a subnormal operand or result as 0.
    operands: [a, b]
    result: value
    optional: true
    serves: "1.2"
  FlushingFma:
    doc: Is Fma.F32, but may take a subnormal operand or result as 0.
    operands: [a, b, c]
    result: value
    optional: true
    serves: "1.2"
  Hidden:
    doc: >-
      Gives its operand in a way that the compiler cannot see through. A target needs it if that
      compiler splits a FlushingFma whose factors it knows.
    operands: [a]
    result: value
    optional: true
    serves: "1.2"
  RoughReciprocal:
    doc: Gives 1/a within 4 ULP for a magnitude from 2^-62 to 2^62, and else any bits.
    operands: [a]
    result: value
    optional: true
    serves: "1.2"
  RoughInverseRoot:
    doc: Gives 1/sqrt(a) within 4 ULP for a from 2^-76 to 2^126, and else any bits.
    operands: [a]
    result: value
    optional: true
    serves: "1.2"

# A guarded operator may have a bare twin, used when its right operand is proven to lie in this range.
twins:
  Div.U32: [1, 0xFFFFFFFF]
  Mod.U32: [1, 0xFFFFFFFF]
  Div.I32: [1, 0x7FFFFFFF]
  Mod.I32: [1, 0x7FFFFFFF]
  Div.U64: [1, 0xFFFFFFFFFFFFFFFF]
  Mod.U64: [1, 0xFFFFFFFFFFFFFFFF]
  Shl.U32: [0, 31]
  Shr.U32: [0, 31]
  Shr.I32: [0, 31]
  Shl.U64: [0, 63]
  Shr.U64: [0, 63]
  RotateLeft.U32: [1, 31]
  RotateRight.U32: [1, 31]
  RotateLeft.U64: [1, 63]
  RotateRight.U64: [1, 63]

# The `range` and `outcomes` of the forms that are no operators; an operator's stand in its own row.
ranges:
  Select.U32: {range: [{min: "Min(aMin, bMin)", max: "Max(aMax, bMax)"}]}
  Select.U64: {range: [{min: "Min(aMin, bMin)", max: "Max(aMax, bMax)"}]}
  Cast.Bool.U32: {range: [{max: 1}], outcomes: [{is: true, iff: a}]}
  Cast.U32.U64: {range: [{min: "join(aMin, 0)", max: "join(aMax, 0)"}]}
  Cast.U64.U32: {range: [{when: hi(aMax) == 0, min: lo(aMin), max: lo(aMax)}]}
  Not: {outcomes: [{is: true, iff: "!a"}, {is: false, iff: a}]}
  Both: {outcomes: [{is: true, iff: a && b}]}
  Either: {outcomes: [{is: false, iff: "!a && !b"}]}

# Patterns that the optimizer replaces, tried in order. a, b and c are U32 values, x is a U64, p and q
# are Bools, and K, M and N are U32 constants. A rule applies only on a target that has its own
# text for each operator that `to` names.
rewrites:
  # Constants move to the right, where the later rules look for them.
  - {match: "Add(K, a)", to: a + K}
  - {match: "Mul(K, a)", to: a * K}
  - {match: "BitAnd(K, a)", to: a & K}
  - {match: "BitOr(K, a)", to: a | K}
  - {match: "BitXor(K, a)", to: a ^ K}
  - {match: "Add(a, 0)", to: a}
  - {match: "Sub(a, 0)", to: a}
  - {match: "Mul(a, 0)", to: "0"}
  - {match: "Mul(a, 1)", to: a}
  - {match: "MulHigh(a, 0)", to: "0"}
  - {match: "MulHigh(0, a)", to: "0"}
  - {match: "BitAnd(a, 0)", to: "0"}
  - {match: "BitAnd(a, 0xFFFFFFFF)", to: a}
  - {match: "BitOr(a, 0)", to: a}
  - {match: "BitXor(a, 0)", to: a}
  - {match: "Add(Add(a, M), N)", to: a + (M + N)}
  - {match: "BitAnd(BitAnd(a, M), N)", to: a & (M & N)}
  - {match: "Add(c, DotBytes(a, b))", to: "AddDot(a, b, c)"}
  - {match: "Add(DotBytes(a, b), c)", to: "AddDot(a, b, c)"}
  - {match: "Add(c, DotBytes.I32(a, b))", to: "AddSignedDot(a, b, c)"}
  - {match: "Add(DotBytes.I32(a, b), c)", to: "AddSignedDot(a, b, c)"}
  - {match: "Shl(a, N)", when: N > 31, to: "Shl(a, N&31)"}
  - {match: "Shr(a, N)", when: N > 31, to: "Shr(a, N&31)"}
  - {match: "Shl(a, 0)", to: a}
  - {match: "Shr(a, 0)", to: a}
  - {match: "Shl(Shl(a, M), N)", when: M < 32 && N < 32, to: "ite(M+N < 32, Shl(a, M+N), 0)"}
  - {match: "Shr(Shr(a, M), N)", when: M < 32 && N < 32, to: "ite(M+N < 32, Shr(a, M+N), 0)"}
  - {match: "Div(a, K)", when: K != 0 && K&(K-1) == 0, to: "Shr(a, Ctz(K))"}
  - {match: "Mod(a, K)", when: K != 0 && K&(K-1) == 0, to: a & (K - 1)}
  - {match: "BitOr(Shr(a, M), Shl(a, N))", when: M+N == 32, to: "RotateRight(a, M)"}
  - {match: "BitOr(Shl(a, M), Shr(a, N))", when: M+N == 32, to: "RotateLeft(a, M)"}
  - {match: "BitOr(Shr(x, M), Shl(x, N))", when: M+N == 64, to: "RotateRight(x, M)"}
  - {match: "BitOr(Shl(x, M), Shr(x, N))", when: M+N == 64, to: "RotateLeft(x, M)"}
  # Logic on comparisons stays in Bools, where value ranges can follow it.
  - {match: "And(bit(p), bit(q))", to: p && q}
  - {match: "Or(bit(p), bit(q))", to: p || q}
  - {match: "LogicalNot(bit(p))", to: "!p"}
  - {match: "Eq(bit(p), 0)", to: "!p"}
  - {match: "BitAnd(bit(p), bit(q))", to: bit(p && q)}
  - {match: "BitOr(bit(p), bit(q))", to: bit(p || q)}

# The passes that a target may ask for. It must also ask for those that each `requires`, and have
# the key that it `declares` in one of its lists of declarations.
passes:
  unwrap-whiles: Makes one Forever of the two counted loops and the flag that stand for a `while`.
  unroll-loops: Replaces an innermost loop of up to 9 passes by a copy of its body for each.
  join-workgroups: >-
    Makes one wide workgroup of up to $joined that are neighbours on x, where a kernel cannot tell. WorkgroupId
    is then that of the first, and the module must go on past them all.
  version-workgroups: >-
    Gives the kernel a second body without guards or tests for the end of the data, which a workgroup
    takes when one check of its indexes' bounds allows.
  unroll-for-registers: Unrolls the short loops that keep a private array from becoming variables.
  return-flag: Keeps returned invocations arriving at barriers, with a flag in place of the Return.
  relay-atomics:
    doc: Copies what a uniform load reads of an atomic buffer to a plain word, which UniformLoad then reads.
    requires: [return-flag]
  zero-workgroup: Zeroes workgroup memory when the kernel starts.
  zero-private: Zeroes private arrays when the invocation starts.
  hide-negations: >-
    Passes each value that may be negated through a word that the host leaves 0, where a minimum or a
    maximum may be taken of it.
  steady-barriers:
    doc: >-
      Leaves no path around a barrier: none stands in an If, or in a loop that may make no pass or end
      midway.
    requires: [return-flag]
  invocation-loops:
    doc: >-
      Makes the body a sequential program that runs one whole workgroup, with loops over its invocations.
      No Barrier or LocalId is left, and Return ends the workgroup.
    formerly: lane-loops
  gangs:
    doc: >-
      Turns the branches and loops within a loop over invocations into masks, and splits it into straight
      loops that a compiler vectorizes and serial ones for the rest.
    requires: [invocation-loops]
  version-loops: Gives each innermost loop a second body without guards, and a check before it.
  hoist-invariants: Moves computations out of the loops in which their operands do not change.
  repeat-bodies: Makes each pass of a short innermost loop do the work of up to eight.
  share-addresses: >-
    Has bare accesses whose indexes differ by constants go through one Address. No buffer may have more
    than 2^32 - 2^16 bytes.
  reduce-strength: Turns division by a constant into a product of U64s, and a product by a power of two into a shift.
  pin-loads: Passes through Pinned each load of a ReadWrite buffer on which an index, a divisor or a branch depends.
  poll-stop: Returns from loops that may be long once Stopped is true.
  fit-tables:
    doc: Keeps each constant table within 2,047 words, and all but one spilled table within 8 KiB.
    declares: Spilled
  steady-tables:
    doc: Declares apart each constant table that decides which barriers are reached.
    declares: Steady
  coherent-stores: >-
    Makes the accesses atomic to each host buffer that is stored to before a barrier and touched after
    it. A buffer of U64 registers stays as it is.
  outline-loads:
    doc: Has a kernel with over 256 guarded loads of host buffers make them through LoadOutlined.
    declares: Outlined
  expose-variables: Gives guarded loads and counted loops a Let, where their results take over 1 KiB.
  shortcuts: Adds paths around the branches of a loop that has over 18 in a row.
  share-variables:
    doc: Reuses variables, where they and the private arrays take over 8 KiB.
    requires: [expose-variables]

# The options that a target may set. One that `serves` some passes needs one of them. One that is
# `implied_by` the former name of a pass was once a part of that pass.
options:
  split-u64: Holds each U64 as two words, and builds its operators from their expansions.
  short-buffers: >-
    Takes a host buffer to hold under 4 GiB and at most 2^31 elements, so that a constant index past that
    is out of bounds. The manifest bounds a buffer of single bytes to match.
  wide-indexes:
    doc: Computes an index as a U64 where a version's check proves that it does not wrap.
    serves: [version-workgroups, version-loops]
  wide-offsets:
    doc: Computes as a U64 the index of an invocation's part of a private array, and of an array of kept values.
    serves: [invocation-loops]
    implied_by: lane-loops
  metered-polls:
    doc: >-
      Counts the instructions that loops run, and reads Stopped only once in about a million, for a
      target on which that is a call.
    serves: [poll-stop]
  lockstep:
    doc: Puts the loops over invocations inside uniform loops, where that suits the caches or vectors.
    serves: [invocation-loops]
  vector-loops:
    doc: >-
      Shapes the loops over invocations for a compiler that vectorizes: selects replace branches that
      only compute, and scattered accesses and serial code get loops of their own.
    serves: [invocation-loops]
    formerly: vector-lanes
