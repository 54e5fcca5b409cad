// Package icd finds the Vulkan drivers (the "installable client drivers") for the Vulkan and
// WebGPU runners.
package icd

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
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

// Missing is the error for finding no device, under the driver called name or under any.
func Missing(name string) *driver.UnavailableError {
	err := &driver.UnavailableError{Cause: driver.MissingTool, Problem: "no usable Vulkan driver was found", Fix: toolchain.InstallFix}
	if name != "" {
		err.Problem = fmt.Sprintf("the Vulkan driver %s is missing or unusable", name)
	} else if variable := chosenBy(); variable != "" {
		err.Fix = "correct or unset " + variable + ", or " + err.Fix
	}
	if _, missing := Loader(); missing != nil {
		err.Problem += " (the Vulkan loader is missing: " + missing.Error() + ")"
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

// Places lists where to look for the driver called name, or with no name for any, from the best:
// a real GPU if there is one, else a software driver.
func Places(name string) ([]driver.Place, error) {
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
		return []driver.Place{{}}, nil
	default:
		return slices.Concat([]driver.Place{{GPUOnly: true}}, lavapipe, []driver.Place{{}}, swiftShader), nil
	}
}

// Split gives a place for each of the drivers that the loader would load together at this one.
func Split(place driver.Place) (places []driver.Place) {
	manifests := Manifests()
	if place.Manifest != "" || len(manifests) < 2 {
		return nil
	}
	for _, manifest := range manifests {
		places = append(places, driver.Place{Manifest: manifest, GPUOnly: place.GPUOnly})
	}
	return places
}

// Manifests lists the files of the drivers that the user chose, or else those in the usual folders.
func Manifests() (paths []string) {
	if variable := chosenBy(); variable != "" {
		return filepath.SplitList(os.Getenv(variable))
	}
	for _, root := range []string{"/etc", "/usr/local/share", "/usr/share"} {
		found, _ := filepath.Glob(root + "/vulkan/icd.d/*.json")
		paths = append(paths, found...)
	}
	return paths
}

func fromGlob(pattern string) []driver.Place {
	paths, _ := filepath.Glob(pattern)
	return fromManifests(paths)
}

func fromManifests(paths []string) []driver.Place {
	var places []driver.Place
	for _, path := range paths {
		places = append(places, driver.Place{Manifest: path})
	}
	return places
}

// Library gives the path, or the bare name, of the library that a driver's manifest names.
func Library(manifest string) (string, error) {
	var contents struct {
		ICD struct {
			Library string `json:"library_path"`
		}
	}
	text, err := os.ReadFile(manifest)
	if err == nil {
		err = json.Unmarshal(text, &contents)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", manifest, err)
	}
	path := contents.ICD.Library
	if !filepath.IsAbs(path) && filepath.Base(path) != path {
		path = filepath.Join(filepath.Dir(manifest), path)
	}
	return path, nil
}

// lavapipe's 256-bit code holds integers as floats, with subnormals taken as 0, and so finds that
// x<<1 is 0 for any small x. Its narrower code does not.
const widthVariable, safeWidth = "LP_NATIVE_VECTOR_WIDTH", "128"

// Pin loads the loader, and the library of a place's one driver, for good. The loader would load
// and unload that several times for each instance, and would not say why it failed to.
func Pin(place driver.Place) error {
	narrowLavapipe()
	_, _ = Loader() // WebGPU may do without it.
	if place.Manifest == "" {
		return nil
	}
	path, err := Library(place.Manifest)
	if err == nil {
		_, err = ffi.Open(path)
	}
	if err != nil {
		return &driver.UnavailableError{Cause: driver.MissingTool, Problem: "a Vulkan driver does not load: " + err.Error(), Fix: toolchain.InstallFix}
	}
	return nil
}

var narrowLavapipe = sync.OnceFunc(func() { ffi.Setenv(widthVariable, safeWidth) })

// Environ returns the variables that make another process use the driver called name.
func Environ(name string) ([]string, error) {
	places, err := Places(name)
	if err != nil {
		return nil, err
	}
	if len(places) == 0 {
		return nil, Missing(name)
	}
	environ := []string{widthVariable + "=" + safeWidth}
	for _, variable := range driverVariables {
		environ = append(environ, variable+"="+places[0].Manifest)
	}
	return environ, nil
}

var environment sync.Mutex

// CreateInstance calls create while the loader sees only this place's drivers.
// The environment is the one way to tell a loader so that every version knows.
func CreateInstance(place driver.Place, create func()) {
	environment.Lock()
	defer environment.Unlock()
	if place.Manifest != "" {
		for _, variable := range driverVariables {
			defer ffi.Setenv(variable, place.Manifest)()
		}
	}
	create()
}
