package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/internal/testkit/skip"
)

func boxBlur(picture *image.RGBA, radius int) []byte {
	var blurred []byte
	size := picture.Bounds().Size()
	for i := range picture.Pix {
		x, y, sum, count := i/4%size.X, i/4/size.X, 0.0, 0.0
		for row := y - radius; row <= y+radius; row++ {
			for column := x - radius; column <= x+radius; column++ {
				sum += float64(picture.Pix[picture.PixOffset(min(max(column, 0), size.X-1), min(max(row, 0), size.Y-1))+i%4])
				count++
			}
		}
		blurred = append(blurred, byte(math.Round(sum/count)))
	}
	return blurred
}

func TestBlur(t *testing.T) {
	for _, target := range isobyte.Targets() {
		t.Run(target, func(t *testing.T) {
			device, err := isobyte.Open(t.Context(), target)
			skip.IfMissing(t, err)
			defer device.Close()
			for _, size := range []image.Point{{0, 0}, {1, 1}, {3, 1}, {1, 5}, {77, 13}} {
				picture := image.NewRGBA(image.Rectangle{Max: size})
				copy(picture.Pix, kerneltest.Noise(len(picture.Pix)))
				for _, radius := range []int{0, 2} {
					got, err := blur(t.Context(), device, picture, radius)
					if err != nil {
						t.Fatal(err)
					}
					kerneltest.Equal(t, fmt.Sprint(size, " with radius ", radius), got.Pix, boxBlur(picture, radius))
				}
			}
		})
	}
}

func TestBlurFile(t *testing.T) {
	from, to := filepath.Join(t.TempDir(), "in.png"), filepath.Join(t.TempDir(), "out.png")
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, &image.Gray{Pix: []byte{0, 90, 0, 0}, Stride: 4, Rect: image.Rect(0, 0, 4, 1)}); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(from, encoded.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := blurFile(t.Context(), isobyte.Reference, from, to, 1); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(to)
	if err != nil {
		t.Fatal(err)
	}
	blurred, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	for x, want := range []uint8{30, 30, 30, 0} {
		if got := blurred.At(x, 0); got != (color.RGBA{want, want, want, 255}) {
			t.Errorf("pixel %d is %v, want grey %d", x, got, want)
		}
	}
}
