# yaml-language-server: $schema=../version.schema.json
# Element types of less than a word. A load's meaning gets the element's bits with zeros above them.
types:
  U8:
    kind: unsigned
    bits: 8
    register: U32
    doc: An unsigned byte. A load gives a U32, and a store keeps its low bits.
    load: {meaning: a, vectors: [[0, 0], [0xFF, 255]]}
    store: {meaning: a & 0xFF, vectors: [[255, 0xFF], [0x1234, 0x34]]}
  I8:
    kind: signed
    bits: 8
    register: I32
    doc: A signed byte. A load gives an I32, and a store keeps its low bits.
    load: {meaning: (a ^ 0x80) - 0x80, vectors: [[0x7F, 127], [0x80, -128], [0xFF, -1]]}
    store: {meaning: a & 0xFF, vectors: [[-2, 0xFE], [128, 0x80], [-257, 0xFF]]}
  U16:
    kind: unsigned
    bits: 16
    register: U32
    doc: An unsigned 16-bit integer. A load gives a U32, and a store keeps its low bits.
    load: {meaning: a, vectors: [[0, 0], [0xFFFF, 65535]]}
    store: {meaning: a & 0xFFFF, vectors: [[65535, 0xFFFF], [131070, 0xFFFE]]}
  I16:
    kind: signed
    bits: 16
    register: I32
    doc: A signed 16-bit integer. A load gives an I32, and a store keeps its low bits.
    load: {meaning: (a ^ 0x8000) - 0x8000, vectors: [[0x7FFF, 32767], [0x8000, -32768], [0xFFFF, -1]]}
    store: {meaning: a & 0xFFFF, vectors: [[-2, 0xFFFE], [32768, 0x8000], [0x12345, 0x2345]]}
  F16:
    kind: float
    bits: 16
    register: F32
    doc: >-
      An IEEE 754 binary16 number. A load gives the F32 of the same value, and a store rounds to nearest
      with ties to even. NaN is stored as 0x7E00.
    load:
      # With its fields in a float's places, a finite one is 2^112 too small.
      meaning: |
        magnitude := a & 0x7FFF
        sign := a & 0x8000 << 16
        ite(magnitude > 0x7C00, 0x7FC00000, sign|ite(magnitude == 0x7C00, 0x7F800000, fmul(magnitude<<13, 0x77800000)))
      expansion: |
        magnitude := a & 0x7FFF
        zeros := Clz(magnitude)
        subnormal := ite(magnitude == 0, 0, Shl(magnitude, zeros)>>8+(133-zeros)<<23)
        normal := magnitude<<13 + ite(magnitude >= 0x7C00, 0x70000000, 0x38000000)
        a&0x8000<<16 | ite(magnitude < 0x400, subnormal, normal)
      vectors:
        - [0x3C00, 1]
        - [0xC100, -2.5]
        - [0x7BFF, 65504]
        - [0x0400, 0x1p-14]
        - [0x03FF, 0x3FFp-24]
        - [0x0001, 0x1p-24]
        - [0x8000, -0.0]
        - [0xFC00, -inf]
        - [0xFC01, nan]
    store:
      # Scaled so that the last digit which is kept counts 1, the value is rounded to a whole number.
      meaning: |
        magnitude := a & 0x7FFFFFFF
        small := magnitude < 0x38800000
        digits := lo(ftou(fnearest(ite(small, fmul(magnitude, 0x4B800000), a&0x7FFFFF|0x44800000))))
        finite := ite(magnitude >= 0x47800000, 0x7C00, ite(small, 0, (magnitude>>23-113)<<10)+digits)
        ite(feq(a, a), a>>16&0x8000|finite, 0x7E00)
      expansion: |
        magnitude := a & 0x7FFFFFFF
        subnormal := ShiftSticky(a&0x7FFFFF|0x800000, 113-magnitude>>23)
        kept := ite(magnitude < 0x38800000, subnormal, magnitude-0x38000000)
        rounded := Min((kept+0xFFF+kept>>13&1)>>13, 0x7C00)
        ite(magnitude > 0x7F800000, 0x7E00, a>>16&0x8000|rounded)
      vectors:
        - [1, 0x3C00]
        - [-2.5, 0xC100]
        - [2049, 0x6800]
        - [2051, 0x6802]
        - [0x1.002002p11, 0x6801]
        - [65519, 0x7BFF]
        - [65520, 0x7C00]
        - [0x1p100, 0x7C00]
        - [0x1p-25, 0]
        - [0x1.000002p-25, 1]
        - [0x3p-25, 2]
        - [0x7FFp-25, 0x0400]
        - [-0x1p-149, 0x8000]
        - [-inf, 0xFC00]
        - [0xFF800001, 0x7E00]
  BF16:
    kind: float
    bits: 16
    register: F32
    doc: >-
      The upper half of an F32. A load gives the F32 of the same value, and a store rounds to nearest
      with ties to even. NaN is stored as 0x7FC0.
    load:
      meaning: ite(feq(a<<16, a<<16), a<<16, 0x7FC00000)
      expansion: a << 16
      vectors: [[0x3F80, 1], [0xC020, -2.5], [0x0001, 0x1p-133], [0x8000, -0.0], [0xFF80, -inf], [0xFF81, nan]]
    store:
      meaning: |
        rest := a & 0xFFFF
        ite(feq(a, a), a>>16+bit(rest > 0x8000 || rest == 0x8000 && a&0x10000 != 0), 0x7FC0)
      expansion: ite(a&0x7FFFFFFF > 0x7F800000, 0x7FC0, (a+0x7FFF+a>>16&1)>>16)
      vectors:
        - [1, 0x3F80]
        - [257, 0x4380]
        - [259, 0x4382]
        - [0x1.010002p8, 0x4381]
        - [0x1.FEFFFEp127, 0x7F7F]
        - [0x1.FFp127, 0x7F80]
        - [0x1p-134, 0]
        - [-0x3p-134, 0x8002]
        - [0xFF800001, 0x7FC0]
