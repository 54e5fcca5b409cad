package clock

import "time"

var started = time.Now()

// Processor falls back on elapsed time, since Windows counts the real one in 16 ms ticks.
func Processor() time.Duration { return time.Since(started) }

// Children is 0, since elapsed time includes theirs.
func Children() time.Duration { return 0 }
