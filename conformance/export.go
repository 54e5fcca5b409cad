package conformance

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/isobyte/isobyte/conformance/internal/families"
	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/internal/host/files"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/irjson"
)

const exportFormat = 1

// exportIndex is cases.json. Its paths are relative to its folder, with slashes.
type exportIndex struct {
	Format int            `json:"format"`
	Cases  []exportedCase `json:"cases"`
}

type exportedCase struct {
	Name       string             `json:"name"`
	Spec       ir.Version         `json:"spec"`
	Program    string             `json:"program"`
	Rejected   string             `json:"rejected,omitempty"`
	Dispatches []exportedDispatch `json:"dispatches,omitempty"`
}

type exportedDispatch struct {
	Groups  [3]uint32        `json:"groups"`
	Buffers []exportedBuffer `json:"buffers"`
}

type exportedBuffer struct {
	Name     string `json:"name"`
	Input    string `json:"input"`
	Expected string `json:"expected,omitempty"`
}

// Export writes each case into a folder, as a program in the JSON form with its input and expected
// bytes. The index, cases.json, is written last, so a folder that has one is whole.
func Export(ctx context.Context, folder string) error {
	cases, err := families.All()
	if err != nil {
		return err
	}
	indexPath := filepath.Join(folder, "cases.json")
	if err := os.Remove(indexPath); err != nil && !os.IsNotExist(err) {
		return err
	}
	index := exportIndex{Format: exportFormat}
	for _, c := range cases {
		contents := map[string][]byte{}
		exported, err := exportCase(ctx, c, contents)
		if err != nil {
			return err
		}
		if err := writeAll(folder, contents); err != nil {
			return err
		}
		index.Cases = append(index.Cases, exported)
	}
	data, err := json.MarshalIndent(index, "", "  ")
	if err != nil {
		return err
	}
	return files.Write(ctx, files.Bytes(indexPath, append(data, '\n')))
}

// exportCase adds a case's files. They are named by number, since a buffer's name can be any text.
func exportCase(ctx context.Context, c *suite.Case, contents map[string][]byte) (exported exportedCase, err error) {
	exported = exportedCase{Name: c.Name, Spec: c.Program.Spec, Program: c.Name + "/program.json", Rejected: c.Rejected}
	contents[exported.Program], err = irjson.Format(c.Program)
	if err != nil || c.Rejected != "" {
		return exported, err
	}
	answers, err := suite.Unfolded(c).Answers(ctx)
	if err != nil {
		return exported, err
	}
	for i, dispatch := range c.Dispatches {
		entry := exportedDispatch{Groups: dispatch.Groups}
		for n, buffer := range c.Program.HostBuffers() {
			stem := fmt.Sprintf("%s/%d.%d", c.Name, i, n)
			listed := exportedBuffer{Name: buffer.Name, Input: stem + ".input"}
			contents[listed.Input] = dispatch.Inputs[buffer.Name]
			if buffer.Access.Writable() {
				listed.Expected = stem + ".expected"
				contents[listed.Expected] = answers[i][n]
			}
			entry.Buffers = append(entry.Buffers, listed)
		}
		exported.Dispatches = append(exported.Dispatches, entry)
	}
	return exported, nil
}

func writeAll(folder string, contents map[string][]byte) error {
	for name, data := range contents {
		path := filepath.Join(folder, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
