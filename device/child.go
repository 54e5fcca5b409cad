package device

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/isobyte/isobyte/device/internal/build"
	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/host/toolchain"
)

// A child is this program, started again with both of these. The variable keeps someone who can
// choose only a program's arguments from making it run their commands.
const (
	childArgument = "--isobyte-qualify-driver"
	childVariable = "ISOBYTE_QUALIFYING"
	// replyMark tells replies from whatever a driver prints.
	replyMark = "isobyte reply 1: "
)

// patienceSeconds is how long a child may take over one request.
var patienceSeconds = 60

// A program that uses this package needs no line of its own to serve as a child.
func init() {
	if len(os.Args) == 2 && os.Args[1] == childArgument && os.Getenv(childVariable) != "" && isOrdinary() {
		serve()
		os.Exit(0)
	}
}

// isOrdinary reports whether this is a Go program, not a library in another, with its user's rights.
func isOrdinary() bool {
	info, known := debug.ReadBuildInfo()
	isLibrary := known && slices.ContainsFunc(info.Settings, func(s debug.BuildSetting) bool {
		return s.Key == "-buildmode" && s.Value != "exe" && s.Value != "pie"
	})
	return known && !isLibrary && os.Getuid() == os.Geteuid() && os.Getgid() == os.Getegid()
}

func serve() {
	var d desk
	requests := json.NewDecoder(os.Stdin)
	for answer := (reply{}); ; {
		text, _ := json.Marshal(answer)
		fmt.Printf("\n%s%s\n", replyMark, text)
		var r request
		if requests.Decode(&r) != nil {
			break
		}
		answer = d.ask(context.Background(), r)
	}
	if d.device != nil {
		d.device.Close()
	}
}

// child is an examinee in a process of its own.
type child struct {
	requests io.WriteCloser
	replies  chan reply
	log      driver.Log
	kill     context.CancelFunc
	exited   chan struct{}
	// status is set before exited closes.
	status error
}

func startChild(ctx context.Context) (*child, error) {
	self, err := os.Executable()
	if err != nil || !isOrdinary() || os.Getenv(childVariable) != "" {
		return nil, errors.New("this program cannot be started again")
	}
	life, kill := context.WithCancel(ctx)
	c := &child{replies: make(chan reply, 1), kill: kill, exited: make(chan struct{})}
	cmd := exec.CommandContext(life, self, childArgument)
	cmd.Env = append(toolchain.Environ(), childVariable+"=1")
	output, written := io.Pipe()
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = written, &c.log, time.Second
	build.KillAsGroup(cmd)
	if c.requests, err = cmd.StdinPipe(); err != nil {
		kill()
		return nil, err
	}
	go c.listen(life, output)
	go func() {
		c.status = build.Run(cmd)
		_ = written.Close()
		close(c.exited)
	}()
	if greeting := c.await(ctx); greeting.Outcome != answered {
		c.stop()
		return nil, errors.New(greeting.Detail)
	}
	return c, nil
}

func (c *child) listen(life context.Context, output io.Reader) {
	defer close(c.replies)
	lines := bufio.NewReader(output)
	for {
		line, err := lines.ReadString('\n')
		if err != nil {
			return
		}
		var answer reply
		if text, marked := strings.CutPrefix(line, replyMark); marked && json.Unmarshal([]byte(text), &answer) == nil {
			select {
			case c.replies <- answer:
			case <-life.Done():
			}
		}
	}
}

func (c *child) ask(ctx context.Context, r request) reply {
	c.log.Take()
	// A child that cannot take the request has ended, which await sees.
	go func() { _ = json.NewEncoder(c.requests).Encode(r) }()
	return c.await(ctx)
}

func (c *child) await(ctx context.Context) reply {
	// Ticks, unlike a deadline, do not count a time in which this process was suspended.
	ticks := time.NewTicker(time.Second)
	defer ticks.Stop()
	for waited := 0; waited < patienceSeconds; waited++ {
		select {
		case answer, open := <-c.replies:
			if !open {
				return c.ending()
			}
			return answer
		case <-ctx.Done():
			return reply{Outcome: disturbed}
		case <-ticks.C:
		}
	}
	c.kill()
	return reply{Outcome: hung, Detail: fmt.Sprintf("it gave no answer in %d s", patienceSeconds)}
}

// ending describes a child that ended with no reply.
func (c *child) ending() reply {
	<-c.exited
	if exit, ok := errors.AsType[*exec.ExitError](c.status); ok {
		status, _ := exit.Sys().(syscall.WaitStatus)
		if slices.Contains([]syscall.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP}, status.Signal()) {
			return reply{Outcome: disturbed, Detail: "its process was ended from outside: " + exit.Error()}
		}
	}
	said, _, _ := strings.Cut(strings.TrimSpace(c.log.Take()), "\n")
	if said == "" && c.status != nil {
		said = c.status.Error()
	}
	return reply{Outcome: crashed, Detail: strings.TrimSuffix("it crashed: "+brief(said), ": ")}
}

// stop gives the child a moment to remove its temporary files.
func (c *child) stop() {
	_ = c.requests.Close()
	select {
	case <-c.exited:
	case <-time.After(time.Second):
	}
	c.kill()
	<-c.exited
}
