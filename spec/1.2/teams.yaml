# yaml-language-server: $schema=../version.schema.json
# A team is 32 invocations of a workgroup with consecutive linear local ids, x fastest, and an
# invocation's team lane is that id modulo 32. All three expressions are valid wherever a Barrier is.
# The two for teams need a workgroup whose size is a multiple of 32. They order no memory, their results
# are not uniform, and a program with one counts 4 more bytes of workgroup memory for each invocation.
expressions:
  TeamShuffle:
    fields: {value: expr, lane: expr}
    doc: >-
      Gives a value of any type as another invocation of the team gave it: the one whose team lane is
      the low 5 bits of the U32 `lane`. It gives zero if that one has returned.
  TeamBallot:
    fields: {cond: expr}
    doc: >-
      Gives a U32 whose bit k says that team lane k has not returned and gave true. The condition is
      as for If.
  UniformLoad:
    fields: {buffer: name, index: expr}
    doc: >-
      Is a Load of a Workgroup buffer at a uniform index, with a Barrier before and after the read.
      Its result is uniform.
