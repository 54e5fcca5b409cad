// A support file, which the generator only copies.
