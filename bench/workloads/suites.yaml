# A suite is the workloads at one size. The inputs a and b have `words` words each, as in the
# baselines. A workload's `out` is the length of its output in words. One that `adds` to its output
# gets it zeroed; the others get it filled with a pattern. `source` is SUITE/NAME.iso unless given.
# A name such as sgemm/small stands for a further kernel for the same job.
#
# Where plain Go would take too long over a float or byte output, it checks a `sample` of so many results,
# bodies, rows or runs of 16 letters. `lanes` is how many neighbours an invocation of softmax loads at once, which
# decides the order of its sum.

gpu:
  words: 268435456
  runs: 21
  workloads:
    - {name: xor, groups: [262144, 1, 1], out: 268435456}
    - {name: sum, groups: [32768, 1, 1], out: 1, adds: true}
    - {name: histogram, groups: [2048, 1, 1], out: 256, adds: true}
    - {name: sha256, groups: [65536, 1, 1], out: 134217728}
    - {name: philox, groups: [262144, 1, 1], out: 268435456}
    - {name: transpose, groups: [256, 256, 1], out: 268435456}
    - {name: matmul, groups: [32, 64, 1], out: 16777216}
    - {name: fsum, groups: [4096, 1, 1], out: 12, adds: true}
    - {name: sgemm, groups: [32, 32, 1], out: 16777216, sample: 16384}
    - {name: nbody, groups: [512, 1, 1], out: 524288, sample: 1024}
    - {name: softmax, groups: [65536, 1, 1], out: 268435456, sample: 8192, lanes: 4}
    - {name: stencil, groups: [64, 4096, 1], out: 268435456}
    - {name: base64, groups: [87382, 1, 1], out: 357913944, sample: 4194304}
    - {name: igemm, groups: [32, 64, 1], out: 16777216, sample: 16384}

cpu:
  words: 16777216
  runs: 11
  workloads:
    - {name: xor, groups: [16384, 1, 1], out: 16777216}
    - {name: sum, groups: [256, 1, 1], out: 1, adds: true}
    - {name: histogram, groups: [128, 1, 1], out: 256, adds: true}
    - {name: sha256, groups: [32768, 1, 1], out: 8388608}
    - {name: philox, groups: [16384, 1, 1], out: 16777216}
    - {name: transpose, groups: [64, 64, 1], out: 16777216}
    - {name: matmul, groups: [1, 128, 1], out: 1048576}
    - {name: fsum, groups: [128, 1, 1], out: 12, adds: true}
    - {name: sgemm, groups: [32, 1, 1], out: 1048576, sample: 16384}
    - {name: nbody, groups: [128, 1, 1], out: 32768, sample: 1024}
    - {name: softmax, groups: [128, 1, 1], out: 16777216, lanes: 1}
    - {name: stencil, groups: [4096, 1, 1], out: 16777216}
    - {name: base64, groups: [21846, 1, 1], out: 22369624}
    - {name: igemm, groups: [1024, 1, 1], out: 1048576, sample: 16384}

# The GPU's sources at the CPU's size: what a kernel that was written for a GPU gets on a CPU.
gpu-on-cpu:
  words: 16777216
  runs: 11
  workloads:
    - {name: xor, source: gpu/xor.iso, groups: [16384, 1, 1], out: 16777216}
    - {name: sum, source: gpu/sum.iso, groups: [2048, 1, 1], out: 1, adds: true}
    - {name: histogram, source: gpu/histogram.iso, groups: [128, 1, 1], out: 256, adds: true}
    - {name: sha256, source: gpu/sha256.iso, groups: [4096, 1, 1], out: 8388608}
    - {name: philox, source: gpu/philox.iso, groups: [16384, 1, 1], out: 16777216}
    - {name: transpose, source: gpu/transpose.iso, defines: {SIDE: "4096"}, groups: [64, 64, 1], out: 16777216}
    - {name: matmul, source: gpu/matmul.iso, defines: {DIM: "1024"}, groups: [8, 16, 1], out: 1048576}
    - {name: fsum, source: gpu/fsum.iso, groups: [256, 1, 1], out: 12, adds: true}
    - {name: sgemm, source: gpu/sgemm.iso, defines: {DIM: "1024"}, groups: [8, 8, 1], out: 1048576, sample: 16384}
    - {name: nbody, source: gpu/nbody.iso, defines: {BODIES: "8192"}, groups: [32, 1, 1], out: 32768, sample: 1024}
    - {name: softmax, source: gpu/softmax.iso, groups: [4096, 1, 1], out: 16777216, lanes: 4}
    - {name: stencil, source: gpu/stencil.iso, defines: {SIDE: "4096"}, groups: [16, 1024, 1], out: 16777216}
    - {name: base64, source: gpu/base64.iso, groups: [5462, 1, 1], out: 22369624}
    - {name: igemm, source: gpu/igemm.iso, defines: {DIM: "1024"}, groups: [8, 16, 1], out: 1048576, sample: 16384}

# Kernels as a newcomer would first write them. Never tune their text: mend the passes.
# An input holds random words unless `inputs` says floats, or ascending words that are 1 to 15 apart.
untuned:
  words: 16777216
  runs: 11
  workloads:
    - {name: blur, groups: [64, 1024, 1], out: 16777216}
    - {name: mandel, groups: [16, 256, 1], out: 1048576}
    - {name: rows, groups: [64, 1, 1], out: 4096}
    - {name: life, groups: [125, 125, 1], out: 4000000}
    - {name: sobel, groups: [240, 135, 1], out: 2073600, inputs: {a: floats}}
    - {name: gcd, groups: [782, 1, 1], out: 200000}
    - {name: primes, groups: [2048, 1, 1], out: 131072}
    - {name: search, groups: [782, 1, 1], out: 200000, inputs: {a: ascending}}
    - {name: sparse, groups: [3907, 1, 1], out: 500000, inputs: {a: ascending, c: floats}}
    - {name: spheres, groups: [32, 32, 1], out: 262144, inputs: {a: floats}}
    - {name: option, groups: [256, 1, 1], out: 32768}
    - {name: forest, groups: [512, 1, 1], out: 32768, inputs: {a: floats, c: floats}}
    - {name: product, groups: [19, 19, 1], out: 90000, inputs: {a: floats, b: floats}}
    - {name: drift, groups: [15625, 1, 1], out: 4000000, adds: true, inputs: {a: floats}}
    - {name: motif, groups: [8192, 1, 1], out: 2097152}
