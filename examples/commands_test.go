package examples

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
)

var headerCommand = regexp.MustCompile(`(?m)^//\tisobyte (.*)$`)

// The commands at the top of each example turn FILE into the right OUT.
func TestHeaderCommands(t *testing.T) {
	dir := t.TempDir()
	binary := filepath.Join(dir, "isobyte.exe")
	if log, err := exec.CommandContext(t.Context(), "go", "build", "-o", binary, "../cmd/isobyte").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	odd, whole := kerneltest.Noise(2*piece+1), kerneltest.Noise(6*piece)
	hashed := func(hash func([]byte) []byte) []byte {
		digests, _ := hashPieces(odd, hash)
		return digests
	}
	orbited, _ := orbit(triangle, 10_000)
	files := map[string]struct{ in, out []byte }{
		"sha256.iso":      {odd, hashed(sumSHA256)},
		"sha3.iso":        {odd, hashed(sumSHA3)},
		"xxh64.iso":       {odd, hashed(sumXXH64(0))},
		"histogram.iso":   {odd, countBytes(odd)},
		"reduce.iso":      {whole, sumWords(whole)},
		"prefix_sum.iso":  {whole, prefixSums(whole)},
		"radix_sort.iso":  {whole, sortRuns(whole, 4096)},
		"ntt.iso":         {whole, transformRuns(whole, 1024)},
		"philox.iso":      {nil, philoxStream(65536, 42, 0)},
		"nbody.iso":       {nil, packFloats(orbited)},
		"network.iso":     {nil, packFloats(train(1000))},
		"mandelbrot.iso":  {nil, mandelbrot(-0.7436, 0.1318, 0.01, 512)},
		"base64.iso":      {whole[:1001], encodeBase64(whole[:1001])},
		"int8_matmul.iso": {whole, multiplyInt8(whole, whole, 256)},
		"sort.iso":        {whole, kerneltest.Pack(sorted(kerneltest.Unpack[uint32](whole))...)},
		"scan.iso":        {whole, kerneltest.Pack(summed(kerneltest.Unpack[uint32](whole))...)},
		"select.iso":      {whole, kerneltest.Pack(oddFirst(kerneltest.Unpack[uint32](whole))...)},
		"merkle.iso":      {odd, merkleRoot(odd, piece)},
		"bounce.iso":      {nil, packBalls(bounce(ball{Y: 10 << 16, VX: 1 << 16}, 600))},
	}
	for _, name := range all(t) {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			if err := errors.Join(os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(".")), os.WriteFile(filepath.Join(dir, "FILE"), files[name].in, 0o600)); err != nil {
				t.Fatal(err)
			}
			for _, line := range headerCommand.FindAllStringSubmatch(read(t, name), -1) {
				command := exec.CommandContext(t.Context(), binary, strings.Fields(line[1])...)
				command.Dir = dir
				if log, err := command.CombinedOutput(); err != nil {
					t.Fatalf("%s: %v\n%s", line[1], err, log)
				}
			}
			kerneltest.Equal(t, "OUT", []byte(read(t, filepath.Join(dir, "OUT"))), files[name].out)
		})
	}
}
