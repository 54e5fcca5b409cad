package vulkan

import (
	"bytes"
	"errors"
	"os/exec"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/host/toolchain"
)

func need(t *testing.T, err error) {
	t.Helper()
	if err != nil && !toolchain.Required() {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
}

func TestSelfTestMatchesItsSource(t *testing.T) {
	assembler, err := toolchain.Program("spirv-as")
	need(t, err)
	fresh, err := exec.Command(assembler, "--target-env", "vulkan1.1", "selftest.spvasm", "-o", "-").Output()
	if err != nil || !bytes.Equal(fresh, selfTest) {
		t.Errorf("selftest.spv is stale (%v). Fix: run the command at the top of selftest.spvasm", err)
	}
}

func TestCutOffModulesAreRefused(t *testing.T) {
	for length := range len(selfTest) + 1 {
		if _, err := decodeModule(selfTest[:length], "main"); (err == nil) != (length == len(selfTest)) {
			t.Errorf("%d of %d bytes: got %v", length, len(selfTest), err)
		}
	}
}

func TestDriverFailuresCarryTheirCause(t *testing.T) {
	d, err := Open(t.Context(), "lavapipe", true)
	need(t, err)
	defer d.Close()
	working := vk
	defer func() { vk = working }()
	for want, fault := range map[string]func(){
		"vkAllocateMemory failed: VK_ERROR_OUT_OF_DEVICE_MEMORY": func() {
			vk.AllocateMemory = func(handle, *allocateInfo, uintptr, *handle) result { return -2 }
		},
		"vkQueueWaitIdle failed: VK_ERROR_DEVICE_LOST": func() {
			vk.QueueWaitIdle = func(queue handle) result { return working.QueueWaitIdle(queue) - 4 }
		},
	} {
		vk = working
		fault()
		_, err := d.Allocate(16)
		if _, ok := errors.AsType[*driver.Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
