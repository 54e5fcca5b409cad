package digest

import (
	"bytes"
	"fmt"
	"go/build"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/internal/host"
	"github.com/isobyte/isobyte/internal/launch"
	"github.com/isobyte/isobyte/lower"
)

const (
	module = "github.com/isobyte/isobyte/"
	// shared is the package that every runner works under.
	shared = "device"
)

// trees holds the source that this binary was built from, by folder. The rest of what package
// device imports is the compiler, whose work shows in the lowered code.
var trees = map[string]fs.FS{shared: device.Source(), "internal/host": host.Source, "internal/launch": launch.Source}

// ownPackages gives the package of each runner. One that is not listed counts for every runner.
var ownPackages = map[lower.Runner]string{
	lower.NativeRunner: "device/internal/native", lower.CommandRunner: "device/internal/command",
	lower.VulkanRunner: "device/internal/vulkan", lower.WebGPURunner: "device/internal/webgpu",
	lower.CUDARunner: "device/internal/cuda", lower.NVRTCRunner: "device/internal/cuda",
	lower.OpenCLRunner: "device/internal/opencl", lower.WazeroRunner: "device/internal/wasm",
}

// Runner gives a runner's version: a digest of package device and all that it imports, less the
// other runners, as built for a platform such as linux/amd64. Any machine gives the same.
func Runner(runner lower.Runner, platform string) (string, error) {
	files, err := runnerFiles(runner, platform)
	if err != nil {
		return "", fmt.Errorf("reading the source of runner %s: %w", runner, err)
	}
	sum := New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		content := files[name]
		if utf8.Valid(content) {
			content = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
		}
		sum.Texts(name)
		sum.Bytes(WithoutComments(path.Ext(name), content))
	}
	return sum.String(), nil
}

// runnerFiles gives the Go files of a runner and the files that they embed, by their paths in the module.
func runnerFiles(runner lower.Runner, platform string) (map[string][]byte, error) {
	others := slices.DeleteFunc(slices.Collect(maps.Values(ownPackages)), func(own string) bool { return own == ownPackages[runner] })
	files := map[string][]byte{}
	queue := []string{shared}
	for i := 0; i < len(queue); i++ {
		imports, err := readPackage(queue[i], platform, files)
		if err != nil {
			return nil, err
		}
		for _, imported := range imports {
			folder, ours := strings.CutPrefix(imported, module)
			another := queue[i] == shared && slices.Contains(others, folder)
			if ours && !another && !slices.Contains(queue, folder) {
				queue = append(queue, folder)
			}
		}
	}
	return files, nil
}

// open gives a folder of the module, or nil for one that is in no tree.
func open(folder string) (fs.FS, error) {
	for root, tree := range trees {
		if rest, within := strings.CutPrefix(folder+"/", root+"/"); within {
			return fs.Sub(tree, path.Clean(rest))
		}
	}
	return nil, nil
}

// readPackage adds a package's files, and gives its imports.
func readPackage(folder, platform string, files map[string][]byte) (imports []string, err error) {
	tree, err := open(folder)
	if tree == nil {
		return nil, err
	}
	found, err := buildContext(tree, platform).ImportDir(".", 0)
	if err != nil {
		return nil, err
	}
	for _, pattern := range slices.Concat(found.GoFiles, found.SFiles, found.EmbedPatterns) {
		// The patterns that embed the trees would bring in every runner, and the tests.
		if embedsSource(found, pattern) {
			continue
		}
		names, err := filesUnder(tree, pattern)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			files[path.Join(folder, name)], err = fs.ReadFile(tree, name)
			if err != nil {
				return nil, err
			}
		}
	}
	return found.Imports, nil
}

func embedsSource(found *build.Package, pattern string) bool {
	places := found.EmbedPatternPos[pattern]
	return len(places) == 1 && path.Base(places[0].Filename) == "source.go"
}

// filesUnder lists the files that a pattern matches, and those in the folders that it matches.
func filesUnder(tree fs.FS, pattern string) (names []string, err error) {
	matches, err := fs.Glob(tree, strings.TrimPrefix(pattern, "all:"))
	if err != nil {
		return nil, err
	}
	for _, match := range matches {
		err := fs.WalkDir(tree, match, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				names = append(names, name)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return names, nil
}

// buildContext picks files from a tree as the go command would for a platform.
func buildContext(tree fs.FS, platform string) *build.Context {
	system, processor, _ := strings.Cut(platform, "/")
	return &build.Context{
		GOOS: system, GOARCH: processor, Compiler: "gc", ReleaseTags: build.Default.ReleaseTags,
		JoinPath: path.Join,
		IsDir:    func(name string) bool { return name == "." },
		OpenFile: func(name string) (io.ReadCloser, error) { return tree.Open(name) },
		ReadDir: func(name string) (infos []fs.FileInfo, err error) {
			entries, err := fs.ReadDir(tree, name)
			if err != nil {
				return nil, err
			}
			for _, entry := range entries {
				info, err := entry.Info()
				if err != nil {
					return nil, err
				}
				infos = append(infos, info)
			}
			return infos, nil
		},
	}
}
