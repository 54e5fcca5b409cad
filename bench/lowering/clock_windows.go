package main

import "time"

var started = time.Now()

// processorTime falls back on elapsed time, since Windows counts the real one in 16 ms ticks.
func processorTime() time.Duration { return time.Since(started) }

// childrenTime is 0, since elapsed time includes theirs.
func childrenTime() time.Duration { return 0 }
