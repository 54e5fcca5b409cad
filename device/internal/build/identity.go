package build

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/cpu"

	"github.com/isobyte/isobyte/internal/host/toolchain"
)

// buildVariables change what a compiler makes of the same command.
var buildVariables = []string{
	"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "SDKROOT",
	"GOFLAGS", "GOAMD64", "GOARM64", "GOEXPERIMENT", "GOTOOLCHAIN",
}

// forThisMachine overrides a user's settings for cross-compiling, in the environment or from
// `go env -w`: what is built here runs here.
var forThisMachine = []string{"GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH}

// identify returns text that changes when the tool, or its environment, does.
func identify(tool []string) string {
	if tool == nil {
		return ""
	}
	var identity strings.Builder
	identity.WriteString(stamp(tool))
	if isCompiler(tool) {
		// A compiler is often a wrapper, whose own file says nothing.
		identity.WriteString(version(tool))
	}
	for _, name := range buildVariables {
		fmt.Fprintf(&identity, " %s=%q", name, os.Getenv(name))
	}
	fmt.Fprint(&identity, forThisMachine)
	return identity.String()
}

func stamp(tool []string) string {
	info, err := os.Stat(tool[0])
	if err != nil {
		return fmt.Sprintf("%q", tool)
	}
	return fmt.Sprintf("%q %d %d", tool, info.Size(), info.ModTime().UnixNano())
}

var compilerName = regexp.MustCompile(`cc|\+\+|clang`)

// isCompiler reports whether the tool takes the options of gcc and clang.
func isCompiler(tool []string) bool {
	return slices.ContainsFunc(tool, func(word string) bool { return compilerName.MatchString(filepath.Base(word)) })
}

var (
	versions      sync.Map // from a stamp to a version
	versionNumber = regexp.MustCompile(`\d+\.\d+(\.\d+)*`)
)

// version returns what the tool prints for --version, or "" if it takes no such option.
func version(tool []string) string {
	key := stamp(tool)
	if known, ok := versions.Load(key); ok {
		return known.(string)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, tool[0], append(slices.Clone(tool[1:]), "--version")...)
	cmd.Env, cmd.WaitDelay = toolchain.Environ(), time.Second
	output, err := cmd.Output()
	if err != nil {
		output = nil
	}
	versions.Store(key, string(output))
	return string(output)
}

// describe returns a tool's name and version number.
func describe(tool []string) string {
	name, text := filepath.Base(tool[0]), version(tool)
	if name == "cc" || name == "c++" {
		if strings.Contains(text, "clang") {
			name = "clang"
		} else if strings.Contains(text, "Free Software Foundation") {
			name = "gcc"
		}
	}
	return strings.TrimSpace(name + " " + versionNumber.FindString(text))
}

// machine identifies the processor: -march=native ties code to it, and home folders get shared.
var machine = sync.OnceValue(func() string {
	identity := fmt.Sprint(runtime.GOOS, runtime.GOARCH, cpu.X86, cpu.ARM64)
	file, err := os.Open("/proc/cpuinfo")
	if err != nil {
		host, _ := os.Hostname()
		return identity + host
	}
	defer func() { _ = file.Close() }()
	for lines := bufio.NewScanner(file); lines.Scan() && lines.Text() != ""; {
		switch name, _, _ := strings.Cut(lines.Text(), ":"); strings.TrimSpace(name) {
		case "model", "model name", "flags", "Features", "CPU part", "isa":
			identity += lines.Text()
		}
	}
	return identity
})
