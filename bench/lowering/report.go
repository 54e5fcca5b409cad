package main

import (
	"fmt"
	"math"
	"strings"
)

type report struct {
	Kernels []kernelTimes `json:"kernels,omitempty"`
	Growth  []growth      `json:"growth,omitempty"`
	Drivers []driverTime  `json:"drivers,omitempty"`
}

// String gives the figures as Markdown tables.
func (r report) String() string {
	var text strings.Builder
	if len(r.Kernels) > 0 {
		text.WriteString("| kernel | isobyte, µs | glslang, µs | naga, µs | against glslang | against naga |\n| --- | --: | --: | --: | --: | --: |\n")
		var glslang, naga float64
		for _, k := range r.Kernels {
			fmt.Fprintf(&text, "| %s | %.0f | %.0f | %.0f | %.1f | %.1f |\n", k.Kernel, k.Ours, k.Glslang, k.Naga, k.Glslang/k.Ours, k.Naga/k.Ours)
			glslang, naga = glslang+math.Log(k.Glslang/k.Ours), naga+math.Log(k.Naga/k.Ours)
		}
		count := float64(len(r.Kernels))
		fmt.Fprintf(&text, "| geometric mean | | | | %.1f | %.1f |\n\n", math.Exp(glslang/count), math.Exp(naga/count))
	}
	if len(r.Growth) > 0 {
		text.WriteString("| program | larger, ms | time ratio | cold, ms | cold ratio | larger, MB | memory ratio |\n| --- | --: | --: | --: | --: | --: | --: |\n")
	}
	for _, g := range r.Growth {
		small, large := float64(g.Bytes[0]), float64(g.Bytes[1])
		fmt.Fprintf(&text, "| %s | %.0f | %.1f | %.0f | %.1f | %.0f | %.1f |\n",
			g.Shape, g.Repeated[1]/1e3, g.Repeated[1]/g.Repeated[0], g.Cold[1]/1e3, g.Cold[1]/g.Cold[0], large/1e6, large/small)
	}
	if len(r.Drivers) > 0 {
		text.WriteString("\n| target | kernel | driver, s |\n| --- | --- | --: |\n")
	}
	for _, d := range r.Drivers {
		if d.Skipped != "" {
			fmt.Fprintf(&text, "| %s | skipped: %s | |\n", d.Target, d.Skipped)
		} else {
			fmt.Fprintf(&text, "| %s | %s | %.1f |\n", d.Target, d.Kernel, d.Seconds)
		}
	}
	return text.String()
}
