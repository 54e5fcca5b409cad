// Command blur blurs a PNG picture on the fastest device, through a function that `isobyte bind` wrote:
//
//	go run ./examples/blur -radius 4 IN.png OUT.png
//
// The kernel's Go code is part of the program, and runs where there is no GPU and no C compiler.
package main

//go:generate go run ../../cmd/isobyte bind --target go blur.iso

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"

	"github.com/isobyte/isobyte"
)

// mostRadius keeps a run short, since the work grows with its square.
const mostRadius = 100

func main() {
	radius := flag.Int("radius", 2, fmt.Sprint("how many pixels the blur reaches, from 0 to ", mostRadius))
	target := flag.String("target", isobyte.Auto, "the target to run on")
	flag.Parse()
	if flag.NArg() != 2 || *radius < 0 || *radius > mostRadius {
		fmt.Fprintln(os.Stderr, "usage: blur [flags] IN.png OUT.png")
		flag.PrintDefaults()
		os.Exit(2)
	}
	if err := blurFile(context.Background(), *target, flag.Arg(0), flag.Arg(1), *radius); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func blurFile(ctx context.Context, target, from, to string, radius int) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return fmt.Errorf("%s: %w", from, err)
	}
	device, err := isobyte.Open(ctx, target)
	if err != nil {
		return err
	}
	defer device.Close()
	blurred, err := blur(ctx, device, picture, radius)
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, blurred); err != nil {
		return err
	}
	return os.WriteFile(to, encoded.Bytes(), 0o666)
}

// blur works on colours that are multiplied by alpha, so that those of clear pixels do not bleed.
func blur(ctx context.Context, device *isobyte.Device, picture image.Image, radius int) (*image.RGBA, error) {
	bounds := picture.Bounds()
	plain, blurred := image.NewRGBA(bounds), image.NewRGBA(bounds)
	draw.Draw(plain, bounds, picture, bounds.Min, draw.Src)
	width, height := bounds.Dx(), bounds.Dy()
	err := Blur(ctx, device, isobyte.Invocations(4*width, height), plain.Pix, blurred.Pix, int32(width), int32(height), int32(radius))
	return blurred, err
}
