package main

import (
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/isobyte/isobyte/bench/internal/clock"
)

// shape is a family of programs: a part that is repeated, with # for its number and @ for the
// number before. The larger of two programs has ten times the parts, and so nearly the 100,000
// nodes that the spec allows.
type shape struct {
	name, part string
	parts      int
}

var shapes = []shape{
	{"arithmetic", "x = rotate_left(x*31+#, 7) ^ x>>3", 750},
	{"live names", "x# := x@*x + data[x@]", 1200},
	{"guarded accesses", "out[i+#] = data[x+#] / x", 800},
	{"branches", "x# := x@\nif data[#] < x { x# = x + 1 } else { x = x ^ # }", 500},
	{"loops", "for k in 0..data[#] { x += k*#; if x == i { break } }", 550},
	{"barriers and returns", "tile[i&63] = x\nbarrier\nx += tile[x&63]\nif x == # { return }\nbarrier", 400},
	{"calls and 64 bits", "x = mix(u64(x, #), u64(i))", 1000},
}

func (s shape) source(parts int) []byte {
	var text strings.Builder
	text.WriteString("readonly data []u32\nreadwrite out []u32\nworkgroup tile [64]u32\n" +
		"func mix(a, b u64) u32 { return (a*b + a).y }\n" +
		"kernel workgroup_size(64) {\ni := invocation_id.x\nx := data[i]\nx0 := i\n")
	for n := 1; n <= parts; n++ {
		text.WriteString(strings.NewReplacer("#", strconv.Itoa(n), "@", strconv.Itoa(n-1)).Replace(s.part) + "\n")
	}
	if strings.Contains(s.part, "@") {
		text.WriteString("x += x" + strconv.Itoa(parts) + "\n")
	}
	text.WriteString("out[i] = x\n}\n")
	return []byte(text.String())
}

// growth holds the figures of a shape's smaller and larger program.
type growth struct {
	Shape    string     `json:"shape"`
	Repeated [2]float64 `json:"us"`
	Cold     [2]float64 `json:"cold_us"`
	Bytes    [2]uint64  `json:"allocated_bytes"`
}

func measureGrowth(batch time.Duration) (all []growth, err error) {
	for _, s := range shapes {
		g := growth{Shape: s.name}
		jobs := [2]func() error{toSPIRV(s.name, s.source(s.parts)), toSPIRV(s.name, s.source(10*s.parts))}
		var times [2][]float64
		for range rounds {
			for i, job := range jobs {
				var spent time.Duration
				if spent, g.Bytes[i], err = measureCold(job); err != nil {
					return nil, err
				}
				times[i] = append(times[i], microseconds(spent))
			}
		}
		// A batch of the larger program must be long enough to hold its share of collections.
		repeated, err := measure(4*batch, jobs[:]...)
		if err != nil {
			return nil, err
		}
		g.Repeated, g.Cold = [2]float64(repeated), [2]float64{median(times[0]), median(times[1])}
		all = append(all, g)
	}
	return all, nil
}

// measureCold runs a job with no memory left over from earlier ones, as a new process would. The
// bytes are all that it asks for, which bounds what it holds at once.
func measureCold(job func() error) (spent time.Duration, bytes uint64, err error) {
	// It takes two collections to empty a pool, and this is the first.
	runtime.GC()
	debug.FreeOSMemory()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := clock.Processor()
	err = job()
	spent = clock.Processor() - start
	runtime.ReadMemStats(&after)
	return spent, after.TotalAlloc - before.TotalAlloc, err
}
