package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/internal/testkit/skip"
)

// patience is far more than any of these runs needs, and far less than the endless kernel does.
const patience = time.Minute

func writeKernel(t *testing.T, source string) (folder string) {
	t.Helper()
	folder = t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "k.iso"), []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	return folder
}

func runIn(t *testing.T, folder string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	command := exec.CommandContext(ctx, "isobyte", append([]string{"run", "k.iso", "--groups", "1"}, args...)...)
	command.Dir, command.WaitDelay = folder, time.Second
	return command
}

func needTarget(t *testing.T, name string) {
	t.Helper()
	d, err := isobyte.Open(t.Context(), name)
	skip.IfMissing(t, err)
	d.Close()
}

const endless = `readwrite out []u32
param n u32

kernel workgroup_size(1) {
	x := out[0]
	for i in 0..n {
		for j in 0..n {
			x = (x ^ x>>7 ^ i) * 0x9E3779B1 + j
		}
	}
	out[0] = x
}
`

func TestEndlessKernelStopsOnEveryTarget(t *testing.T) {
	for _, target := range isobyte.Targets() {
		t.Run(target, func(t *testing.T) {
			needTarget(t, target)
			folder := writeKernel(t, endless)
			// A short run fills the build cache and shows how long starting takes, so that the
			// others are stopped in the kernel and not before it.
			var startUp time.Duration
			for range 2 {
				start := time.Now()
				if output, err := runIn(t, folder, "-t", target, "--zero=out=1", "--param=n=1").CombinedOutput(); err != nil {
					t.Fatalf("%v: %s", err, output)
				}
				startUp = time.Since(start)
			}
			wait := startUp*3/2 + 150*time.Millisecond
			args := []string{"-t", target, "--zero=out=1", "--param=n=0xFFFFFFFF", "--out=out=out.bin"}
			expectStop(t, runIn(t, folder, append(args, "--timeout", wait.String())...), "timed out after", func(*os.Process) {})
			expectStop(t, runIn(t, folder, args...), "interrupted", func(process *os.Process) {
				time.Sleep(wait)
				// A terminal sends Ctrl-C to the whole group, outside runners included.
				if err := syscall.Kill(-process.Pid, syscall.SIGINT); err != nil {
					t.Error(err)
				}
			})
		})
	}
}

func expectStop(t *testing.T, command *exec.Cmd, message string, stop func(*os.Process)) {
	t.Helper()
	var output bytes.Buffer
	command.Stderr, command.SysProcAttr = &output, &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	stop(command.Process)
	if status := statusOfProcess(command.Wait()); status != exitFailed || !strings.Contains(output.String(), message) {
		t.Errorf("exit status %d and %q, want 1 and %q", status, &output, message)
	}
	if entries, _ := os.ReadDir(command.Dir); len(entries) != 1 {
		t.Errorf("files were written: %v", entries)
	}
}

// peakBytes runs a command that writes its buffer to standard output, and reads its high-water mark
// while it waits there. Rusage would not do: it starts from the size of the parent.
func peakBytes(t *testing.T, command *exec.Cmd, size int) int {
	t.Helper()
	pipe, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	const rest = 1 << 20
	output := bufio.NewReaderSize(pipe, 1<<16)
	_, early := output.Discard(size - rest)
	status, _ := os.ReadFile("/proc/" + strconv.Itoa(command.Process.Pid) + "/status")
	_, late := output.Discard(rest)
	_, after, _ := strings.Cut(string(status), "VmHWM:")
	number, _, _ := strings.Cut(after, "kB")
	kibibytes, err := strconv.Atoi(strings.TrimSpace(number))
	if err = errors.Join(early, late, err, command.Wait()); err != nil {
		t.Fatal(err)
	}
	return kibibytes << 10
}

func TestRunHoldsAtMostTwoCopies(t *testing.T) {
	const small, large = 2 << 20, 96 << 20
	folder := writeKernel(t, "readwrite data []u32\nkernel workgroup_size(1) { data[0] = 1 }\n")
	for _, size := range []int{small, large} {
		if err := os.WriteFile(filepath.Join(folder, strconv.Itoa(size)), bytes.Repeat([]byte{7}, size), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, target := range []string{"reference", "c", "spirv", "wgsl"} {
		t.Run(target, func(t *testing.T) {
			needTarget(t, target)
			peak := func(size int) int {
				return peakBytes(t, runIn(t, folder, "-t", target, "--in=data="+strconv.Itoa(size), "--out=data=-"), size)
			}
			copies := float64(peak(large)-peak(small)) / (large - small)
			if t.Logf("%.2f copies", copies); copies > 2 {
				t.Fail()
			}
		})
	}
}
