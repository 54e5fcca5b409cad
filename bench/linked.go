package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/host/toolchain"
	"github.com/isobyte/isobyte/lower"
)

// Go code runs in process only if it was there when the program was built. So bench builds itself
// again with the workloads' code, as a user's program has that of `isobyte bind`.
const (
	linkedTarget = "go"
	benchPackage = "github.com/isobyte/isobyte/bench"
)

// linkedCode holds each function under the digest of its source. It is nil until bench is built again.
var linkedCode map[string]device.Function

func sourceDigest(code []byte) string { return fmt.Sprintf("%x", sha256.Sum256(code)) }

// linkedElsewhere is the failure of the second program, which has said why.
type linkedElsewhere struct{ *exec.ExitError }

// runLinked leaves the whole run to a bench that holds the workloads' Go code.
func (s *session) runLinked(ctx context.Context, arguments []string, stdout io.Writer) error {
	goTool, err := toolchain.Program("go")
	if err != nil {
		return err
	}
	folder, err := execute(ctx, "", []string{goTool, "list", "-f", "{{.Dir}}", benchPackage}, nil)
	if err != nil {
		return usageError{fmt.Errorf("timing go needs the source of bench: %w. Fix: run this in a checkout of isobyte", err)}
	}
	sources, err := s.linkedSources()
	if err != nil {
		return err
	}
	overlay, err := s.writeOverlay(strings.TrimSpace(folder), sources)
	if err != nil {
		return err
	}
	program := filepath.Join(s.folder, "linked.exe")
	if _, err := execute(ctx, "", []string{goTool, "build", "-buildvcs=false", "-ldflags=-w", "-overlay", overlay, "-o", program, benchPackage}, nil); err != nil {
		return err
	}
	command := exec.CommandContext(ctx, program, arguments...)
	command.Stdout, command.Stderr = stdout, os.Stderr
	err = command.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		return linkedElsewhere{exit}
	}
	return err
}

// linkedSources gives a package for each workload, and the file that lists them, by their paths within bench.
func (s *session) linkedSources() (map[string][]byte, error) {
	sources := map[string][]byte{}
	var imports, entries strings.Builder
	for _, name := range []string{cmp.Or(s.suite, "cpu"), cmp.Or(s.suite, string(untuned))} {
		for _, w := range cmp.Or(s.suites[name], &suite{}).Workloads {
			if !s.wants(w) {
				continue
			}
			p, err := w.program()
			if err != nil {
				return nil, err
			}
			lowered, err := lower.Lower(p, targets.Find(linkedTarget), lower.Options{NoOptimize: s.noOptimize})
			if err != nil {
				return nil, err
			}
			digest := sourceDigest(lowered.Code)
			if name := "k" + digest[:16]; sources[name+"/kernel.go"] == nil {
				sources[name+"/kernel.go"] = lowered.Code
				fmt.Fprintf(&imports, "import %s %q\n", name, benchPackage+"/"+name)
				fmt.Fprintf(&entries, "%q: %s.RunBytes,\n", digest, name)
			}
		}
	}
	const list = "package main\nimport \"github.com/isobyte/isobyte/device\"\n%sfunc init() { linkedCode = map[string]device.Function{\n%s} }\n"
	sources["linked_list.go"] = fmt.Appendf(nil, list, &imports, &entries)
	return sources, nil
}

// writeOverlay gives the file that makes the go command see the sources in a folder.
func (s *session) writeOverlay(folder string, sources map[string][]byte) (string, error) {
	var overlay struct{ Replace map[string]string }
	overlay.Replace = map[string]string{}
	for name, source := range sources {
		path := filepath.Join(s.folder, strings.ReplaceAll(name, "/", "_"))
		overlay.Replace[filepath.Join(folder, name)] = path
		if err := os.WriteFile(path, source, 0o600); err != nil {
			return "", err
		}
	}
	text, err := json.Marshal(overlay)
	path := filepath.Join(s.folder, "overlay.json")
	return path, errors.Join(err, os.WriteFile(path, text, 0o600))
}

// load links the code if this program holds Go code, and else compiles it.
func (t *targetTimer) load(ctx context.Context, lowered *lower.Result) (*device.Kernel, error) {
	if !t.linked {
		return t.device.Compile(ctx, lowered.Code, lowered.Manifest)
	}
	function := linkedCode[sourceDigest(lowered.Code)]
	if function == nil {
		return nil, errors.New("this program and the checkout lower it differently. Fix: use `go run ./bench`")
	}
	return t.device.Link(ctx, function, lowered.Manifest)
}
