//go:build unix

package build

import (
	"os/exec"
	"syscall"
)

// KillAsGroup makes cancelling cmd kill its children too: a compiler's real work is done by them.
func KillAsGroup(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
