//go:build unix

package bindings

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/internal/host/toolchain"
	"github.com/isobyte/isobyte/internal/launch/programfile"
	"github.com/isobyte/isobyte/internal/testkit/manual"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/irjson"
	"github.com/isobyte/isobyte/ir/text"
)

var keep = flag.String("keep", "", "leave each test's bound files, hosts and expected bytes under this `folder`")

// hostile would end a string or a comment in each language, or be taken for a format or a trigraph.
const hostile = "a\"\"\"'`${x}*/</script>\n#error %s%n??/\u2028é\\"

// testCase is one run. The hosts in testdata repeat its grid and params, and find its buffers in
// the files PROGRAM.BUFFER.in and PROGRAM.BUFFER.out.
type testCase struct {
	file    string
	grid    isobyte.Grid
	params  []isobyte.Arg
	buffers map[string][]byte
}

func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(size)}).Read(data)
	return data
}

func floats(values ...float32) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return data
}

var cases = map[string]testCase{
	"nbody": {"../../../../examples/nbody.iso", isobyte.Groups(1), []isobyte.Arg{isobyte.Param("steps", 500)},
		map[string][]byte{"bodies": floats(1, 3, 0, 3, -2, -1, 0, 4, 1, -1, 0, 5), "velocities": make([]byte, 48)}},
	"sort": {file: "../../../../examples/sort.iso", buffers: map[string][]byte{"data": noise(4 * 20011), "out": make([]byte, 4*20011)}},
	"layouts": {"testdata/layouts.iso", isobyte.Invocations(7),
		[]isobyte.Arg{isobyte.Param("scale", 0.1), isobyte.Param("shift", [4]int32{1, -2, 3, -4}), isobyte.Param("wide", int64(-1<<40)), isobyte.Param("flip", true)},
		map[string][]byte{"text": noise(13), "halves": noise(2 * 5), "bodies": noise(88 * 5), "small": noise(7), "pairs": noise(8 * 6)}},
	// This plan is longer than a host's first guess, and than one submission to WebGPU.
	"steps": {file: "testdata/steps.iso", params: []isobyte.Arg{isobyte.Param("rounds", 250)},
		buffers: map[string][]byte{"row": floats(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11), "marks": noise(44)}},
	// A GPU needs two launches for this grid.
	"grid": {"testdata/grid.iso", isobyte.Groups(1, 65540, 2), nil, map[string][]byte{"out": make([]byte, 32), "seen": make([]byte, 12)}},
	"names": {file: "testdata/names.iso", params: []isobyte.Arg{isobyte.Param("int", 3), isobyte.Param("groups", 4)},
		buffers: map[string][]byte{"errno": noise(8), "hostile": noise(4), "np": noise(12)}},
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func parse(t *testing.T, file string) ir.Job {
	return must(programfile.Parse(file, must(os.ReadFile(file))(t), text.Options{}))(t)
}

// load reads a case's program, with the worst name in place of each "hostile".
func load(t *testing.T, name string) ir.Job {
	job := parse(t, cases[name].file)
	worse := bytes.ReplaceAll(must(irjson.FormatJob(job))(t), []byte(`"hostile"`), must(json.Marshal(hostile))(t))
	job = must(programfile.Parse(name+".json", worse, text.Options{}))(t)
	if err := job.Accept(isobyte.Reference, ir.Latest); err != nil {
		t.Fatal(err)
	}
	return job
}

// expected holds the files of every case, by name.
var expected = sync.OnceValues(func() (map[string][]byte, error) {
	files := map[string][]byte{}
	for name, c := range cases {
		args := slices.Clone(c.params)
		for buffer, before := range c.buffers {
			after := bytes.Clone(before)
			files[name+"."+buffer+".in"], files[name+"."+buffer+".out"] = before, after
			args = append(args, isobyte.Padded(buffer, after))
		}
		if err := onReference(c, args); err != nil {
			return nil, err
		}
	}
	return files, nil
})

func onReference(c testCase, args []isobyte.Arg) error {
	ctx := context.Background()
	device, err := isobyte.Open(ctx, isobyte.Reference)
	if err != nil {
		return err
	}
	defer device.Close()
	if program, err := isobyte.Load(c.file); err == nil {
		kernel, err := device.Compile(ctx, program)
		if err != nil {
			return err
		}
		return kernel.Run(ctx, c.grid, args...)
	}
	program, err := isobyte.LoadPipeline(c.file)
	if err != nil {
		return err
	}
	pipeline, err := device.CompilePipeline(ctx, program)
	if err != nil {
		return err
	}
	return pipeline.Run(ctx, args...)
}

func languageOf(name string) Language {
	return Languages[slices.IndexFunc(Languages, func(l Language) bool { return l.Name == name })]
}

// project makes a folder outside the checkout, with every case bound to a language, that language's hosts, and
// the manual's example.
func project(t *testing.T, name string) string {
	dir, language := t.TempDir(), languageOf(name)
	if *keep != "" {
		dir = filepath.Join(*keep, t.Name())
	}
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", name))); err != nil {
		t.Fatal(err)
	}
	files := maps.Clone(must(expected())(t))
	for _, step := range manual.Steps(string(must(os.ReadFile("../../../../docs/bindings.md"))(t))) {
		if step.File == "main"+language.Suffixes[0][0] {
			files[step.File] = []byte(step.Contents)
		}
	}
	for program, c := range cases {
		file := strings.Replace(c.file, "names", strings.ReplaceAll(hostile, "/", ""), 1)
		contents := must(language.Write(load(t, program), Options{File: file, Stem: program}))(t)
		for i, path := range language.Paths(FileStem(program) + language.Suffixes[0][0]) {
			files[path] = contents[i]
		}
	}
	for file, contents := range files {
		if err := os.WriteFile(filepath.Join(dir, file), contents, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// command prepares a program of this machine or of scripts/tools.sh, with a cache of its own.
func command(t *testing.T, dir, program string, arguments ...string) *exec.Cmd {
	path, err := toolchain.Program(program)
	skip.IfMissing(t, err)
	c := exec.CommandContext(t.Context(), path, arguments...)
	c.Dir, c.Env = dir, append(toolchain.Environ(), "XDG_CACHE_HOME="+filepath.Join(dir, "cache"))
	return c
}

func succeed(t *testing.T, c *exec.Cmd) string {
	t.Helper()
	output, err := c.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", c, err, output)
	}
	t.Logf("%s\n%s%s of CPU time", c, output, c.ProcessState.UserTime()+c.ProcessState.SystemTime())
	return string(output)
}

// followManual runs the manual's example, which prints the least key and then how far right the first body is.
func followManual(t *testing.T, c *exec.Cmd) {
	var least, x float64
	if _, err := fmt.Sscan(succeed(t, c), &least, &x); err != nil || least != 1 || !(x > 0 && x < 1) {
		t.Errorf("the example printed %v and %v: %v", least, x, err)
	}
}
