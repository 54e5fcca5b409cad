package main

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/isobyte/isobyte/examples"
	"github.com/isobyte/isobyte/internal/host/machine"
	"github.com/isobyte/isobyte/internal/host/toolchain"
)

// TestMain puts this test binary on PATH as isobyte.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"isobyte": main}) }

func TestScripts(t *testing.T) {
	lavapipe := strings.Join(toolchain.Find("share/vulkan/icd.d/lvp_icd*.json"), string(os.PathListSeparator))
	testscript.Run(t, testscript.Params{
		Dir: "testdata/scripts",
		Setup: func(env *testscript.Env) error {
			// The tools, and the caches of the compilers that targets run.
			env.Setenv("ISOBYTE_HOME", toolchain.Home())
			env.Setenv("LAVAPIPE", lavapipe)
			env.Setenv("HOME", os.Getenv("HOME"))
			env.Setenv("GOCACHE", os.Getenv("GOCACHE"))
			return os.CopyFS(filepath.Join(env.WorkDir, "examples"), examples.Files)
		},
		Condition: func(condition string) (bool, error) {
			switch condition {
			case "root":
				return os.Geteuid() == 0, nil
			case "roomy":
				return machine.Memory() > 5<<30, nil
			case "lavapipe":
				return lavapipe != "", nil
			}
			return false, errors.New("unknown condition")
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "words": words, "holds": holds, "isjson": isJSON, "tidy": tidy},
	})
}

func statusOfProcess(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

// exits STATUS COMMAND... runs a command and expects that exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	if status := statusOfProcess(ts.Exec(args[1], args[2:]...)); strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

func littleEndian(ts *testscript.TestScript, numbers []string) (data []byte) {
	for _, number := range numbers {
		word, err := strconv.ParseUint(number, 0, 32)
		ts.Check(err)
		data = binary.LittleEndian.AppendUint32(data, uint32(word))
	}
	return data
}

// words FILE N... writes 32-bit words.
func words(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), littleEndian(ts, args[1:]), 0o666))
}

// holds FILE N... expects exactly those words.
func holds(ts *testscript.TestScript, _ bool, args []string) {
	if got, want := ts.ReadFile(args[0]), string(littleEndian(ts, args[1:])); got != want {
		ts.Fatalf("%s holds %x, want %x", args[0], got, want)
	}
}

// isjson expects standard output to be one JSON value.
func isJSON(ts *testscript.TestScript, _ bool, _ []string) {
	if !json.Valid([]byte(ts.ReadFile("stdout"))) {
		ts.Fatalf("standard output is no JSON")
	}
}

// tidy expects no temporary file to be left in the current folder.
func tidy(ts *testscript.TestScript, _ bool, _ []string) {
	entries, err := os.ReadDir(ts.MkAbs("."))
	ts.Check(err)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".isobyte") {
			ts.Fatalf("%s is left", entry.Name())
		}
	}
}
