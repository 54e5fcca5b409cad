package cuda

import (
	"fmt"
	"sync"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/host/cache"
	"github.com/isobyte/isobyte/internal/host/ffi"
	"github.com/isobyte/isobyte/internal/host/toolchain"
)

// OldestArchitecture is the least compute capability that code is written for, and the one that it is
// checked for when there is no GPU.
const OldestArchitecture = 75

var nvrtc struct {
	Version           func(major, minor *int32) int32
	GetErrorString    func(status int32) string
	CreateProgram     func(created *handle, source, name *byte, headerCount int32, headers, headerNames uintptr) int32
	CompileProgram    func(program handle, count int32, options **byte) int32
	GetProgramLogSize func(handle, *uintptr) int32
	GetProgramLog     func(handle, []byte) int32
	GetCUBINSize      func(handle, *uintptr) int32
	GetCUBIN          func(handle, []byte) int32
	DestroyProgram    func(*handle) int32
}

var loadNVRTC = sync.OnceValue(func() error {
	library, err := ffi.System(ffi.Names{
		"linux":   {"libnvrtc.so.13", "libnvrtc.so.12", "/usr/local/cuda/lib64/libnvrtc.so"},
		"windows": {"nvrtc64_130_0.dll", "$CUDA_PATH/bin/x64/nvrtc64_130_0.dll", "nvrtc64_120_0.dll", "$CUDA_PATH/bin/nvrtc64_120_0.dll"},
	})
	if err == nil {
		library.LoadNeighbours("nvrtc-builtins64_*.dll")
		err = library.Bind(&nvrtc, "nvrtc")
	}
	if err != nil {
		return &driver.UnavailableError{Cause: driver.MissingTool, Problem: "NVRTC 12 or 13 is not installed", Fix: toolchain.InstallFix}
	}
	return nil
})

// Compiler turns CUDA C++ into machine code. It needs no GPU, and is safe for concurrent use.
type Compiler struct{ cache *cache.Cache }

// NewCompiler loads NVRTC.
func NewCompiler(cached bool) (*Compiler, error) {
	c := &Compiler{}
	if cached {
		c.cache = cache.Default()
	}
	return c, loadNVRTC()
}

// Name names the compiler with its version.
func (*Compiler) Name() string {
	var major, minor int32
	nvrtc.Version(&major, &minor)
	return fmt.Sprintf("NVRTC %d.%d", major, minor)
}

func (*Compiler) knowsOlderGPUs() bool {
	var major, minor int32
	nvrtc.Version(&major, &minor)
	return major < 13
}

// Compile returns a cubin, which unlike PTX also loads on a driver older than NVRTC.
func (c *Compiler) Compile(source []byte, architecture uint32) ([]byte, error) {
	option := fmt.Sprintf("--gpu-architecture=sm_%d", architecture)
	key := cache.NewKey([]byte(c.Name()), []byte(option), source)
	if cubin, ok := c.cache.Get(key); ok {
		return cubin, nil
	}
	var program handle
	status := nvrtc.CreateProgram(&program, ffi.CString(string(source)), ffi.CString("kernel.cu"), 0, 0, 0)
	if status != 0 {
		return nil, &driver.Error{Operation: "nvrtcCreateProgram", Log: nvrtc.GetErrorString(status)}
	}
	defer nvrtc.DestroyProgram(&program)
	var cubin []byte
	if status = nvrtc.CompileProgram(program, 1, new(ffi.CString(option))); status == 0 {
		cubin, status = fetch(program, nvrtc.GetCUBINSize, nvrtc.GetCUBIN)
	}
	if status != 0 {
		log, _ := fetch(program, nvrtc.GetProgramLogSize, nvrtc.GetProgramLog)
		return nil, &driver.Error{Operation: c.Name(), Log: ffi.Text(log) + nvrtc.GetErrorString(status)}
	}
	c.cache.Put(key, cubin)
	return cubin, nil
}

func fetch(program handle, getSize func(handle, *uintptr) int32, get func(handle, []byte) int32) ([]byte, int32) {
	var size uintptr
	if status := getSize(program, &size); status != 0 {
		return nil, status
	}
	data := make([]byte, size)
	return data, get(program, data)
}
