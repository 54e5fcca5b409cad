# yaml-language-server: $schema=../version.schema.json
# The signed vectors, and what the unsigned ones lacked.
types:
  Vec2I32: {kind: signed, bits: 32, lanes: 2, register: U32, doc: Two I32 lanes in order.}
  Vec4I32: {kind: signed, bits: 32, lanes: 4, register: U32, doc: Four I32 lanes in order.}

binary:
  Add:
    types:
      Vec2I32 Vec4I32: {lanes: I32}
  Sub:
    types:
      Vec2I32 Vec4I32: {lanes: I32}
  Mul:
    types:
      Vec2I32 Vec4I32: {lanes: I32}
  Div:
    types:
      Vec2U32 Vec4U32: {lanes: U32}
      Vec2I32 Vec4I32: {lanes: I32}
  Mod:
    types:
      Vec2U32 Vec4U32: {lanes: U32}
      Vec2I32 Vec4I32: {lanes: I32}
  BitAnd:
    types:
      Vec2I32 Vec4I32: {lanes: I32}
  BitOr:
    types:
      Vec2I32 Vec4I32: {lanes: I32}
  BitXor:
    types:
      Vec2I32 Vec4I32: {lanes: I32}
  Shl:
    types:
      Vec2I32 Vec4I32: {lanes: I32}
  Shr:
    types:
      Vec2I32 Vec4I32: {lanes: I32}
  Min:
    types:
      Vec2U32 Vec4U32: {lanes: U32}
      Vec2I32 Vec4I32: {lanes: I32}
  Max:
    types:
      Vec2U32 Vec4U32: {lanes: U32}
      Vec2I32 Vec4I32: {lanes: I32}

unary:
  Negate:
    types:
      Vec2I32 Vec4I32: {lanes: I32}
  BitNot:
    types:
      Vec2I32 Vec4I32: {lanes: I32}
  Abs:
    types:
      Vec2I32 Vec4I32: {lanes: I32}
      Vec2F32 Vec4F32: {lanes: F32}
