package driver

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

// Cause says why a setup cannot run here.
type Cause string

// The causes of an UnavailableError.
const (
	MissingTool   Cause = "missing tool"
	MissingGPU    Cause = "missing GPU"
	OtherPlatform Cause = "other platform"
	OldDevice     Cause = "old device"
	RefusedDriver Cause = "refused driver"
)

// UnavailableError reports that a setup cannot run on this machine.
type UnavailableError struct {
	Cause   Cause
	Problem string
	// Fix says how to get what is missing.
	Fix string
}

func (e *UnavailableError) Error() string {
	return fmt.Sprintf("cannot run on this machine: %s. Fix: %s.", e.Problem, e.Fix)
}

// LimitError reports that a device offers less than a program or its input needs.
type LimitError struct {
	Name          string
	Need, Maximum uint64
	// Fix is set when there is a better one than to use less.
	Fix string
}

func (e *LimitError) Error() string {
	return fmt.Sprintf("device limit %q: the need is %d, the maximum is %d. Fix: %s.",
		e.Name, e.Need, e.Maximum, cmp.Or(e.Fix, "use less, or choose another target"))
}

// Error reports that a compiler or driver failed.
type Error struct {
	// Operation names the tool or call that failed.
	Operation string
	// Log is what the tool or driver said.
	Log string
	// Source is the path of a kept copy of the code whose build failed, or empty.
	Source string
}

func (e *Error) Error() string {
	log := strings.TrimSpace(e.Log)
	if e.OutOfMemory() {
		log += ". Fix: use smaller buffers, free some memory, or raise `ulimit -v` if it is set."
	}
	heading := e.Operation + " failed"
	if e.Source != "" {
		heading += " on " + e.Source
	}
	if strings.Contains(log, "\n") {
		return heading + ":\n" + log
	}
	return heading + ": " + log
}

var outOfMemory = regexp.MustCompile(`(?i)out.of.(host.|device.)?memory|not enough memory|cannot allocate memory|ALLOCATION_FAILURE|MEMORY_MAP_FAILED`)

// OutOfMemory reports whether the log blames a lack of memory.
func (e *Error) OutOfMemory() bool { return outOfMemory.MatchString(e.Log) }
