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
