package digest

import (
	"bytes"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/lower"
)

func TestOnlyCommentsAreDropped(t *testing.T) {
	for _, test := range []struct {
		extension, a, b string
		same            bool
	}{
		{".c", "int a;\n", "// it's a `remark\n\nint a; // more\r\n", true},
		{".c", "int a;\n", "/* one\n two */\nint a;\n", true},
		{".go", "package p\nvar a = 1\n", "// Remark.\npackage p\n\nvar a = /* in */ 1 // after\n", true},
		{".go", "package p\n", "//go:build linux\n\npackage p\n", false},
		{".go", "package p\nvar a = `\n// x\n`", "package p\nvar a = `\n// y\n`", false},
		{".go", "package p\nvar a = b - c", "package p\nvar a = b + c", false},
		{".c", `f("http://a");`, `f("http://b");`, false},
		{".c", "// swallows \\\nint a;\n", "// does not\nint a;\n", false},
		{".c", "#define A \\\n\nint a;\n", "#define A \\\nint a;\n", false},
		{".c", "a; /* open\n// */ b;\n", "a; /* open\n// */ c;\n", false},
		{".c", "/* one */ a;\n", "/* one */ b;\n", false},
		{".c", "a; /* // */ b;\n", "a; /* // */ c;\n", false},
		{".wgsl", "/* /* */\n// */ a;\n", "/* /* */\n// */ b;\n", false},
		{".mjs", "f(`\n// x\n`)", "f(`\n// y\n`)", false},
		{".mjs", `f(/a\//, 1)`, `f(/a\//, 2)`, false},
		{".cpp", "f(R\"(\n// x\n)\");", "f(R\"(\n// y\n)\");", false},
		{".py", "a = b // 2\n", "a = b // 3\n", false},
	} {
		a, b := WithoutComments(test.extension, []byte(test.a)), WithoutComments(test.extension, []byte(test.b))
		if bytes.Equal(a, b) != test.same {
			t.Errorf("%q gives %q, and %q gives %q", test.a, a, test.b, b)
		}
	}
}

func TestBuildFollowsWhatASetupCanRead(t *testing.T) {
	digest := func(setup lower.Setup, header string) string {
		return Build(lower.Execution{Extension: ".c", Files: map[string]string{"header": header}}, setup, 0)
	}
	built := lower.Setup{Build: lower.Command{"cc", "-a", "-b"}}
	if digest(built, "a") == digest(built, "b") || digest(built, "a") == digest(lower.Setup{Build: lower.Command{"cc", "-a -b"}}, "a") {
		t.Error("a support file or a flag does not count")
	}
	if digest(built, "a") != digest(built, "a // remark") || digest(lower.Setup{}, "a") != digest(lower.Setup{}, "b") {
		t.Error("a comment counts, or a file that no command reads")
	}
	if digest(lower.Setup{Emulated: "a"}, "") != digest(lower.Setup{Emulated: "b"}, "") || digest(lower.Setup{Emulated: "a"}, "") == digest(lower.Setup{}, "") {
		t.Error("only whether a setup is emulated should count")
	}
	vulkan := lower.Setup{Runner: lower.VulkanRunner}
	if Build(lower.Execution{}, vulkan, feature.Int64) == Build(lower.Execution{}, vulkan, 0) {
		t.Error("what the runner asks of its driver does not count")
	}
}

func TestRunnerFiles(t *testing.T) {
	files, err := runnerFiles(lower.NativeRunner, "windows/amd64")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{
		"device/split.go": true, "device/internal/native/c/pool.c": true, "internal/launch/dispatch/dispatch.go": true,
		"internal/host/ffi/library_windows.go": true, "internal/host/ffi/library_unix.go": false,
		"device/split_test.go": false, "device/internal/vulkan/device.go": false,
	} {
		if _, has := files[name]; has != want {
			t.Errorf("%s counts: %v", name, has)
		}
	}
}

// A package that a runner starts to import must not escape the digest.
func TestEveryPackageUnderTheRunnersIsDigested(t *testing.T) {
	dependencies := func(folders ...string) []string {
		arguments := []string{"list", "-deps"}
		for _, folder := range folders {
			arguments = append(arguments, module+folder)
		}
		output, err := exec.CommandContext(t.Context(), "go", arguments...).Output()
		if err != nil {
			t.Fatal(err)
		}
		return strings.Fields(string(output))
	}
	// What these do shows in the lowered code and the expected bytes.
	shown := dependencies("lower", "reference", "ir/text")
	for _, path := range dependencies(shared) {
		folder, ours := strings.CutPrefix(path, module)
		if tree, _ := open(folder); ours && tree == nil && !slices.Contains(shown, path) {
			t.Errorf("no certificate covers %s. Fix: embed its source, and add that to trees", folder)
		}
	}
}
