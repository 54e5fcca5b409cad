package opencl

import (
	"sync"
	"time"
)

// lateCompiler follows a kernel's first launch. PoCL makes machine code then, before the launch's
// event starts to run.
type lateCompiler struct {
	mutex sync.Mutex
	began time.Time
	event handle
	spent time.Duration
	ended bool
}

func (c *lateCompiler) begin() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.began = time.Now()
}

func (c *lateCompiler) follow(event handle) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.event = event
}

// end comes before the event is released.
func (c *lateCompiler) end() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.event != 0 {
		c.spent = max(0, time.Since(c.began)-runningTime(c.event))
	}
	c.ended = true
}

func (c *lateCompiler) LateCompile() (spent time.Duration, running bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.ended || c.began.IsZero() {
		return c.spent, false
	}
	// The statuses count down from queued to complete.
	return 0, c.event == 0 || get[int32](cl.GetEventInfo, c.event, eventStatus) > eventRunning
}

func runningTime(event handle) time.Duration {
	start := get[uint64](cl.GetEventProfilingInfo, event, profilingStart)
	return time.Duration(get[uint64](cl.GetEventProfilingInfo, event, profilingEnd) - start)
}
