// helper iso_div
// WGSL's own x / 0 is x. The divisor is made safe first, so that no driver can assume it is not 0.
fn iso_div(a: u32, b: u32) -> u32 { return select(a / max(b, 1u), 0u, b == 0u); }

// helper iso_mod
fn iso_mod(a: u32, b: u32) -> u32 { return a % max(b, 1u); }

// helper iso_float
fn iso_float(a: u32) -> f32 { return bitcast<f32>(a | iso_params[0].w); }
