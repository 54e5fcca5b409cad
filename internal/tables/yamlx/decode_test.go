package yamlx

import (
	"strings"
	"testing"

	"github.com/isobyte/isobyte/internal/base/source"
)

type sampleRow struct {
	Pos  source.Pos
	Emit Text  `yaml:"emit,short"`
	Size uint8 `yaml:"size"`
}

type sampleFile struct {
	Rows  Map[sampleRow] `yaml:"rows"`
	Names []string       `yaml:"names"`
	Flag  *bool          `yaml:"flag"`
}

const sound = "rows:\n  B: &b text\n  A: {emit: *b, size: 0xFF}\nnames: [x]\nflag: true\n"

func TestOrderAndLinesAreKept(t *testing.T) {
	var file sampleFile
	var faults source.ErrorList
	if File("t.yaml", []byte(sound), &file, &faults); faults != nil {
		t.Fatal(faults)
	}
	if last := file.Rows[1]; last.Key != "A" || last.Pos.Line != 3 || last.Value.Emit.Value != "text" || last.Value.Size != 255 || !*file.Flag {
		t.Errorf("got %+v", file)
	}
}

func TestAllFaultsAreReported(t *testing.T) {
	var faults source.ErrorList
	File("t.yaml", []byte("rows:\n  A: {size: 256}\n  A: x\nname: []\nnames: x\nflag: yes\n"), &sampleFile{}, &faults)
	want := []string{"t.yaml:2: `256`", "t.yaml:3: duplicate key `A`", "t.yaml:4: unknown key `name`", "t.yaml:5: expected a list", "t.yaml:6: `yes`"}
	if len(faults) != len(want) {
		t.Fatal(faults)
	}
	for i, fault := range faults {
		if !strings.HasPrefix(fault.Error(), want[i]) {
			t.Errorf("want %s, got %v", want[i], fault)
		}
	}
}

func FuzzFile(f *testing.F) {
	f.Add([]byte(sound))
	f.Add([]byte("rows: &r\n  ? [a]\n  : *r\n  <<: *r\n---\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var faults source.ErrorList
		if read := File("t.yaml", data, &sampleFile{}, &faults); !read && len(faults) == 0 {
			t.Error("refused with no fault")
		}
		for _, fault := range faults {
			if fault.Pos.File == "" || fault.Fix == "" {
				t.Errorf("no place or no fix: %v", fault)
			}
		}
	})
}
