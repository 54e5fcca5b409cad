package cache

import "os"

// makePrivate makes dir. A folder in the user's profile inherits its private access list.
func makePrivate(dir string) bool { return os.MkdirAll(dir, 0o700) == nil }
