package machine

// Memory gives all that a WebAssembly module can address.
func Memory() uint64 { return 1 << 32 }
