# yaml-language-server: $schema=target.schema.json
name: llvm
claims: "1.2"
edition: 2
description: LLVM IR as text, built by clang and run on all cores
caveats:
  - Floats need the default floating-point environment. The code does not set it on the thread that runs it.
extension: .ll
entry: iso_main
abi: 2
# The entry point must not hide a function of the C library that LLVM calls, such as fmaf.
keywords: [c/library.txt]
slots: dense
# Blocks become labels and branches, so any depth will do.
nesting: 1024
passes: [zero-workgroup, zero-private, invocation-loops, pin-loads, poll-stop]
scratch: [Workgroup, Private]
module: llvm/module.ll
helpers: [llvm/helpers.ll]
run:
  name: clang
  runner: native
  build: [clang, -O2, -march=native, -Wno-override-module, -shared, -fPIC, -o, $output, $source, -lm]

types:
  U32: {name: i32}
  Bool: {name: i1}
  U64: {name: i64}
  Vec2U32: {name: <2 x i32>}
  Vec4U32: {name: <4 x i32>}
  U8: {name: i8}
  U16: {name: i16}
operand: "%$r"
define: "%$r = $value"
elements: $type $value

# Each buffer's name is a pointer to its first element.
declarations:
  tables:
    Constant: "@$buffer.table = private constant [$count x $type] [$values]"
  locals:
    ReadOnly Uniform ReadWrite AtomicReadWrite: |
      %$buffer.slot = getelementptr i8*, i8** %iso_buffers, i32 $position
      %$buffer.bytes = load i8*, i8** %$buffer.slot
      %$buffer = bitcast i8* %$buffer.bytes to $type*
    Workgroup AtomicWorkgroup Private: |
      %$buffer.bytes = getelementptr i8, i8* %iso_scratch, i32 $offset
      %$buffer = bitcast i8* %$buffer.bytes to $type*
    Constant: "%$buffer = bitcast [$count x $type]* @$buffer.table to $type*"
    # An alloca becomes a register only in the first block, and in a loop it would grow the stack.
    Variable: "%$r = alloca $type"

# What follows a `ret` or a `br` starts a block with no label, which LLVM drops.
statements:
  Let: store $type $value, $type* %$r
  Assign: store $type $value, $type* %$variable
  # getelementptr takes an index as signed, so each access widens it first.
  Store:
    bare: |
      %iso_store$id.index = zext i32 $index to i64
      %iso_store$id.at = getelementptr $type, $type* %$buffer, i64 %iso_store$id.index
      store $type $value, $type* %iso_store$id.at
  If:
    Then: |
      br i1 $cond, label %iso_then$id, label %iso_end$id
      iso_then$id:
        $then
        br label %iso_end$id
      iso_end$id:
    ThenElse: |
      br i1 $cond, label %iso_then$id, label %iso_else$id
      iso_then$id:
        $then
        br label %iso_end$id
      iso_else$id:
        $otherwise
        br label %iso_end$id
      iso_end$id:
  Loop: |
    br label %iso_start$id
    iso_start$id:
      br label %iso_test$id
    iso_test$id:
      %$r = phi i32 [$from, %iso_start$id], [%$r.next, %iso_step$id]
      %$r.more = icmp ult i32 %$r, $to
      br i1 %$r.more, label %iso_pass$id, label %iso_end$id
    iso_pass$id:
      $body
      br label %iso_step$id
    iso_step$id:
      %$r.next = add i32 %$r, 1
      br label %iso_test$id
    iso_end$id:
  Return: ret void
  Break: br label %iso_end$loop

expressions:
  LitU32: $n
  LitBool: {"False": "false", "True": "true"}
  LitU64: $n
  Var: load $type, $type* %$variable
  Load:
    bare: |
      %$r.index = zext i32 $index to i64
      %$r.at = getelementptr $type, $type* %$buffer, i64 %$r.index
      %$r = load $type, $type* %$r.at
  BufLen: &parameter |
    %$r.at = getelementptr i32, i32* %iso_params, i32 $n
    %$r = load i32, i32* %$r.at
  NumWorkgroups: *parameter
  # LLVM has no instruction that only copies.
  WorkgroupId: bitcast i32 %iso_group.${n.letter} to i32
  Select: select i1 $cond, $type $a, $type $b

# A float travels as its bits. With no fast-math flag, each instruction rounds once and is never fused.
# The float forms that are left out, such as the comparisons, are built from integers.
operators:
  Add:
    U32 U64: add $type $a, $b
    F32: |
      %$r.a = bitcast i32 $a to float
      %$r.b = bitcast i32 $b to float
      %$r.float = fadd float %$r.a, %$r.b
      %$r = bitcast float %$r.float to i32
  Sub:
    U32 U64: sub $type $a, $b
    F32: |
      %$r.a = bitcast i32 $a to float
      %$r.b = bitcast i32 $b to float
      %$r.float = fsub float %$r.a, %$r.b
      %$r = bitcast float %$r.float to i32
  Mul:
    U32 U64: mul $type $a, $b
    F32: |
      %$r.a = bitcast i32 $a to float
      %$r.b = bitcast i32 $b to float
      %$r.float = fmul float %$r.a, %$r.b
      %$r = bitcast float %$r.float to i32
  Div:
    U32 U64:
      emit: |
        %$r.divisor = call $type @llvm.umax.$type($type $b, $type 1)
        %$r.quotient = udiv $type $a, %$r.divisor
        %$r.zero = icmp eq $type $b, 0
        %$r = select i1 %$r.zero, $type 0, $type %$r.quotient
      bare: udiv $type $a, $b
    I32:
      emit: call i32 @iso_div_i32(i32 $a, i32 $b)
      bare: sdiv i32 $a, $b
    F32: |
      %$r.a = bitcast i32 $a to float
      %$r.b = bitcast i32 $b to float
      %$r.float = fdiv float %$r.a, %$r.b
      %$r = bitcast float %$r.float to i32
  Mod:
    U32 U64:
      emit: |
        %$r.divisor = call $type @llvm.umax.$type($type $b, $type 1)
        %$r = urem $type $a, %$r.divisor
      bare: urem $type $a, $b
    I32:
      emit: call i32 @iso_mod_i32(i32 $a, i32 $b)
      bare: srem i32 $a, $b
  BitAnd: and $type $a, $b
  BitOr: or $type $a, $b
  BitXor: xor $type $a, $b
  # A shift by the whole width is poison, and a count is a U32 at either width.
  Shl:
    U32:
      emit: |
        %$r.count = and i32 $b, 31
        %$r = shl i32 $a, %$r.count
      bare: shl i32 $a, $b
    U64: |
      %$r.word = and i32 $b, 63
      %$r.count = zext i32 %$r.word to i64
      %$r = shl i64 $a, %$r.count
  Shr:
    U32:
      emit: |
        %$r.count = and i32 $b, 31
        %$r = lshr i32 $a, %$r.count
      bare: lshr i32 $a, $b
    I32:
      emit: |
        %$r.count = and i32 $b, 31
        %$r = ashr i32 $a, %$r.count
      bare: ashr i32 $a, $b
    U64: |
      %$r.word = and i32 $b, 63
      %$r.count = zext i32 %$r.word to i64
      %$r = lshr i64 $a, %$r.count
  Eq: icmp eq ${a.name} $a, $b
  Ne: icmp ne ${a.name} $a, $b
  Lt:
    U32 U64: icmp ult ${a.name} $a, $b
    I32: icmp slt i32 $a, $b
  Gt:
    U32 U64: icmp ugt ${a.name} $a, $b
    I32: icmp sgt i32 $a, $b
  Le:
    U32 U64: icmp ule ${a.name} $a, $b
    I32: icmp sle i32 $a, $b
  Ge:
    U32 U64: icmp uge ${a.name} $a, $b
    I32: icmp sge i32 $a, $b
  And: {by: expansion}
  Or: {by: expansion}
  Min:
    U32 U64: call $type @llvm.umin.$type($type $a, $type $b)
    I32: call i32 @llvm.smin.i32(i32 $a, i32 $b)
  Max:
    U32 U64: call $type @llvm.umax.$type($type $a, $type $b)
    I32: call i32 @llvm.smax.i32(i32 $a, i32 $b)
  RotateLeft:
    U32: call i32 @llvm.fshl.i32(i32 $a, i32 $a, i32 $b)
    U64: |
      %$r.count = zext i32 $b to i64
      %$r = call i64 @llvm.fshl.i64(i64 $a, i64 $a, i64 %$r.count)
  RotateRight:
    U32: call i32 @llvm.fshr.i32(i32 $a, i32 $a, i32 $b)
    U64: |
      %$r.count = zext i32 $b to i64
      %$r = call i64 @llvm.fshr.i64(i64 $a, i64 $a, i64 %$r.count)
  MulHigh:
    U32: |
      %$r.a = zext i32 $a to i64
      %$r.b = zext i32 $b to i64
      %$r.product = mul i64 %$r.a, %$r.b
      %$r.high = lshr i64 %$r.product, 32
      %$r = trunc i64 %$r.high to i32
    U64: |
      %$r.a = zext i64 $a to i128
      %$r.b = zext i64 $b to i128
      %$r.product = mul i128 %$r.a, %$r.b
      %$r.high = lshr i128 %$r.product, 64
      %$r = trunc i128 %$r.high to i64
  AbsDiff: {by: expansion}
  SaturatingAdd: {by: expansion}
  SaturatingSub: {by: expansion}
  Negate: sub $type 0, $a
  BitNot: xor $type $a, -1
  LogicalNot: icmp eq i32 $a, 0
  Popcount:
    U32: call i32 @llvm.ctpop.i32(i32 $a)
    U64: |
      %$r.wide = call i64 @llvm.ctpop.i64(i64 $a)
      %$r = trunc i64 %$r.wide to i32
  Clz:
    U32: call i32 @llvm.ctlz.i32(i32 $a, i1 false)
    U64: |
      %$r.wide = call i64 @llvm.ctlz.i64(i64 $a, i1 false)
      %$r = trunc i64 %$r.wide to i32
  Ctz:
    U32: call i32 @llvm.cttz.i32(i32 $a, i1 false)
    U64: |
      %$r.wide = call i64 @llvm.cttz.i64(i64 $a, i1 false)
      %$r = trunc i64 %$r.wide to i32
  ReverseBits: call i32 @llvm.bitreverse.i32(i32 $a)
  Fma:
    F32: |
      %$r.a = bitcast i32 $a to float
      %$r.b = bitcast i32 $b to float
      %$r.c = bitcast i32 $c to float
      %$r.float = call float @llvm.fma.f32(float %$r.a, float %$r.b, float %$r.c)
      %$r = bitcast float %$r.float to i32
  Sqrt:
    F32: |
      %$r.a = bitcast i32 $a to float
      %$r.float = call float @llvm.sqrt.f32(float %$r.a)
      %$r = bitcast float %$r.float to i32
  Floor:
    F32: |
      %$r.a = bitcast i32 $a to float
      %$r.float = call float @llvm.floor.f32(float %$r.a)
      %$r = bitcast float %$r.float to i32
  Ceil:
    F32: |
      %$r.a = bitcast i32 $a to float
      %$r.float = call float @llvm.ceil.f32(float %$r.a)
      %$r = bitcast float %$r.float to i32
  Trunc:
    F32: |
      %$r.a = bitcast i32 $a to float
      %$r.float = call float @llvm.trunc.f32(float %$r.a)
      %$r = bitcast float %$r.float to i32
  RoundEven:
    F32: |
      %$r.a = bitcast i32 $a to float
      %$r.float = call float @llvm.rint.f32(float %$r.a)
      %$r = bitcast float %$r.float to i32

casts:
  U32:
    Bool: icmp ne i32 $a, 0
    U64: zext i32 $a to i64
    F32: |
      %$r.float = uitofp i32 $a to float
      %$r = bitcast float %$r.float to i32
    other: {by: expansion}
  I32:
    U64: sext i32 $a to i64
    F32: |
      %$r.float = sitofp i32 $a to float
      %$r = bitcast float %$r.float to i32
    other: {by: expansion}
  Bool:
    U32: zext i1 $a to i32
    other: {by: expansion}
  U64:
    U32: trunc i64 $a to i32
    F32: |
      %$r.float = uitofp i64 $a to float
      %$r = bitcast float %$r.float to i32
    other: {by: expansion}
  Vec2U32: {by: expansion}
  Vec4U32: {by: expansion}
  F32:
    U32: |
      %$r.a = bitcast i32 $a to float
      %$r = call i32 @llvm.fptoui.sat.i32.f32(float %$r.a)
    I32: |
      %$r.a = bitcast i32 $a to float
      %$r = call i32 @llvm.fptosi.sat.i32.f32(float %$r.a)
    U64: |
      %$r.a = bitcast i32 $a to float
      %$r = call i64 @llvm.fptoui.sat.i64.f32(float %$r.a)

atomics:
  Add:
    bare: |
      %$r.index = zext i32 $index to i64
      %$r.at = getelementptr $type, $type* %$buffer, i64 %$r.index
      %$r = atomicrmw add $type* %$r.at, $type $value monotonic
  Or:
    bare: |
      %$r.index = zext i32 $index to i64
      %$r.at = getelementptr $type, $type* %$buffer, i64 %$r.index
      %$r = atomicrmw or $type* %$r.at, $type $value monotonic
  And:
    bare: |
      %$r.index = zext i32 $index to i64
      %$r.at = getelementptr $type, $type* %$buffer, i64 %$r.index
      %$r = atomicrmw and $type* %$r.at, $type $value monotonic
  Xor:
    bare: |
      %$r.index = zext i32 $index to i64
      %$r.at = getelementptr $type, $type* %$buffer, i64 %$r.index
      %$r = atomicrmw xor $type* %$r.at, $type $value monotonic
  Min:
    bare: |
      %$r.index = zext i32 $index to i64
      %$r.at = getelementptr $type, $type* %$buffer, i64 %$r.index
      %$r = atomicrmw umin $type* %$r.at, $type $value monotonic
  Max:
    bare: |
      %$r.index = zext i32 $index to i64
      %$r.at = getelementptr $type, $type* %$buffer, i64 %$r.index
      %$r = atomicrmw umax $type* %$r.at, $type $value monotonic
  Exchange:
    bare: |
      %$r.index = zext i32 $index to i64
      %$r.at = getelementptr $type, $type* %$buffer, i64 %$r.index
      %$r = atomicrmw xchg $type* %$r.at, $type $value monotonic
  CompareExchange:
    bare: |
      %$r.index = zext i32 $index to i64
      %$r.at = getelementptr $type, $type* %$buffer, i64 %$r.index
      %$r.pair = cmpxchg $type* %$r.at, $type $expected, $type $value monotonic monotonic
      %$r = extractvalue {$type, i1} %$r.pair, 0

lowered:
  Not: xor i1 $a, true
  Both: and i1 $a, $b
  Either: or i1 $a, $b
  Join: |
    %$r.low = zext i32 $a to i64
    %$r.high = zext i32 $b to i64
    %$r.raised = shl i64 %$r.high, 32
    %$r = or i64 %$r.raised, %$r.low
  High: |
    %$r.lowered = lshr i64 $a, 32
    %$r = trunc i64 %$r.lowered to i32
  Pack2: |
    %$r.a = insertelement $type undef, i32 $a, i32 0
    %$r = insertelement $type %$r.a, i32 $b, i32 1
  Pack4: |
    %$r.a = insertelement $type undef, i32 $a, i32 0
    %$r.b = insertelement $type %$r.a, i32 $b, i32 1
    %$r.c = insertelement $type %$r.b, i32 $c, i32 2
    %$r = insertelement $type %$r.c, i32 $d, i32 3
  Unpack: extractelement ${a.name} $a, i32 $n
  Widen: zext ${a.name} $a to i32
  Shorten: trunc i32 $a to $type
  Forever: |
    br label %iso_pass$id
    iso_pass$id:
      $body
      br label %iso_pass$id
    iso_end$id:
  # A load that races gives undef, which may differ at each use until it is frozen.
  Pinned: freeze $type $a
  Stopped: |
    %$r.word = load volatile i32, i32* %iso_stop
    %$r = icmp ne i32 %$r.word, 0
