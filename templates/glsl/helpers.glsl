// helper iso_float
float iso_float(uint bits) { return uintBitsToFloat(bits | iso_params[0].w); }
