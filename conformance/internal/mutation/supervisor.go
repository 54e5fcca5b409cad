package mutation

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

// supervisor hands mutants to a worker process, and starts another when that one is spent.
type supervisor struct {
	*trials
	// sound holds the trials that pass with no mutant.
	sound map[string]bool

	process *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Scanner
	log     bytes.Buffer
}

func (s *supervisor) start(ctx context.Context) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	process := exec.CommandContext(ctx, self, "-worker", s.Name)
	s.log.Reset()
	process.Stderr, process.WaitDelay = &s.log, time.Second
	if s.in, err = process.StdinPipe(); err != nil {
		return err
	}
	out, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	s.process, s.out = process, bufio.NewScanner(out)
	return nil
}

// stop lets the worker free its devices and folders, and ends it if a driver will not let it.
func (s *supervisor) stop() {
	if process := s.process; process != nil {
		_ = s.in.Close()
		timer := time.AfterFunc(2*time.Second, func() { _ = process.Process.Kill() })
		_ = process.Wait() // A mutant may end its worker in any way.
		timer.Stop()
		s.process = nil
	}
}

func (s *supervisor) close() {
	s.stop()
	s.trials.close()
}

func (s *supervisor) judge(ctx context.Context, number int) (message, error) {
	if s.process == nil {
		if err := s.start(ctx); err != nil {
			return message{}, err
		}
	}
	if _, err := fmt.Fprintln(s.in, number); err != nil {
		return message{}, err
	}
	fate, last := s.listen()
	if fate.Spent {
		s.stop()
	}
	switch {
	case ctx.Err() != nil:
		return message{}, context.Cause(ctx)
	case last == nil && fate.Spent && !fate.Static:
		return message{}, fmt.Errorf("the worker ended before any trial:\n%s", &s.log)
	case fate.Fate == Survived || fate.Static:
		return fate, nil
	}
	return fate, s.confirm(ctx, *last)
}

// listen gives the fate of the worker's mutant, and the last trial that it started.
func (s *supervisor) listen() (fate message, last *trial) {
	process := s.process.Process
	silence := time.AfterFunc(patience, func() { _ = process.Kill() })
	defer silence.Stop()
	for s.out.Scan() {
		silence.Reset(patience)
		var m message
		// A driver may print lines of its own.
		if json.Unmarshal(s.out.Bytes(), &m) != nil {
			continue
		}
		if m.Trial == nil {
			return m, last
		}
		last = m.Trial
	}
	return message{Fate: Killed, Detail: "it crashed or halted the process", Spent: true}, last
}

// confirm checks that a trial passes with no mutant. Otherwise its kill would prove nothing.
func (s *supervisor) confirm(ctx context.Context, tr trial) error {
	key := fmt.Sprint(tr)
	if s.sound[key] {
		return nil
	}
	unmutated, err := s.run(ctx, tr)
	if err != nil {
		return err
	}
	if s.sound[key] = unmutated.Fate == Survived; !s.sound[key] {
		return fmt.Errorf("the target fails with no mutant: %s. Fix: make `isobyte conform` pass first", unmutated.Detail)
	}
	return nil
}
