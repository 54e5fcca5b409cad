package build

import "os/exec"

// KillAsGroup leaves cmd as it is: on Windows, cancelling kills the program alone.
func KillAsGroup(*exec.Cmd) {}
