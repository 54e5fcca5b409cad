package main

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/isobyte/isobyte/internal/host/ffi"
	"github.com/isobyte/isobyte/internal/host/toolchain"
)

// glslang is the library's C interface, which keeps process start-up out of the times.
type glslang struct {
	Initialize    func() int32                                      `c:"glslang_initialize_process"`
	ShaderCreate  func(*glslangInput) uintptr                       `c:"glslang_shader_create"`
	ShaderSetCode func(shader uintptr, code *byte)                  `c:"glslang_shader_set_preprocessed_code"`
	ShaderParse   func(shader uintptr, input *glslangInput) int32   `c:"glslang_shader_parse"`
	ShaderLog     func(shader uintptr) *byte                        `c:"glslang_shader_get_info_log"`
	ShaderDelete  func(shader uintptr)                              `c:"glslang_shader_delete"`
	ProgramCreate func() uintptr                                    `c:"glslang_program_create"`
	ProgramAdd    func(program, shader uintptr)                     `c:"glslang_program_add_shader"`
	ProgramLink   func(program uintptr, messages int32) int32       `c:"glslang_program_link"`
	ProgramWrite  func(program uintptr, stage int32, o *spvOptions) `c:"glslang_program_SPIRV_generate_with_options"`
	ProgramWords  func(program uintptr) uintptr                     `c:"glslang_program_SPIRV_get_size"`
	ProgramDelete func(program uintptr)                             `c:"glslang_program_delete"`
}

// glslangInput is glslang_input_t.
type glslangInput struct {
	Language, Stage, Client, ClientVersion, Target, TargetVersion int32
	Code                                                          *byte
	Version, Profile, ForceVersion, ForwardCompatible, Messages   int32
	Limits                                                        uintptr
	_                                                             [4]uintptr
}

// spvOptions is glslang_spv_options_t. Its blank fields turn validation and debug information off.
type spvOptions struct {
	_                [2]bool
	DisableOptimizer bool
	_                [7]uint64
}

// The enumerants of glslang_c_shader_types.h.
const (
	sourceGLSL, stageCompute, clientVulkan, targetSPIRV, noProfile = 1, 5, 1, 1, 1

	vulkan11, spirv13   = 1<<22 | 1<<12, 1<<16 | 3<<8
	spirvAndVulkanRules = 1<<3 | 1<<4
)

type glslangCompiler struct {
	glslang
	limits uintptr
}

func bind(name string, functions any) error {
	library, err := ffi.Tool(ffi.Names{"linux": {"lib" + name + ".so"}, "darwin": {"lib" + name + ".dylib"}, "windows": {name + ".dll"}})
	if err == nil {
		err = library.Bind(functions, "")
	}
	if err != nil {
		return fmt.Errorf("loading %s: %w. Fix: %s", name, err, toolchain.InstallFix)
	}
	return nil
}

func openGlslang() (*glslangCompiler, error) {
	c := &glslangCompiler{}
	var defaults struct {
		Limits func() uintptr `c:"glslang_default_resource"`
	}
	if err := errors.Join(bind("glslang", &c.glslang), bind("glslang-default-resource-limits", &defaults)); err != nil {
		return nil, err
	}
	if c.limits = defaults.Limits(); c.Initialize() == 0 {
		return nil, errors.New("glslang did not start")
	}
	return c, nil
}

// compile parses, links and writes SPIR-V. It skips the separate preprocessing pass and the optimizer.
func (c *glslangCompiler) compile(code []byte) func() error {
	input := &glslangInput{
		Language: sourceGLSL, Stage: stageCompute, Client: clientVulkan, ClientVersion: vulkan11, Target: targetSPIRV, TargetVersion: spirv13,
		Code: ffi.CString(string(code)), Version: 100, Profile: noProfile, Messages: spirvAndVulkanRules, Limits: c.limits,
	}
	return func() error {
		// The library keeps its allocator in a thread's own storage.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		shader, program := c.ShaderCreate(input), c.ProgramCreate()
		defer c.ShaderDelete(shader)
		defer c.ProgramDelete(program)
		if c.ShaderSetCode(shader, input.Code); c.ShaderParse(shader, input) == 0 {
			return fmt.Errorf("glslang: %s", ffi.GoString(c.ShaderLog(shader)))
		}
		if c.ProgramAdd(program, shader); c.ProgramLink(program, spirvAndVulkanRules) == 0 {
			return errors.New("glslang could not link the shader")
		}
		if c.ProgramWrite(program, stageCompute, &spvOptions{DisableOptimizer: true}); c.ProgramWords(program) == 0 {
			return errors.New("glslang wrote no SPIR-V")
		}
		return nil
	}
}
