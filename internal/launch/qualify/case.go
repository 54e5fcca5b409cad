package qualify

import (
	"embed"
	"encoding/binary"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/isobyte/isobyte/internal/launch/signature"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text"
)

//go:embed cases/*.iso
var caseFiles embed.FS

// testCase is one file of cases/. docs/qualification.md describes the comments that set its fields.
type testCase struct {
	name    string
	program *ir.Program
	groups  [3]uint32
	buffers [][]byte
	// want holds, by buffer, the first bytes of the result. A test holds the reference to them.
	want  map[int][]byte
	alone bool
}

var builtIn = sync.OnceValues(func() (all []*testCase, err error) {
	files, err := fs.Glob(caseFiles, "cases/*.iso")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		source, err := caseFiles.ReadFile(file)
		if err != nil {
			return nil, err
		}
		c, err := parseCase(strings.TrimSuffix(path.Base(file), ".iso"), source)
		if err != nil {
			return nil, err
		}
		all = append(all, c)
	}
	return all, nil
})

var directive = regexp.MustCompile(`(?m)^// (groups|given|want|alone) ?(\S*): (.*?)\r?$`)

func parseCase(name string, source []byte) (*testCase, error) {
	program, err := text.Parse(name+".iso", source)
	if err != nil {
		return nil, err
	}
	c := &testCase{name: name, program: program, groups: [3]uint32{1, 1, 1}, want: map[int][]byte{}}
	slots := signature.Of(program)
	for i, slot := range slots {
		c.buffers = append(c.buffers, noise(uint64(i), noiseElements*int(slot.ElementBytes())))
	}
	for _, found := range directive.FindAllStringSubmatch(string(source), -1) {
		if err := c.obey(slots, found[1], found[2], found[3]); err != nil {
			return nil, fmt.Errorf("%s.iso: %s: %w", name, found[0], err)
		}
	}
	return c, nil
}

func (c *testCase) obey(slots signature.Signature, verb, buffer, value string) error {
	switch verb {
	case "alone":
		c.alone = true
		return nil
	case "groups":
		count, err := strconv.ParseUint(value, 10, 32)
		c.groups[0] = uint32(count)
		return err
	}
	i := slots.Index(buffer)
	if i < 0 {
		return slots.Unknown(buffer)
	}
	data, err := slots[i].Parse(value)
	if verb == "given" {
		c.buffers[i] = data
	} else {
		c.want[i] = data
	}
	return err
}

// noiseElements is the length of a buffer that a case does not give.
const noiseElements = 256

var edges = [...]uint32{0, 1, 0xFFFFFFFF, 0x80000000, 2, 0x7FFFFFFF, 32, 0xFFFFFFFE, 31, 3, 0x80000001, 33, 0xFFFF, 0x10000, 63, 64}

// noise gives the same words each time: edges, numbers of every width, and full ones.
func noise(seed uint64, size int) []byte {
	random := rand.NewPCG(seed, 0)
	data := make([]byte, 0, size)
	for i := range size / 4 {
		bits := random.Uint64()
		word := uint32(bits)
		switch i % 4 {
		case 0:
			word = edges[(i/4+i/64)%len(edges)]
		case 1:
			word >>= bits >> 59
		}
		data = binary.LittleEndian.AppendUint32(data, word)
	}
	return data
}
