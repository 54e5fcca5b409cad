package opencl

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/ebitengine/purego"

	"github.com/isobyte/isobyte/internal/host/ffi"
	"github.com/isobyte/isobyte/internal/host/toolchain"
)

// installedPlatforms gives the platforms of the drivers in the tools' folders whose .icd file has
// name in its own. Such a driver is used only when a setup names it.
//
// The loader reads its list of drivers once, so these are asked directly. Its functions serve them
// all the same, since each OpenCL object leads to its driver's own.
func installedPlatforms(name string) (platforms []handle) {
	if name == "" {
		return nil
	}
	for _, file := range toolchain.Find("etc/OpenCL/vendors/*.icd") {
		if strings.Contains(filepath.Base(file), strings.ToLower(name)) {
			platforms = append(platforms, platformsOf(file)...)
		}
	}
	return platforms
}

// platformsOf loads the library that an .icd file names. Like the loader, it passes over a broken one.
func platformsOf(file string) []handle {
	path, err := os.ReadFile(file)
	if err != nil {
		return nil
	}
	library, err := ffi.Open(strings.TrimSpace(string(path)))
	if err != nil {
		return nil
	}
	var vendor struct{ GetExtensionFunctionAddress func(name string) uintptr }
	if library.Bind(&vendor, "cl") != nil {
		return nil
	}
	address := vendor.GetExtensionFunctionAddress("clIcdGetPlatformIDsKHR")
	if address == 0 {
		return nil
	}
	var list func(room uint32, platforms *handle, count *uint32) result
	purego.RegisterFunc(&list, address)
	var count uint32
	platforms := make([]handle, 16)
	list(uint32(len(platforms)), &platforms[0], &count)
	return platforms[:min(int(count), len(platforms))]
}
