package device_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/lower"
)

// fixedExam has one trial, and counts how often its case is judged.
type fixedExam struct {
	code   []byte
	fault  string
	probe  bool
	judged int
}

func (e *fixedExam) Trials(offered feature.Set) ([]device.Trial, error) {
	judge := func(_ context.Context, after [][]byte) (string, error) {
		e.judged++
		if !bytes.Equal(after[1], encode(7, 8)) {
			return "wrong sums", nil
		}
		return e.fault, nil
	}
	trial := device.Trial{Name: "sums", Code: e.code, Manifest: manifest(), Cases: []device.Case{
		{Name: "small-sums", Groups: [3]uint32{1, 1, 1}, Buffers: [][]byte{nil, encode(7, 7)}, Judge: judge},
	}}
	if !e.probe {
		return []device.Trial{trial}, nil
	}
	plain := trial
	plain.Cases = nil
	if offered == 0 {
		return []device.Trial{plain}, nil
	}
	trial.Probes = offered
	return []device.Trial{plain, trial}, nil
}

func openExamined(t *testing.T, execution lower.Execution, options device.Options) (device.Info, error) {
	t.Helper()
	d, err := device.Open(t.Context(), execution, execution.Run, options)
	if err != nil {
		return device.Info{}, err
	}
	defer d.Close()
	return d.Info(), nil
}

func TestVerdictsAreRemembered(t *testing.T) {
	t.Setenv("ISOBYTE_HOME", t.TempDir())
	execution, exam := nativeRig.execution(t), &fixedExam{code: nativeRig.code(t)}
	options := device.Options{Exam: exam}
	for _, step := range []struct {
		name    string
		change  func()
		judged  int
		verdict device.Verdict
	}{
		{"first", func() {}, 1, device.Qualified},
		{"again", func() {}, 1, device.Qualified},
		{"with no build cache", func() { t.Setenv("ISOBYTE_CACHE", "off") }, 1, device.Qualified},
		{"other code", func() { exam.code, exam.fault = append(exam.code, '\n'), "it is off by one" }, 2, ""},
		{"refused again", func() { exam.fault = "" }, 2, ""},
		{"overridden", func() { options.AllowRefused = true }, 2, device.Refused},
		{"afresh", func() { options.Requalify = true }, 3, device.Qualified},
		{"another driver", func() {
			options.Requalify, execution.Run.Build = false, append(words("cc -g"), execution.Run.Build[1:]...)
		}, 4, device.Qualified},
	} {
		step.change()
		info, err := openExamined(t, execution, options)
		if step.verdict != "" {
			check(t, err)
		} else if as[*device.UnavailableError](t, err, "small-sums", "off by one", "--allow-refused").Cause != device.RefusedDriver {
			t.Errorf("%s: %v is no refusal", step.name, err)
		}
		if exam.judged != step.judged || info.Verdict != step.verdict {
			t.Fatalf("%s: judged %d times, with the verdict %q", step.name, exam.judged, info.Verdict)
		}
	}
}

func TestADriverThatCrashesOrHangsIsRefused(t *testing.T) {
	t.Setenv("ISOBYTE_HOME", t.TempDir())
	for name, c := range map[string]struct {
		action, want string
		remembered   bool
	}{
		"crashes": {"*(volatile int *)0 = 1", "is refused: it failed to compile the qualification case sums (it crashed", true},
		"exits":   {"_Exit(0)", "(it crashed", true},
		"hangs":   {"for (;;) pause()", "it gave no answer", true},
		"killed":  {"raise(SIGKILL)", "ended from outside", false},
	} {
		t.Run(name, func(t *testing.T) {
			loads := filepath.Join(t.TempDir(), "loads")
			t.Setenv("LOADS", loads)
			code := append(nativeRig.code(t), `
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
__attribute__((constructor)) static void misbehave(void) {
	FILE *loads = fopen(getenv("LOADS"), "a");
	fputc('x', loads);
	fclose(loads);
	`+c.action+";\n}\n"...)
			execution := nativeRig.execution(t)
			// With all building done, only the hang can outlast the short patience.
			check(t, device.Check(t.Context(), execution, execution.Run, code, manifest(), device.Options{}))
			_, err := openExamined(t, execution, device.Options{})
			check(t, err)
			if name == "hangs" {
				device.SetPatience(t, 4)
			}
			for range 2 {
				_, err := openExamined(t, execution, device.Options{Exam: &fixedExam{code: code}})
				if err == nil || !strings.Contains(err.Error(), c.want) {
					t.Fatalf("got %v, want %q", err, c.want)
				}
			}
			if count, _ := os.ReadFile(loads); (len(count) == 1) != c.remembered {
				t.Errorf("the kernel was loaded %d times", len(count))
			}
		})
	}
}

func TestAFailedProbeDropsItsFeature(t *testing.T) {
	execution := vulkanRig.execution(t)
	execution.Features = feature.Int64
	offered, err := openExamined(t, execution, device.Options{})
	skipIfUnavailable(t, err)
	if offered.Features == 0 {
		t.Skip("the Vulkan device has no 64-bit integers")
	}
	for fault, want := range map[string]feature.Set{"": feature.Int64, "it is off by one": 0} {
		exam := &fixedExam{code: append(vulkanRig.code(t), "// "+fault...), fault: fault, probe: true}
		info, err := openExamined(t, execution, device.Options{Exam: exam, Requalify: true})
		if err != nil || info.Verdict != device.Qualified || info.Features != want || !strings.Contains(info.Faults, fault) {
			t.Errorf("with the fault %q, got %+v, %v", fault, info, err)
		}
	}
}
