# yaml-language-server: $schema=../version.schema.json
binary:
  DotBytes:
    doc: Gives the sum of the four products of the operands' bytes, which are signed in an I32.
    types:
      U32:
        meaning: (a&0xFF)*(b&0xFF) + (a>>8&0xFF)*(b>>8&0xFF) + (a>>16&0xFF)*(b>>16&0xFF) + (a>>24)*(b>>24)
        expansion: (a&0xFF)*(b&0xFF) + (a>>8&0xFF)*(b>>8&0xFF) + (a>>16&0xFF)*(b>>16&0xFF) + (a>>24)*(b>>24)
        laws: ["DotBytes(a, 1) == BitAnd(a, 0xFF)"]
        vectors: [[0x01020304, 0x05060708, 70], [0xFFFFFFFF, 0xFFFFFFFF, 260100], [0x80000001, 0x02FFFF03, 259]]
      I32:
        meaning: sar(a<<24, 24)*sar(b<<24, 24) + sar(a<<16, 24)*sar(b<<16, 24) + sar(a<<8, 24)*sar(b<<8, 24) + sar(a, 24)*sar(b, 24)
        expansion: |
          first := Shr.I32(a<<24, 24) * Shr.I32(b<<24, 24)
          second := Shr.I32(a<<16, 24) * Shr.I32(b<<16, 24)
          third := Shr.I32(a<<8, 24) * Shr.I32(b<<8, 24)
          first + second + third + Shr.I32(a, 24)*Shr.I32(b, 24)
        laws: ["DotBytes(a, 0x01000000) == Shr(a, 24)"]
        vectors: [[0x01020304, 0x05060708, 70], [-1, -1, 4], [0x80808080, 0x80808080, 65536], [0x80808080, 0x7F7F7F7F, -65024], [0x80000001, 0x02FFFF03, -253]]
