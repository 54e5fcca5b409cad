package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// underLimit runs a command after `ulimit`, and gives its exit status and output.
func underLimit(t *testing.T, limit string, command *exec.Cmd) (int, string) {
	t.Helper()
	limited := exec.CommandContext(t.Context(), "sh", append([]string{"-c", "ulimit " + limit + ` && exec "$@"`, "sh"}, command.Args...)...)
	limited.Dir = command.Dir
	output, err := limited.CombinedOutput()
	return statusOfProcess(err), string(output)
}

func TestLittleAddressSpaceIsAnError(t *testing.T) {
	// Each buffer fits every driver's limit, and together they pass the process's.
	const buffers = 28
	source, args := "", []string{}
	for i := range buffers {
		source += fmt.Sprintf("readwrite b%d []u32\n", i)
		args = append(args, fmt.Sprintf("--zero=b%d=0x1F00000", i))
	}
	folder := writeKernel(t, source+"kernel workgroup_size(1) { b0[0] = 1 }\n")
	for _, target := range []string{"reference", "c", "spirv", "wgsl", "opencl"} {
		t.Run(target, func(t *testing.T) {
			needTarget(t, target)
			t.Setenv("GOMAXPROCS", "2")
			// The lower limit leaves too little for a driver itself.
			for _, limit := range []string{"-v 2000000", "-v 3000000"} {
				status, output := underLimit(t, limit, runIn(t, folder, append(args, "-t", target)...))
				if status != exitFailed || !strings.Contains(output, "Fix: raise `ulimit -v`") {
					t.Errorf("under %s, exit status %d: %.600s", limit, status, output)
				}
			}
		})
	}
}

func TestTemporariesThatDoNotFitAreAnError(t *testing.T) {
	t.Setenv("GOMAXPROCS", "2")
	folder := writeKernel(t, "param n u32\nkernel k(t []u32) workgroup_size(1) { t[0] = 1 }\npipeline {\ntemporary t [n]u32\nk(t) groups(1)\n}\n")
	// The first does not fit by itself, and the second not beside the race checks.
	for param, place := range map[string]string{"n=1000000000": "k.iso:4:1: ", "n=200000000": "k.iso:5:1: "} {
		compare := &exec.Cmd{Args: []string{"isobyte", "compare", "k.iso", "-t", "wasm", "--param", param}, Dir: folder}
		status, output := underLimit(t, "-v 3000000", compare)
		if status != exitFailed || !strings.Contains(output, place+"this step needs") {
			t.Errorf("with %s, exit status %d: %.600s", param, status, output)
		}
	}
}

func TestPrivateMemoryUnderASmallStack(t *testing.T) {
	needTarget(t, "opencl")
	folder := writeKernel(t, `private p [1024]u32
readwrite data []u32
kernel workgroup_size(1024) {
	p[data[1]] = local_id.x + 5
	barrier
	if local_id.x == 1023 { data[0] = p[data[2]] }
}`)
	status, output := underLimit(t, "-s 2048", runIn(t, folder, "-t", "opencl", "--set=data=0,9,9", "--print=data"))
	if strings.Contains(output, "invocations per workgroup") {
		t.Skip("the OpenCL device takes fewer than 1,024 invocations")
	}
	if status != exitFine || output != "data: 1028 9 9\n" {
		t.Errorf("exit status %d: %.600s", status, output)
	}
}

func TestHangUpLeavesNoFile(t *testing.T) {
	folder := writeKernel(t, "readwrite data []u32\nkernel workgroup_size(1) { data[0] = 1 }\n")
	// The file is staged first, and then the command waits for a reader of the pipe.
	if err := syscall.Mkfifo(filepath.Join(folder, "pipe"), 0o600); err != nil {
		t.Fatal(err)
	}
	command := runIn(t, folder, "--zero=data=4", "--out=data=out.bin", "--out=data=pipe")
	var output bytes.Buffer
	command.Stderr = &output
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	staged := func() bool {
		hidden, _ := filepath.Glob(filepath.Join(folder, ".isobyte-*"))
		if len(hidden) == 0 {
			return false
		}
		data, _ := os.ReadFile(hidden[0])
		return len(data) > 0
	}
	for start := time.Now(); !staged() && time.Since(start) < patience; {
		time.Sleep(5 * time.Millisecond)
	}
	// A test run under nohup hands its ignored signal down.
	if signal.Ignored(syscall.SIGHUP) {
		_ = command.Process.Kill()
		t.Skip("SIGHUP is ignored here")
	}
	if err := command.Process.Signal(syscall.SIGHUP); err != nil {
		t.Fatal(err)
	}
	status := statusOfProcess(command.Wait())
	if entries, _ := os.ReadDir(folder); status != exitFailed || len(entries) != 2 {
		t.Errorf("exit status %d and %q, with %v left", status, &output, entries)
	}
}
