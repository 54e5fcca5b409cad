@group(0) @binding(0) var<storage, read_write> word: u32;

@compute @workgroup_size(1)
fn main() {
    let passes = word;
    var x = 0u;
    for (var i = 0u; i < passes; i++) {
        x = 3u * x + i;
    }
    word = x;
}
