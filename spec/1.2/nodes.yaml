# yaml-language-server: $schema=../version.schema.json
expressions:
  TernOp:
    fields: {op: ternary, first: expr, second: expr, third: expr}
    doc: Applies an operator of three operands.
