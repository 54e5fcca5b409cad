// Package icd picks the Vulkan driver (the "installable client driver") for the
// Vulkan and WebGPU runners: a real GPU if there is one, else a software driver, and
// in either case one that passes a self-test.
package icd

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/host/ffi"
	"github.com/isobyte/isobyte/internal/host/toolchain"
)

// Loader loads the Vulkan loader, once. Libraries that ask for it by name then get the same one.
var Loader = sync.OnceValues(func() (ffi.Library, error) {
	return ffi.System(ffi.Names{
		"linux":   {"libvulkan.so.1"},
		"darwin":  {"libvulkan.1.dylib", "/opt/homebrew/lib/libvulkan.1.dylib"},
		"windows": {"vulkan-1.dll"},
	})
})

// Source is a place to look for a device.
type Source struct {
	// manifest is one driver's JSON file; without it, the system's drivers are meant.
	manifest string
	// GPUOnly passes over software devices.
	GPUOnly bool
}

// ErrNoDevice is what an Opener returns when its Source offers no device.
var ErrNoDevice = errors.New("no device")

// Opener opens the best device of a Source.
type Opener func(Source) (driver.Device, error)

// Open opens the driver called name, or the best one when name is empty. The
// self-test is a kernel as described at SelfTest.
func Open(ctx context.Context, name string, open Opener, selfTest []byte) (driver.Device, error) {
	sources, err := sourcesOf(name)
	if err != nil {
		return nil, err
	}
	var problems []string
	if _, err := Loader(); err != nil {
		problems = append(problems, "the Vulkan loader is missing: "+err.Error())
	}
	for _, source := range sources {
		opened, err := source.open(ctx, open, selfTest)
		if refusal, ok := errors.AsType[*refusal](err); ok {
			problems = append(problems, refusal.Error())
		} else if !errors.Is(err, ErrNoDevice) {
			return opened, err
		}
	}
	return nil, unavailable(name, problems)
}

// refusal says why a driver that is installed is not used.
type refusal struct{ error }

func (s Source) open(ctx context.Context, open Opener, selfTest []byte) (driver.Device, error) {
	if err := s.pin(); err != nil {
		return nil, &refusal{err}
	}
	opened, err := open(s)
	if err != nil {
		return nil, err
	}
	if err := SelfTest(ctx, opened, selfTest); err != nil {
		opened.Close()
		return nil, err
	}
	return opened, nil
}

func unavailable(name string, problems []string) error {
	err := &driver.UnavailableError{Cause: driver.MissingTool, Problem: "no usable Vulkan driver was found", Fix: toolchain.InstallFix}
	if name != "" {
		err.Problem = fmt.Sprintf("the Vulkan driver %s is missing or unusable", name)
	} else if variable := chosenBy(); variable != "" {
		err.Fix = "correct or unset " + variable + ", or " + err.Fix
	}
	if len(problems) > 0 {
		err.Problem += " (" + strings.Join(slices.Compact(problems), "; ") + ")"
	}
	return err
}

// driverVariables make the loader use the listed drivers alone; the second is the older name.
var driverVariables = []string{"VK_DRIVER_FILES", "VK_ICD_FILENAMES"}

// chosenBy returns the variable with which the user chose drivers, if any.
func chosenBy() string {
	for _, variable := range driverVariables {
		if os.Getenv(variable) != "" {
			return variable
		}
	}
	return ""
}

func sourcesOf(name string) ([]Source, error) {
	const lavapipeFile = "share/vulkan/icd.d/lvp_icd*.json"
	lavapipe := fromManifests(toolchain.Find(lavapipeFile))
	swiftShader := fromGlob("/usr/lib*/chromium*/vk_swiftshader_icd.json")
	switch {
	case name == "lavapipe":
		return append(lavapipe, fromGlob("/usr/"+lavapipeFile)...), nil
	case name == "swiftshader":
		return swiftShader, nil
	case name != "":
		return nil, &driver.UnavailableError{
			Cause: driver.MissingTool, Problem: fmt.Sprintf("no Vulkan driver is called %q", name),
			Fix: "name lavapipe or swiftshader, or none for the best driver",
		}
	case chosenBy() != "":
		return []Source{{}}, nil
	default:
		return slices.Concat([]Source{{GPUOnly: true}}, lavapipe, []Source{{}}, swiftShader), nil
	}
}

func fromGlob(pattern string) []Source {
	paths, _ := filepath.Glob(pattern)
	return fromManifests(paths)
}

func fromManifests(paths []string) []Source {
	var sources []Source
	for _, path := range paths {
		sources = append(sources, Source{manifest: path})
	}
	return sources
}

// pin loads the driver's library for good. The loader would load and unload it
// several times for each instance, and would not say why it failed to.
func (s Source) pin() error {
	if s.manifest == "" {
		return nil
	}
	var manifest struct {
		ICD struct {
			Library string `json:"library_path"`
		}
	}
	text, err := os.ReadFile(s.manifest)
	if err == nil {
		err = json.Unmarshal(text, &manifest)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", s.manifest, err)
	}
	path := manifest.ICD.Library
	if !filepath.IsAbs(path) && filepath.Base(path) != path {
		path = filepath.Join(filepath.Dir(s.manifest), path)
	}
	_, err = ffi.Open(path)
	return err
}

// Environ returns the variables that make another process use the driver called name.
func Environ(name string) ([]string, error) {
	sources, err := sourcesOf(name)
	if err != nil {
		return nil, err
	}
	if len(sources) == 0 {
		return nil, unavailable(name, nil)
	}
	var environ []string
	for _, variable := range driverVariables {
		environ = append(environ, variable+"="+sources[0].manifest)
	}
	return environ, nil
}

var environment sync.Mutex

// CreateInstance calls create while the loader sees only this source's drivers.
// The environment is the one way to tell a loader so that every version knows.
func (s Source) CreateInstance(create func()) {
	environment.Lock()
	defer environment.Unlock()
	if s.manifest != "" {
		for _, variable := range driverVariables {
			defer ffi.Setenv(variable, s.manifest)()
		}
	}
	create()
}
