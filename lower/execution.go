package lower

import "github.com/isobyte/isobyte/feature"

// Runner names a way to run lowered code. Package device implements each.
type Runner string

// The runners that a target file can name.
const (
	NoRunner      Runner = "none"
	NativeRunner  Runner = "native"
	WebGPURunner  Runner = "webgpu"
	VulkanRunner  Runner = "vulkan"
	CUDARunner    Runner = "cuda"
	NVRTCRunner   Runner = "nvrtc"
	OpenCLRunner  Runner = "opencl"
	WazeroRunner  Runner = "wazero"
	CommandRunner Runner = "command"
)

// Command is a program and its arguments; no shell reads it. In each word, $source
// stands for the file of lowered code, $output for the file to make, $manifest for
// the manifest's JSON file, $dir for the folder that holds these and the support files, and in a
// Build $entry for the entry point's name.
type Command []string

// Execution is how a target file says that its code is built, run and checked.
type Execution struct {
	// Extension is the file extension of the lowered code, with its dot.
	Extension string
	// Files are support files by name, written to $dir before any command runs.
	Files map[string]string
	// Features are those that guard texts of the target. A runner asks its driver for them.
	Features feature.Set
	// Run is the usual way to run the code.
	Run Setup
	// Opinions are further ways to run or check the same code, with other tools.
	Opinions []Setup
}

// Setups lists the usual setup, then the second opinions.
func (e Execution) Setups() []Setup { return append([]Setup{e.Run}, e.Opinions...) }

// Setup is one way to build lowered code and, unless its runner is NoRunner, to run it.
type Setup struct {
	Name   string
	Runner Runner
	// Build turns $source into the $output that the runner takes. Without it the
	// runner takes the lowered code itself.
	Build Command
	// Command starts the outside runner of a CommandRunner.
	Command Command
	// ABI is the newest that the outside runner takes.
	ABI ABI
	// Driver picks among the runner's drivers by name; empty means the best one.
	Driver string
	// Validate turns on the runner's validation layers.
	Validate bool
	// Emulated, when set, says why a run is not on the target's real platform.
	Emulated string
	// Platform, when set, is the only GOOS on which this setup exists.
	Platform string
	// Optional marks a second opinion whose tools are too large or slow for every change.
	// Go tests and mutation leave it out; `isobyte conform` runs it like any other.
	Optional bool
}
