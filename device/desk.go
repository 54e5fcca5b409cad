package device

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"strings"

	"github.com/isobyte/isobyte/device/internal/build"
	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/lower"
)

// request is one step of an exam. One field is set.
type request struct {
	Open    *opening `json:",omitempty"`
	Compile *Trial   `json:",omitempty"`
	Run     *Case    `json:",omitempty"`
}

type opening struct {
	Execution lower.Execution
	Setup     lower.Setup
	Place     driver.Place
}

// outcome is what became of a request.
type outcome string

const (
	answered outcome = ""
	// wrong is for bytes that a Judge finds fault with.
	wrong outcome = "wrong"
	// failed is for an error of the driver, and lacked for a limit of the device.
	failed  outcome = "failed"
	lacked  outcome = "lacked"
	crashed outcome = "crashed"
	hung    outcome = "hung"
	// disturbed is for what says nothing of the driver: a kill, a full disk, too little memory.
	disturbed outcome = "disturbed"
)

type reply struct {
	Outcome outcome
	// Detail says what went wrong.
	Detail string
	// Driver answers Open, and Buffers answers Run.
	Driver  string
	Buffers [][]byte
}

// desk answers requests in this process.
type desk struct {
	device *Device
	kernel *Kernel
}

func (d *desk) ask(ctx context.Context, r request) (answer reply) {
	var err error
	switch {
	case r.Open != nil:
		d.device, err = openAt(ctx, r.Open.Execution, r.Open.Setup, r.Open.Place, Options{Guard: true})
		if err == nil {
			answer.Driver = d.device.version(r.Open.Setup)
		}
	case r.Compile != nil:
		d.stop()
		builder := d.device.builder
		if r.Compile.SkipBuild {
			builder = &build.Builder{}
		}
		d.kernel, err = d.device.compile(ctx, r.Compile.Code, r.Compile.Manifest, builder)
	case r.Run != nil:
		for _, buffer := range r.Run.Buffers {
			answer.Buffers = append(answer.Buffers, bytes.Clone(buffer))
		}
		_, err = d.kernel.Run(ctx, r.Run.Groups, answer.Buffers)
	}
	if err != nil {
		return reply{Outcome: outcomeOf(err, r), Detail: brief(err.Error())}
	}
	return answer
}

func (d *desk) stop() {
	if d.kernel != nil {
		d.kernel.Close()
	}
}

func outcomeOf(err error, r request) outcome {
	failure, fromDriver := errors.AsType[*DriverError](err)
	switch {
	case r.Open != nil:
		return failed
	case errors.As(err, new(*fs.PathError)), fromDriver && (failure.OutOfMemory() || blamesMachine(failure.Log)):
		return disturbed
	case errors.As(err, new(*LimitError)):
		return lacked
	}
	return failed
}

func blamesMachine(log string) bool {
	log = strings.ToLower(log)
	return strings.Contains(log, "no space left") || strings.Contains(log, "killed") || strings.Contains(log, "temporarily unavailable")
}

// brief makes one short line of a log.
func brief(log string) string {
	const most = 300
	line := strings.Join(strings.Fields(log), " ")
	if len(line) > most {
		return strings.ToValidUTF8(line[:most], "") + "..."
	}
	return line
}
