package device_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/lower"
)

func TestCheck(t *testing.T) {
	ptxas := rig{"kernel.ptx", lower.Setup{Name: "ptxas", Runner: lower.NoRunner, Build: words("ptxas -arch sm_75 -o $output $source")}}
	for _, r := range []rig{ptxas, nvrtcRig, nativeRig, webGPURig} {
		t.Run(r.setup.Name, func(t *testing.T) {
			err := device.Check(t.Context(), r.execution(t), r.setup, r.code(t), manifest(), device.Options{NoCache: true})
			skipIfUnavailable(t, err)
			check(t, err)
			broken := bytes.Replace(r.code(t), []byte("slack"), []byte("other"), 1)
			err = device.Check(t.Context(), r.execution(t), r.setup, broken, manifest(), device.Options{})
			_ = as[*device.DriverError](t, err, "slack")
			if info, _ := device.Probe(t.Context(), r.execution(t), r.setup); info.Level == device.NotRun || info.Driver == "" {
				t.Errorf("Probe gave %+v for a setup that builds", info)
			}
		})
	}
}

func TestProbe(t *testing.T) {
	emulated := nativeRig.setup
	emulated.Emulated = "on a shim"
	for name, c := range map[string]struct {
		setup lower.Setup
		level device.Level
		cause device.Cause
	}{
		"executed":       {nativeRig.setup, device.Executed, ""},
		"emulated":       {emulated, device.Emulated, ""},
		"no runner":      {lower.Setup{Runner: lower.NoRunner, Build: words("cc $source")}, device.CompiledOnly, ""},
		"no compiler":    {lower.Setup{Runner: lower.NativeRunner, Build: words("isobyte-absent")}, device.NotRun, device.MissingTool},
		"no command":     {lower.Setup{Runner: lower.CommandRunner, Command: words("isobyte-absent")}, device.NotRun, device.MissingTool},
		"no driver":      {lower.Setup{Runner: lower.VulkanRunner, Driver: "absent"}, device.NotRun, device.MissingTool},
		"other platform": {lower.Setup{Runner: lower.NativeRunner, Platform: "plan9"}, device.NotRun, device.OtherPlatform},
	} {
		t.Run(name, func(t *testing.T) {
			info, err := device.Probe(t.Context(), lower.Execution{}, c.setup)
			if info.Level != c.level {
				t.Errorf("got level %q, want %q", info.Level, c.level)
			}
			if c.cause == "" {
				check(t, err)
			} else if got := as[*device.UnavailableError](t, err, "Fix:").Cause; got != c.cause {
				t.Errorf("got cause %q, want %q", got, c.cause)
			}
		})
	}
}

func TestMissingDrivers(t *testing.T) {
	empty := t.TempDir()
	if !inOwnProcess(t, "ISOBYTE_HOME="+empty, "VK_DRIVER_FILES="+filepath.Join(empty, "none.json"), "OCL_ICD_VENDORS="+empty,
		"OCL_ICD_FILENAMES=", "CUDA_VISIBLE_DEVICES=-1", "CC=isobyte-absent") {
		return
	}
	for runner, want := range map[lower.Runner]struct {
		cause device.Cause
		fix   string
	}{
		lower.NativeRunner: {device.MissingTool, "unset CC"},
		lower.WebGPURunner: {device.MissingTool, "make tools"},
		lower.VulkanRunner: {device.MissingTool, "unset VK_DRIVER_FILES"},
		lower.OpenCLRunner: {device.MissingTool, "make tools"},
		lower.CUDARunner:   {device.MissingGPU, "NVIDIA"},
	} {
		t.Run(string(runner), func(t *testing.T) {
			_, err := device.Open(t.Context(), lower.Execution{}, lower.Setup{Runner: runner}, device.Options{})
			if got := as[*device.UnavailableError](t, err, want.fix).Cause; got != want.cause {
				t.Errorf("got cause %q, want %q", got, want.cause)
			}
		})
	}
}

func TestRunnersNeedNoPath(t *testing.T) {
	if !inOwnProcess(t, "PATH=", "POCL_KERNEL_CACHE=0") {
		return
	}
	for _, r := range []rig{nativeRig, openCLRig} {
		_, kernel := r.open(t, device.Options{NoCache: true})
		expect(t, kernel, [3]uint32{3, 1, 1}, nil, 6)
	}
}

func TestUnknownMachineFlagsAreDropped(t *testing.T) {
	r := nativeRig
	r.setup.Build = append(words("cc -mno-such-feature -march=no-such-processor"), r.setup.Build[1:]...)
	_, kernel := r.open(t, device.Options{NoCache: true})
	expect(t, kernel, [3]uint32{3, 1, 1}, nil, 6)
}

func TestBuildCache(t *testing.T) {
	home := filepath.Join(t.TempDir(), "a home [1]")
	t.Setenv("ISOBYTE_HOME", home)
	t.Setenv("ISOBYTE_CACHE", "")
	tool, runs := filepath.Join(home, "fake", "bin", "translate"), filepath.Join(home, "runs")
	check(t, os.MkdirAll(filepath.Dir(tool), 0o700))
	script := "#!/bin/sh\nprintf x >>\"$ISOBYTE_HOME/runs\"\ncat support \"$1\" \"$2\" >\"$3\"\n"
	check(t, os.WriteFile(tool, []byte(script), 0o700))

	execution := lower.Execution{Files: map[string]string{"support": "1"}}
	setup := lower.Setup{Runner: lower.NoRunner, Build: words("translate $source $manifest $output")}
	code, m, options, builds := []byte("code"), manifest(), device.Options{}, 0
	for _, step := range []struct {
		name     string
		change   func()
		rebuilds bool
	}{
		{"first", func() {}, true},
		{"same", func() {}, false},
		{"code", func() { code = []byte("other") }, true},
		{"manifest", func() { m.WorkgroupSize[0]++ }, true},
		{"support file", func() { execution.Files["support"] = "2" }, true},
		{"argument", func() { setup.Build = append(setup.Build, "-O") }, true},
		{"tool", func() { check(t, os.WriteFile(tool, []byte(script+"\n"), 0o700)) }, true},
		{"same again", func() {}, false},
		{"bypassed", func() { options.NoCache = true }, true},
		{"turned off", func() { options.NoCache = false; t.Setenv("ISOBYTE_CACHE", "off") }, true},
	} {
		step.change()
		check(t, device.Check(t.Context(), execution, setup, code, m, options))
		if step.rebuilds {
			builds++
		}
		if got := len(readFile(t, runs)); got != builds {
			t.Fatalf("after step %q the tool ran %d times, want %d", step.name, got, builds)
		}
	}
	if left, err := os.ReadDir(filepath.Join(home, "tmp")); err != nil || len(left) > 0 {
		t.Errorf("builds left %v behind (%v)", left, err)
	}
}

func TestBuildWithoutOutput(t *testing.T) {
	setup := lower.Setup{Runner: lower.NoRunner, Build: words("true $output")}
	err := device.Check(t.Context(), lower.Execution{}, setup, nil, manifest(), device.Options{})
	_ = as[*device.DriverError](t, err, "wrote no $output")
}

// TestFaultyOutsideRunners checks that no misbehaviour passes, or changes an output.
func TestFaultyOutsideRunners(t *testing.T) {
	const ready = `printf 'ready 14\n{"protocol":1}'; `
	const running = ready + `read -r request; echo ok; grep -qa 'run 16'; `
	for name, c := range map[string]struct{ script, want string }{
		"exits":       {`echo no licence >&2; exit 7`, "no licence|exit status 7"},
		"chats":       {`echo hello there`, "hello there"},
		"version":     {`printf 'ready 14\n{"protocol":3}'`, "version 3"},
		"huge text":   {`echo ready 99999999999`, "at most"},
		"rejects":     {ready + `read -r request; printf 'error 8\nbad code'`, "bad code"},
		"loses":       {running + `printf 'error 11\ndevice lost'`, "device lost"},
		"too few":     {running + `printf 'ok 8\n12345678'`, "1 parts, not 2"},
		"wrong size":  {running + `printf 'ok 8 3\n12345678abc'`, "3 bytes, not 4"},
		"half a part": {running + `printf 'ok 8 4\n12345678ab'`, "before its reply was whole"},
	} {
		t.Run(name, func(t *testing.T) {
			out := encode(1)
			err := runOutside(t, c.script, out)
			_ = as[*device.DriverError](t, err, strings.Split(c.want, "|")...)
			if !bytes.Equal(out, encode(1)) {
				t.Errorf("the output became %q", out)
			}
		})
	}
	err := runOutside(t, `printf 'unavailable 44\n{"problem":"no card","fix":"buy","gpu":true}'`, nil)
	if as[*device.UnavailableError](t, err, "no card", "Fix: buy").Cause != device.MissingGPU {
		t.Errorf("%v is not a missing GPU", err)
	}
}

func runOutside(t *testing.T, script string, out []byte) error {
	setup := lower.Setup{Runner: lower.CommandRunner, Command: lower.Command{"sh", "-c", script}}
	d, err := device.Open(t.Context(), lower.Execution{}, setup, device.Options{})
	if err != nil {
		return err
	}
	defer d.Close()
	kernel, err := d.Compile(t.Context(), nil, manifest())
	if err != nil {
		return err
	}
	_, err = kernel.Run(t.Context(), [3]uint32{1, 1, 1}, [][]byte{nil, out})
	return err
}
