package smt

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"strconv"
	"strings"

	"github.com/isobyte/isobyte/internal/evidence/prove/term"
	"github.com/isobyte/isobyte/internal/host/toolchain"
)

// backstop ends, after these milliseconds, a query in a part of z3 that does not count its steps.
const backstop = 300_000

// Solver is one z3 process. It is not safe for concurrent use.
type Solver struct {
	// Version is z3's.
	Version string
	// Effort is the most steps that z3 may spend on a query. Unlike time, load does not change it.
	Effort uint32
	// Patient gives z3 even the claims about floats that it is known not to finish soon.
	Patient bool

	process *exec.Cmd
	input   io.WriteCloser
	output  *bufio.Scanner
}

// Start runs z3 until Close, or until ctx ends. Without z3 it gives a *toolchain.MissingError.
func Start(ctx context.Context, effort uint32) (*Solver, error) {
	path, err := toolchain.Program("z3")
	if err != nil {
		return nil, err
	}
	s := &Solver{Effort: effort, process: exec.CommandContext(ctx, path, "-in", "-smt2")}
	if s.input, err = s.process.StdinPipe(); err != nil {
		return nil, err
	}
	output, err := s.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	s.output = bufio.NewScanner(output)
	if err := s.process.Start(); err != nil {
		return nil, fmt.Errorf("cannot start %s: %w. Fix: %s", path, err, toolchain.InstallFix)
	}
	reply, err := s.send("(get-info :version)")
	if err != nil {
		s.Close()
		return nil, err
	}
	s.Version = "z3 " + regexp.MustCompile(`\d[\d.]*`).FindString(reply)
	return s, nil
}

// Close ends the process.
func (s *Solver) Close() {
	_ = s.input.Close()
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
}

const endOfReply = "end-of-reply"

func (s *Solver) send(script string) (string, error) {
	// A write that fails shows below, as a reply that never ends.
	go func() { _, _ = io.WriteString(s.input, script+"\n(echo \""+endOfReply+"\")\n") }()
	var reply []string
	for s.output.Scan() {
		if strings.Trim(s.output.Text(), "\"\r") == endOfReply {
			return strings.TrimSpace(strings.Join(reply, "\n")), nil
		}
		reply = append(reply, s.output.Text())
	}
	return "", errors.New("z3 ended before it answered. Fix: check that `z3 --version` runs, and that the machine has memory to spare")
}

type answer string

const (
	sat     answer = "sat"
	unsat   answer = "unsat"
	unknown answer = "unknown"
)

// query asks for values that make a claim false.
type query struct {
	logic, script string
	variables     []term.Term
}

// ranOut matches the errors by which some versions of z3 say that a limit was reached.
var ranOut = regexp.MustCompile(`resource limit|canceled|timeout`)

// check gives values too when the answer is sat. The reset keeps each answer independent of the queries before it.
func (s *Solver) check(q query, effort uint32) (answer, term.Values, error) {
	reply, err := s.send(fmt.Sprintf("(reset)\n(set-option :timeout %d)\n(set-option :rlimit %d)\n(set-logic %s)\n%s(check-sat)", backstop, effort, q.logic, q.script))
	switch result := answer(reply); {
	case err != nil:
		return unknown, nil, err
	case result == sat:
		values, err := s.values(q.variables)
		return sat, values, err
	case result == unsat, result == unknown:
		return result, nil, nil
	case ranOut.MatchString(reply):
		return unknown, nil, nil
	}
	return unknown, nil, fmt.Errorf("z3 answered %q. Fix: use z3 4.8.12 or later", reply)
}

// symbol keeps a variable apart from the words of SMT-LIB.
func symbol(variable term.Term) string { return "v_" + variable.Name() }

var valueReply = regexp.MustCompile(`\(v_(\w+)\s+([#\w]+)\)`)

func (s *Solver) values(variables []term.Term) (term.Values, error) {
	var script strings.Builder
	for _, variable := range variables {
		fmt.Fprintf(&script, "(get-value (%s))\n", symbol(variable))
	}
	reply, err := s.send(script.String())
	values, spelling := term.Values{}, strings.NewReplacer("#", "0", "true", "1", "false", "0")
	for _, pair := range valueReply.FindAllStringSubmatch(reply, -1) {
		// The caller tries the values on the claim, so one that is misread does no harm.
		values[pair[1]], _ = strconv.ParseUint(spelling.Replace(pair[2]), 0, 64)
	}
	return values, err
}
