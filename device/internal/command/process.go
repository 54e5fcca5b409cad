package command

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/isobyte/isobyte/device/internal/build"
	"github.com/isobyte/isobyte/device/internal/driver"
)

// exitGrace is how long a runner whose output has ended gets to finish its log and exit.
const exitGrace = 5 * time.Second

// process is a running outside runner.
type process struct {
	name     string
	dir      *build.Folder
	pipes    [2]*os.File
	requests *bufio.Writer
	replies  *bufio.Reader
	log      driver.Log
	// shares is true for a runner that maps buffers.
	shares bool

	kill   context.CancelFunc
	exited chan struct{}
	// status is set before exited closes.
	status error
}

// greeting is the part of a runner's first message.
type greeting struct {
	Protocol int           `json:"protocol"`
	Driver   string        `json:"driver"`
	GPU      bool          `json:"gpu"`
	Limits   driver.Limits `json:"limits"`
}

// start runs words in dir, and reads the runner's greeting into hello.
func start(ctx context.Context, dir *build.Folder, words, environ []string, hello *greeting) (*process, error) {
	stdin, requests, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	replies, stdout, err := os.Pipe()
	if err != nil {
		closeAll(stdin, requests)
		return nil, err
	}
	life, kill := context.WithCancel(context.Background())
	p := &process{
		name: "runner " + filepath.Base(words[0]), dir: dir, pipes: [2]*os.File{requests, replies},
		requests: bufio.NewWriter(requests), replies: bufio.NewReader(replies), kill: kill, exited: make(chan struct{}),
	}
	go func() {
		defer close(p.exited)
		defer closeAll(stdin, stdout) // With the runner gone, this ends any read or write of the pipes.
		for attempt := range 100 {
			cmd := dir.Command(life, words)
			cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.Env = stdin, stdout, &p.log, append(cmd.Env, environ...)
			// A program just written cannot start while a fork elsewhere in this process holds it open.
			if p.status = build.Run(cmd); !errors.Is(p.status, syscall.ETXTBSY) {
				break
			}
			time.Sleep(time.Duration(attempt) * time.Millisecond)
		}
	}()
	if err := p.converse(ctx, func() error { return p.greet(hello) }); err != nil {
		p.stop()
		return nil, err
	}
	return p, nil
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}

func (p *process) greet(hello *greeting) error {
	h, err := p.await(verbReady)
	if err != nil {
		return err
	}
	text, err := h.readText(p.replies)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, hello); err != nil {
		return fmt.Errorf("its greeting is not the JSON of the protocol: %w", err)
	}
	if hello.Protocol != copyingProtocol && hello.Protocol != sharingProtocol {
		return fmt.Errorf("it speaks version %d of the protocol, not %d or %d", hello.Protocol, copyingProtocol, sharingProtocol)
	}
	p.shares = hello.Protocol == sharingProtocol
	return nil
}

// request sends a message, and reads the parts of the reply into reply.
func (p *process) request(ctx context.Context, verb string, parts, reply [][]byte) error {
	return p.converse(ctx, func() error {
		// A runner that quit early may still have left its reason, so the reply is read first.
		sendErr := send(p.requests, verb, parts...)
		h, err := p.await(verbOK)
		if err != nil {
			return err
		}
		return errors.Join(h.readInto(p.replies, reply), sendErr)
	})
}

// reported is an error that the runner itself sent, and so is no reason to stop it.
type reported struct{ error }

// await reads the header of a message that should have the given verb.
func (p *process) await(verb string) (header, error) {
	h, err := readHeader(p.replies)
	if err != nil || h.verb == verb {
		return h, err
	}
	if h.verb != verbError && h.verb != verbUnavailable {
		return h, fmt.Errorf("it wrote %.80q in place of %q", h.verb, verb)
	}
	text, err := h.readText(p.replies)
	if err != nil {
		return h, err
	}
	if h.verb == verbError {
		return h, reported{&driver.Error{Operation: p.name, Log: string(text) + "\n" + p.log.Take()}}
	}
	var missing struct {
		Problem, Fix string
		GPU          bool
	}
	if err := json.Unmarshal(text, &missing); err != nil {
		return h, fmt.Errorf("its %q is not the JSON of the protocol: %w", h.verb, err)
	}
	unavailable := &driver.UnavailableError{Cause: driver.MissingTool, Problem: missing.Problem, Fix: missing.Fix}
	if missing.GPU {
		unavailable.Cause = driver.MissingGPU
	}
	return h, reported{unavailable}
}

// converse runs an exchange. The runner is killed if ctx ends or the protocol breaks.
func (p *process) converse(ctx context.Context, exchange func() error) error {
	spare := context.AfterFunc(ctx, p.stop)
	err := exchange()
	if !spare() {
		p.stop()
		return context.Cause(ctx)
	}
	if own, ok := errors.AsType[reported](err); ok {
		return own.error
	}
	if err == nil {
		p.log.Take()
		return nil
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("it ended before its reply was whole")
		select {
		case <-p.exited:
			err = errors.Join(err, p.status)
		case <-time.After(exitGrace):
		}
	}
	p.stop()
	return p.dir.Failure(p.name, p.log.Take(), err)
}

// stop kills the runner and waits for it. It may be called more than once.
func (p *process) stop() {
	p.kill()
	<-p.exited
	closeAll(p.pipes[:]...)
}

func (p *process) alive() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}
