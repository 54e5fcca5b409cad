# yaml-language-server: $schema=features.schema.json
# What some devices offer beyond their API's guarantees. A target may guard faster texts by these.
# `ask` lists, for each runner, what it requests of the driver; all of it must be granted.
# `probe` is a kernel of one workgroup that must give the reference's bytes with the feature on.
features:
  int64:
    doc: The device computes with 64-bit integers.
    ask:
      vulkan: [shaderInt64]
    probe: |
      readwrite out []u64

      kernel workgroup_size(64) {
      	i := local_id.x
      	a := u64(i*0x9E3779B9+1) << (i & 32) * 0xFF51AFD7ED558CCD
      	b := u64(0xFFFFFFFF, 0xFFFFFFFF-i) >> i
      	mixed := (a+b)*(a-b) ^ a/b ^ a%b<<7 ^ a/10 ^ min(a, b)>>(i+1) ^ -a&^b
      	out[i] = mixed + u64(a < b) + u64(u32(mixed>>32))
      }
  # The probes draw operands from the subnormals, from near 1 and from near the infinities.
  float32:
    doc: The device adds, multiplies, compares and converts floats exactly, subnormals included, and fuses nothing.
    ask:
      opencl: [CL_FP_DENORM, CL_FP_INF_NAN, CL_FP_ROUND_TO_NEAREST]
    probe: |
      readwrite out []u32

      kernel workgroup_size(64) {
      	i := local_id.x
      	field := (i & 3) * 0x3F800000 & 0x7F800000
      	a := f32_from_bits(i*0x9E3779B9&0x80FFFFFF ^ field)
      	b := f32_from_bits(i*0x85EBCA6B&0x81FFFFFF ^ field)
      	c := f32_from_bits(i*0xC2B2AE35&0x807FFFFF | 0x3F000000)
      	out[i] = f32_bits(a+b) ^ f32_bits(a*c)*3 ^ f32_bits(a*c-b)*5 ^ f32_bits(a+c-a)*7 ^ f32_bits(a*b-a*b)*9 ^
      		f32_bits(min(a, b))*11 ^ f32_bits(floor(a))*13 ^ f32_bits(f32(i*0x27D4EB2F))*15 ^ u32(a*b)*17 ^ u32(a < b)
      }
  float32-fma:
    doc: The device has an exact fused multiply-add for floats.
    ask:
      opencl: [CL_FP_FMA]
    probe: |
      readwrite out []u32

      kernel workgroup_size(64) {
      	i := local_id.x
      	a := f32_from_bits(i*0x9E3779B9&0x80FFFFFF ^ (i&3)*0x3F800000&0x7F800000)
      	b := f32_from_bits(i*0xC2B2AE35&0x807FFFFF | 0x3F000000)
      	out[i] = f32_bits(fma(a, b, -(a*b))) ^ f32_bits(fma(a, b, a))*3
      }
  float32-divide:
    doc: The device divides floats and takes their square roots exactly.
    ask:
      opencl: [CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT]
    probe: |
      readwrite out []u32

      kernel workgroup_size(64) {
      	i := local_id.x
      	a := f32_from_bits(i*0x9E3779B9&0x80FFFFFF ^ (i&3)*0x3F800000&0x7F800000)
      	b := f32_from_bits(i*0xC2B2AE35&0x807FFFFF | 0x3F000000)
      	out[i] = f32_bits(a/b) ^ f32_bits(b/a)*3 ^ f32_bits(sqrt(abs(a)))*5
      }
  # A stretch with one subnormal is left to the integers, so these probes have none. Their infinities
  # stand apart, since a division refuses them.
  float32-normal:
    doc: The device adds and multiplies floats exactly, with infinities, NaN and signed zeros, but may flush subnormals.
    ask:
      vulkan: [shaderRoundingModeRTEFloat32, shaderSignedZeroInfNanPreserveFloat32]
      webgpu: []
      native: []
      command: []
    probe: |
      readwrite out []vec4u32

      kernel workgroup_size(64) {
      	i := local_id.x
      	special := select(i&4 == 0, 0, 0x7F800000 + i>>3&1)
      	a := f32_from_bits(select(i&3 == 0, i<<27&0x80000000|special, i*0x9E3779B9&0x81FFFFFF|0x3E000000))
      	b := f32_from_bits(i*0x85EBCA6B&0x83FFF000 | select(i&12 == 12, 0x7C000000, 0x3C000000))
      	c := f32_from_bits(i*0xC2B2AE35&0x807FFFFF | 0x3F000000)
      	same := f32_from_bits(f32_bits(a) ^ 0x80000000)
      	out[i] = vec4u32(
      		f32_bits(a+b)^f32_bits(a*c)*3^f32_bits(b*b)*5^f32_bits(b-c)*7,
      		f32_bits(a*c-b)^f32_bits(a+b-b)*3^f32_bits(a*c*b)*5^f32_bits(a*c+b*c)*7,
      		f32_bits(a+0)^f32_bits(0-a)*3^f32_bits(a*0)*5^f32_bits(a+same)*7^f32_bits(-a-same)*9,
      		f32_bits(a+0x1p-24+0x1p-24)^f32_bits(a*3*3)*3^f32_bits(a*a)*5^f32_bits(a-a)*7^f32_bits(a+-a)*9)
      }
  float32-normal-fma:
    doc: It also fuses a multiply-add, and estimates reciprocals and inverse square roots within 4 ULP.
    ask:
      vulkan: [shaderRoundingModeRTEFloat32, shaderSignedZeroInfNanPreserveFloat32]
      webgpu: []
      native: []
      command: []
    # A compiler that may split an fma tends to where its product is known, shared, or the same in each pass of a loop.
    probe: |
      readwrite out []vec4u32

      kernel workgroup_size(64) {
      	i := local_id.x
      	special := select(i&4 == 0, 0, 0x7F800000 + i>>3&1)
      	a := f32_from_bits(select(i&3 == 0, i<<27&0x80000000|special, i*0x9E3779B9&0x81FFFFFF|0x3E000000))
      	b := f32_from_bits(i*0x85EBCA6B&0x83FFFFFF | 0x3C000000)
      	c := f32_from_bits(i*0xC2B2AE35&0x807FFFFF | 0x3F000000)
      	fused := f32_bits(fma(a, b, -(a*b))) ^ f32_bits(fma(a, b, c))*3 ^ f32_bits(fma(a, c, a))*5 ^ f32_bits(fma(a, c, 0))*7 ^
      		f32_bits(fma(4097, 4097, b))*9
      	total := -b
      	for k in 0..num_workgroups.x + 2 {
      		total = fma(b, c, -total)
      	}
      	out[i] = vec4u32(fused, f32_bits(total), f32_bits(b/c), f32_bits(sqrt(abs(b))))
      }
  # In these two, neighbours store to one word at once, in both kinds of memory.
  storage8:
    doc: The device loads and stores single bytes.
    ask:
      vulkan: [shaderInt8, storageBuffer8BitAccess]
    probe: |
      readwrite out []u8
      workgroup tile [61]i8

      kernel workgroup_size(64) {
      	i := local_id.x
      	tile[i] = i32(i*0x9E3779B9>>22 + out[i])
      	barrier
      	out[i] = u32(tile[63-i] >> 3)
      }
  storage16:
    doc: The device loads and stores single 16-bit elements.
    ask:
      vulkan: [shaderInt16, storageBuffer16BitAccess]
    probe: |
      readwrite out []u16
      workgroup tile [61]i16

      kernel workgroup_size(64) {
      	i := local_id.x
      	tile[i] = i32(i*0x9E3779B9>>14 + out[i])
      	barrier
      	out[i] = u32(tile[63-i] >> 3)
      }
  # WebGPU has it as the language feature packed_4x8_integer_dot_product, without which the probe does not compile.
  dot-bytes:
    doc: The device has a dot product of packed bytes.
    ask:
      vulkan: [shaderIntegerDotProduct]
      webgpu: []
      command: []
    probe: |
      readwrite out []vec2u32

      kernel workgroup_size(64) {
      	i := local_id.x
      	a, b := i*0x9E3779B9^0x80808080, i*0x85EBCA6B^0xFF7F0180
      	out[i] = vec2u32(dot_bytes(a, b)+dot_bytes(a, 0xFF0180FE), u32(dot_bytes(i32(a), i32(b))+dot_bytes(-98, i32(b))))
      }
  # WebGPU neither states a subgroup's size nor says which invocations share one. NVIDIA's GPUs have
  # warps of 32 in the order of the local ids, which the probe's three axes confirm.
  subgroups32:
    doc: The device runs each team as one subgroup of 32 invocations, with shuffles and ballots.
    ask:
      cuda: []
      nvrtc: []
      vulkan: [subgroupSizeControl, computeFullSubgroups, subgroupsOf32]
      webgpu: [subgroups, nvidia]
    probe: |
      readwrite out []u32

      kernel workgroup_size(8, 6, 2) {
      	i := local_id.x + 8*local_id.y + 48*local_id.z
      	x := i * 0x9E3779B9
      	for round in 0..num_workgroups.x + 2 {
      		if x&1 == 1 {
      			for k in 0..x >> 29 {
      				x = x*5 + k
      			}
      		}
      		x += team_shuffle(x, x>>9) + team_shuffle(i, 31-i)*3 + team_ballot(x&64)*5
      		out[i] = x
      		if x%7 == round {
      			return
      		}
      	}
      }
  # The contract has portable code order all memory at each barrier, so the lighter kind is a feature.
  light-barriers:
    doc: The device has a barrier that orders workgroup memory alone, and is faster for it.
    ask:
      vulkan: []
      webgpu: []
    probe: |
      readwrite out []u32
      workgroup shared [64]u32

      kernel workgroup_size(64) {
      	i := local_id.x
      	x := i
      	for round in 0..num_workgroups.x + 3 {
      		shared[i] = x
      		barrier
      		x = x*3 + shared[(i+33+round)&63]
      		barrier
      	}
      	out[i] = x
      }
