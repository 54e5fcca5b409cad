# yaml-language-server: $schema=../target.schema.json
name: ptx
claims: "1.2"
edition: 2
description: NVIDIA's Parallel Thread Execution assembly
model: ptx
extension: .ptx
entry: iso_main
abi: 2
keywords: [ptx/keywords.txt]
slots: dense
# Blocks become labels and branches, so any depth will do.
nesting: 1024
# NVIDIA's assembler drops negations before a minimum or a maximum.
passes: [unroll-for-registers, return-flag, hide-negations, zero-workgroup, zero-private]
reserved: [sm_*, compute_*]
module: ptx/module.ptx
run: {name: cuda, runner: cuda}
opinions:
  - {name: ptxas, runner: none, build: [ptxas, -arch=sm_90, -o, $output, $source]}

# `width` is that of an access and `move` that of the register, which is 32 bits for a narrow element.
types:
  U32: {name: .b32, width: .b32, move: .b32, bytes: "4", zero: "0"}
  Bool: {name: .pred, width: .pred, move: .pred, bytes: "4", zero: "0"}
  U64: {name: .b64, width: .b64, move: .b64, bytes: "8", zero: "0"}
  Vec2U32: {name: .v2 .b32, width: .v2.b32, move: .v2.b32, bytes: "8", zero: "{0, 0}"}
  Vec4U32: {name: .v4 .b32, width: .v4.b32, move: .v4.b32, bytes: "16", zero: "{0, 0, 0, 0}"}
  U8: {name: .b32, width: .u8, move: .b32, bytes: "1", zero: "0"}
  U16: {name: .b32, width: .u16, move: .b32, bytes: "2", zero: "0"}
declare: .reg $type $r;

# Each buffer's name is a register that holds its address.
declarations:
  globals:
    Constant: .const .align 8 $type ${buffer}_at[$count] = {$values};
  parameters:
    ReadOnly Uniform ReadWrite AtomicReadWrite: .param .u64 ${buffer}_at,
  locals:
    ReadOnly Uniform ReadWrite AtomicReadWrite: |
      .reg .b64 $buffer;
      ld.param.u64 $buffer, [${buffer}_at];
      cvta.to.global.u64 $buffer, $buffer;
    Workgroup AtomicWorkgroup: |
      .shared .align 16 .b8 ${buffer}_at[$bytes];
      .reg .b32 $buffer;
      mov.u32 $buffer, ${buffer}_at;
    Private: |
      .local .align 16 .b8 ${buffer}_at[$bytes];
      .reg .b64 $buffer;
      mov.u64 $buffer, ${buffer}_at;
    Constant: |
      .reg .b64 $buffer;
      mov.u64 $buffer, ${buffer}_at;

statements:
  Let: mov$type $r, $value;
  Assign: mov$type $variable, $value;
  Store:
    ReadWrite AtomicReadWrite:
      emit: |
        setp.lt.u32 iso_p, $index, $length;
        mad.wide.u32 iso_at, $index, ${type.bytes}, $buffer;
        @iso_p st.global${type.width} [iso_at], $value;
      bare: |
        mad.wide.u32 iso_at, $index, ${type.bytes}, $buffer;
        st.global${type.width} [iso_at], $value;
    Workgroup AtomicWorkgroup:
      emit: |
        setp.lt.u32 iso_p, $index, $length;
        mad.lo.u32 iso_w, $index, ${type.bytes}, $buffer;
        @iso_p st.shared${type.width} [iso_w], $value;
      bare: |
        mad.lo.u32 iso_w, $index, ${type.bytes}, $buffer;
        st.shared${type.width} [iso_w], $value;
    Private:
      emit: |
        setp.lt.u32 iso_p, $index, $length;
        mad.wide.u32 iso_at, $index, ${type.bytes}, $buffer;
        @iso_p st.local${type.width} [iso_at], $value;
      bare: |
        mad.wide.u32 iso_at, $index, ${type.bytes}, $buffer;
        st.local${type.width} [iso_at], $value;
  If:
    Then: |
      @!$cond bra iso_end$id;
        $then
      iso_end$id:
    ThenElse: |
      @!$cond bra iso_else$id;
        $then
        bra iso_end$id;
      iso_else$id:
        $otherwise
      iso_end$id:
  Loop: |
    mov.b32 $r, $from;
    setp.ge.u32 iso_p, $r, $to;
    @iso_p bra iso_end$id;
    iso_pass$id:
      $body
      add.u32 $r, $r, 1;
      setp.lt.u32 iso_p, $r, $to;
      @iso_p bra iso_pass$id;
    iso_end$id:
  Return: ret;
  # bar.sync orders both global and shared memory within the workgroup.
  Barrier: bar.sync 0;
  Break: bra iso_end$loop;

expressions:
  LitU32: ${n.literal}
  LitBool: {"False": "0", "True": "1"}
  LitU64: ${n.literal}
  Var: mov$type $r, $variable;
  Load:
    ReadOnly Uniform:
      emit: |
        setp.lt.u32 iso_p, $index, $length;
        mad.wide.u32 iso_at, $index, ${type.bytes}, $buffer;
        mov${type.move} $r, ${type.zero};
        @iso_p ld.global.nc${type.width} $r, [iso_at];
      bare: |
        mad.wide.u32 iso_at, $index, ${type.bytes}, $buffer;
        ld.global.nc${type.width} $r, [iso_at];
    ReadWrite AtomicReadWrite:
      emit: |
        setp.lt.u32 iso_p, $index, $length;
        mad.wide.u32 iso_at, $index, ${type.bytes}, $buffer;
        mov${type.move} $r, ${type.zero};
        @iso_p ld.global${type.width} $r, [iso_at];
      bare: |
        mad.wide.u32 iso_at, $index, ${type.bytes}, $buffer;
        ld.global${type.width} $r, [iso_at];
    Workgroup AtomicWorkgroup:
      emit: |
        setp.lt.u32 iso_p, $index, $length;
        mad.lo.u32 iso_w, $index, ${type.bytes}, $buffer;
        mov${type.move} $r, ${type.zero};
        @iso_p ld.shared${type.width} $r, [iso_w];
      bare: |
        mad.lo.u32 iso_w, $index, ${type.bytes}, $buffer;
        ld.shared${type.width} $r, [iso_w];
    Private:
      emit: |
        setp.lt.u32 iso_p, $index, $length;
        mad.wide.u32 iso_at, $index, ${type.bytes}, $buffer;
        mov${type.move} $r, ${type.zero};
        @iso_p ld.local${type.width} $r, [iso_at];
      bare: |
        mad.wide.u32 iso_at, $index, ${type.bytes}, $buffer;
        ld.local${type.width} $r, [iso_at];
    Constant:
      emit: |
        setp.lt.u32 iso_p, $index, $length;
        mad.wide.u32 iso_at, $index, ${type.bytes}, $buffer;
        mov${type.move} $r, ${type.zero};
        @iso_p ld.const${type.width} $r, [iso_at];
      bare: |
        mad.wide.u32 iso_at, $index, ${type.bytes}, $buffer;
        ld.const${type.width} $r, [iso_at];
  BufLen: ld.param.u32 $r, [iso_params+${n.bytes}];
  WorkgroupId: |
    ld.param.u32 iso_x, [iso_params+${n.bytes}];
    mov.u32 iso_y, %ctaid.${n.letter};
    add.u32 $r, iso_x, iso_y;
  LocalId: mov.u32 $r, %tid.${n.letter};
  NumWorkgroups: ld.param.u32 $r, [iso_params+${n.bytes}];
  Select:
    U32 U64: selp$type $r, $a, $b, $cond;
    Bool: |
      mov.pred $r, $b;
      @$cond mov.pred $r, $a;

# A float instruction takes no integer literal, so operands that may be one go through registers.
# With .rn it is exact and never fused, and without .ftz it keeps subnormals.
operators:
  Add:
    U32: add.u32 $r, $a, $b;
    U64: add.u64 $r, $a, $b;
    F32: |
      mov.b32 iso_x, $a;
      mov.b32 iso_y, $b;
      add.rn.f32 $r, iso_x, iso_y;
  Sub:
    U32: sub.u32 $r, $a, $b;
    U64: sub.u64 $r, $a, $b;
    F32: |
      mov.b32 iso_x, $a;
      mov.b32 iso_y, $b;
      sub.rn.f32 $r, iso_x, iso_y;
  Mul:
    U32: mul.lo.u32 $r, $a, $b;
    U64: mul.lo.u64 $r, $a, $b;
    F32: |
      mov.b32 iso_x, $a;
      mov.b32 iso_y, $b;
      mul.rn.f32 $r, iso_x, iso_y;
  # A raw division by 0 gives an unspecified value, so the divisor is made safe first.
  Div:
    U32:
      emit: |
        max.u32 iso_x, $b, 1;
        div.u32 iso_x, $a, iso_x;
        setp.eq.u32 iso_p, $b, 0;
        selp.b32 $r, 0, iso_x, iso_p;
      bare: div.u32 $r, $a, $b;
    I32: {by: expansion}
    U64:
      emit: |
        max.u64 iso_d, $b, 1;
        div.u64 iso_d, $a, iso_d;
        setp.eq.u64 iso_p, $b, 0;
        selp.b64 $r, 0, iso_d, iso_p;
      bare: div.u64 $r, $a, $b;
    F32: |
      mov.b32 iso_x, $a;
      mov.b32 iso_y, $b;
      div.rn.f32 $r, iso_x, iso_y;
  Mod:
    U32:
      emit: |
        max.u32 iso_x, $b, 1;
        rem.u32 $r, $a, iso_x;
      bare: rem.u32 $r, $a, $b;
    # The sign of rem.s32 with a negative operand depends on the machine.
    I32: {by: expansion}
    U64:
      emit: |
        max.u64 iso_d, $b, 1;
        rem.u64 $r, $a, iso_d;
      bare: rem.u64 $r, $a, $b;
  BitAnd:
    U32: and.b32 $r, $a, $b;
    U64: and.b64 $r, $a, $b;
  BitOr:
    U32: or.b32 $r, $a, $b;
    U64: or.b64 $r, $a, $b;
  BitXor:
    U32: xor.b32 $r, $a, $b;
    U64: xor.b64 $r, $a, $b;
  # PTX clamps a shift count where the spec masks it.
  Shl:
    U32:
      emit: |
        and.b32 iso_x, $b, 31;
        shl.b32 $r, $a, iso_x;
      bare: shl.b32 $r, $a, $b;
    U64:
      emit: |
        and.b32 iso_x, $b, 63;
        shl.b64 $r, $a, iso_x;
      bare: shl.b64 $r, $a, $b;
  Shr:
    U32:
      emit: |
        and.b32 iso_x, $b, 31;
        shr.u32 $r, $a, iso_x;
      bare: shr.u32 $r, $a, $b;
    I32:
      emit: |
        and.b32 iso_x, $b, 31;
        shr.s32 $r, $a, iso_x;
      bare: shr.s32 $r, $a, $b;
    U64:
      emit: |
        and.b32 iso_x, $b, 63;
        shr.u64 $r, $a, iso_x;
      bare: shr.u64 $r, $a, $b;
  Eq:
    U32: setp.eq.u32 $r, $a, $b;
    U64: setp.eq.u64 $r, $a, $b;
    F32: |
      mov.b32 iso_x, $a;
      mov.b32 iso_y, $b;
      setp.eq.f32 $r, iso_x, iso_y;
  Ne:
    U32: setp.ne.u32 $r, $a, $b;
    U64: setp.ne.u64 $r, $a, $b;
    F32: |
      mov.b32 iso_x, $a;
      mov.b32 iso_y, $b;
      setp.neu.f32 $r, iso_x, iso_y;
  Lt:
    U32: setp.lt.u32 $r, $a, $b;
    I32: setp.lt.s32 $r, $a, $b;
    U64: setp.lt.u64 $r, $a, $b;
    F32: |
      mov.b32 iso_x, $a;
      mov.b32 iso_y, $b;
      setp.lt.f32 $r, iso_x, iso_y;
  Gt:
    U32: setp.gt.u32 $r, $a, $b;
    I32: setp.gt.s32 $r, $a, $b;
    U64: setp.gt.u64 $r, $a, $b;
    F32: |
      mov.b32 iso_x, $a;
      mov.b32 iso_y, $b;
      setp.gt.f32 $r, iso_x, iso_y;
  Le:
    U32: setp.le.u32 $r, $a, $b;
    I32: setp.le.s32 $r, $a, $b;
    U64: setp.le.u64 $r, $a, $b;
    F32: |
      mov.b32 iso_x, $a;
      mov.b32 iso_y, $b;
      setp.le.f32 $r, iso_x, iso_y;
  Ge:
    U32: setp.ge.u32 $r, $a, $b;
    I32: setp.ge.s32 $r, $a, $b;
    U64: setp.ge.u64 $r, $a, $b;
    F32: |
      mov.b32 iso_x, $a;
      mov.b32 iso_y, $b;
      setp.ge.f32 $r, iso_x, iso_y;
  And: {by: expansion}
  Or: {by: expansion}
  # min.f32 and max.f32 order the zeros, but drop a NaN. Their .NaN forms need sm_80.
  Min:
    U32: min.u32 $r, $a, $b;
    I32: min.s32 $r, $a, $b;
    U64: min.u64 $r, $a, $b;
    F32: |
      mov.b32 iso_x, $a;
      mov.b32 iso_y, $b;
      setp.nan.f32 iso_p, iso_x, iso_y;
      min.f32 iso_x, iso_x, iso_y;
      selp.b32 $r, 0x7FC00000, iso_x, iso_p;
  Max:
    U32: max.u32 $r, $a, $b;
    I32: max.s32 $r, $a, $b;
    U64: max.u64 $r, $a, $b;
    F32: |
      mov.b32 iso_x, $a;
      mov.b32 iso_y, $b;
      setp.nan.f32 iso_p, iso_x, iso_y;
      max.f32 iso_x, iso_x, iso_y;
      selp.b32 $r, 0x7FC00000, iso_x, iso_p;
  RotateLeft:
    U32: shf.l.wrap.b32 $r, $a, $a, $b;
    U64: {by: expansion}
  RotateRight:
    U32: shf.r.wrap.b32 $r, $a, $a, $b;
    U64: {by: expansion}
  MulHigh:
    U32: mul.hi.u32 $r, $a, $b;
    U64: mul.hi.u64 $r, $a, $b;
  AbsDiff: {by: expansion}
  SaturatingAdd: {by: expansion}
  SaturatingSub: {by: expansion}
  Negate:
    U32: neg.s32 $r, $a;
    U64: neg.s64 $r, $a;
    F32: neg.f32 $r, $a;
  BitNot:
    U32: not.b32 $r, $a;
    U64: not.b64 $r, $a;
  LogicalNot: setp.eq.u32 $r, $a, 0;
  Popcount:
    U32: popc.b32 $r, $a;
    U64: popc.b64 $r, $a;
  Clz:
    U32: clz.b32 $r, $a;
    U64: clz.b64 $r, $a;
  Ctz:
    U32: |
      brev.b32 iso_x, $a;
      clz.b32 $r, iso_x;
    U64: |
      brev.b64 iso_d, $a;
      clz.b64 $r, iso_d;
  ReverseBits: brev.b32 $r, $a;
  DotBytes:
    U32: dp4a.u32.u32 $r, $a, $b, 0;
    I32: dp4a.s32.s32 $r, $a, $b, 0;
  Fma:
    F32: |
      mov.b32 iso_x, $a;
      mov.b32 iso_y, $b;
      mov.b32 iso_w, $c;
      fma.rn.f32 $r, iso_x, iso_y, iso_w;
  Bits:
    F32: |
      mov.b32 iso_x, $a;
      setp.nan.f32 iso_p, iso_x, iso_x;
      selp.b32 $r, 0x7FC00000, iso_x, iso_p;
  Encode:
    F32: |
      mov.b32 iso_x, $a;
      setp.nan.f32 iso_p, iso_x, iso_x;
      selp.b32 $r, 0x7FC00000, iso_x, iso_p;
  Abs:
    F32: abs.f32 $r, $a;
  Sqrt:
    F32: sqrt.rn.f32 $r, $a;
  Floor:
    F32: cvt.rmi.f32.f32 $r, $a;
  Ceil:
    F32: cvt.rpi.f32.f32 $r, $a;
  Trunc:
    F32: cvt.rzi.f32.f32 $r, $a;
  RoundEven:
    F32: cvt.rni.f32.f32 $r, $a;

casts:
  U32:
    Bool: setp.ne.u32 $r, $a, 0;
    U64: cvt.u64.u32 $r, $a;
    F32: cvt.rn.f32.u32 $r, $a;
    other: {by: expansion}
  I32:
    U64: cvt.s64.s32 $r, $a;
    F32: cvt.rn.f32.s32 $r, $a;
    other: {by: expansion}
  Bool:
    U32: selp.b32 $r, 1, 0, $a;
    other: {by: expansion}
  U64:
    U32: cvt.u32.u64 $r, $a;
    F32: cvt.rn.f32.u64 $r, $a;
    other: {by: expansion}
  Vec2U32: {by: expansion}
  Vec4U32: {by: expansion}
  # These saturate. NaN gives 0 at 32 bits, and 2^63 at 64.
  F32:
    U32: cvt.rzi.u32.f32 $r, $a;
    I32: cvt.rzi.s32.f32 $r, $a;
    U64: |
      cvt.rzi.u64.f32 iso_d, $a;
      setp.nan.f32 iso_p, $a, $a;
      selp.b64 $r, 0, iso_d, iso_p;

atomics:
  Add:
    ReadWrite:
      bare: |
        mad.wide.u32 iso_at, $index, ${type.bytes}, $buffer;
        atom.global.add.u32 $r, [iso_at], $value;
    Workgroup:
      bare: |
        mad.lo.u32 iso_w, $index, ${type.bytes}, $buffer;
        atom.shared.add.u32 $r, [iso_w], $value;
  Or:
    ReadWrite:
      bare: |
        mad.wide.u32 iso_at, $index, ${type.bytes}, $buffer;
        atom.global.or.b32 $r, [iso_at], $value;
    Workgroup:
      bare: |
        mad.lo.u32 iso_w, $index, ${type.bytes}, $buffer;
        atom.shared.or.b32 $r, [iso_w], $value;
  And:
    ReadWrite:
      bare: |
        mad.wide.u32 iso_at, $index, ${type.bytes}, $buffer;
        atom.global.and.b32 $r, [iso_at], $value;
    Workgroup:
      bare: |
        mad.lo.u32 iso_w, $index, ${type.bytes}, $buffer;
        atom.shared.and.b32 $r, [iso_w], $value;
  Xor:
    ReadWrite:
      bare: |
        mad.wide.u32 iso_at, $index, ${type.bytes}, $buffer;
        atom.global.xor.b32 $r, [iso_at], $value;
    Workgroup:
      bare: |
        mad.lo.u32 iso_w, $index, ${type.bytes}, $buffer;
        atom.shared.xor.b32 $r, [iso_w], $value;
  Min:
    ReadWrite:
      bare: |
        mad.wide.u32 iso_at, $index, ${type.bytes}, $buffer;
        atom.global.min.u32 $r, [iso_at], $value;
    Workgroup:
      bare: |
        mad.lo.u32 iso_w, $index, ${type.bytes}, $buffer;
        atom.shared.min.u32 $r, [iso_w], $value;
    ReadWrite.I32:
      bare: |
        mad.wide.u32 iso_at, $index, ${type.bytes}, $buffer;
        atom.global.min.s32 $r, [iso_at], $value;
    Workgroup.I32:
      bare: |
        mad.lo.u32 iso_w, $index, ${type.bytes}, $buffer;
        atom.shared.min.s32 $r, [iso_w], $value;
  Max:
    ReadWrite:
      bare: |
        mad.wide.u32 iso_at, $index, ${type.bytes}, $buffer;
        atom.global.max.u32 $r, [iso_at], $value;
    Workgroup:
      bare: |
        mad.lo.u32 iso_w, $index, ${type.bytes}, $buffer;
        atom.shared.max.u32 $r, [iso_w], $value;
    ReadWrite.I32:
      bare: |
        mad.wide.u32 iso_at, $index, ${type.bytes}, $buffer;
        atom.global.max.s32 $r, [iso_at], $value;
    Workgroup.I32:
      bare: |
        mad.lo.u32 iso_w, $index, ${type.bytes}, $buffer;
        atom.shared.max.s32 $r, [iso_w], $value;
  Exchange:
    ReadWrite:
      bare: |
        mad.wide.u32 iso_at, $index, ${type.bytes}, $buffer;
        atom.global.exch.b32 $r, [iso_at], $value;
    Workgroup:
      bare: |
        mad.lo.u32 iso_w, $index, ${type.bytes}, $buffer;
        atom.shared.exch.b32 $r, [iso_w], $value;
  CompareExchange:
    ReadWrite:
      bare: |
        mad.wide.u32 iso_at, $index, ${type.bytes}, $buffer;
        atom.global.cas.b32 $r, [iso_at], $expected, $value;
    Workgroup:
      bare: |
        mad.lo.u32 iso_w, $index, ${type.bytes}, $buffer;
        atom.shared.cas.b32 $r, [iso_w], $expected, $value;

lowered:
  Not: not.pred $r, $a;
  Both: and.pred $r, $a, $b;
  Either: or.pred $r, $a, $b;
  Join: |
    mov.b32 iso_x, $a;
    mov.b32 iso_y, $b;
    mov.b64 $r, {iso_x, iso_y};
  High: mov.b64 {iso_x, $r}, $a;
  Pack2: mov.v2.b32 $r, {$a, $b};
  Pack4: mov.v4.b32 $r, {$a, $b, $c, $d};
  Unpack: mov.b32 $r, $a.${n.letter};
  Widen: mov.b32 $r, $a;
  Shorten: mov.b32 $r, $a;
  AddDot: dp4a.u32.u32 $r, $a, $b, $c;
  AddSignedDot: dp4a.s32.s32 $r, $a, $b, $c;
  Forever: |
    iso_pass$id:
      $body
      bra iso_pass$id;
    iso_end$id:
  UniformLoad: |
    mad.lo.u32 iso_w, $index, ${type.bytes}, $buffer;
    ld.shared.b32 $r, [iso_w];

features:
  # The instruction itself takes the low 5 bits of the lane.
  subgroups32:
    lowered:
      SubgroupShuffle: shfl.sync.idx.b32 $r, $value, $lane, 31, 0xffffffff;
      SubgroupBallot: vote.sync.ballot.b32 $r, $cond, 0xffffffff;
