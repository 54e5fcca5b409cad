package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte/examples"
	"github.com/isobyte/isobyte/internal/host/toolchain"
	"github.com/isobyte/isobyte/internal/testkit/manual"
)

const repository = "../.."

// lengthy commands take minutes or need a module, and have tests of their own. Here their flags are checked.
var lengthy = []string{"conform", "fuzz", "playground", "prove", "target"}

var ownCommand = regexp.MustCompile(`^(go run \./cmd/|\./)?isobyte `)

// follow runs a page's isobyte commands in order, in a folder with the examples and a README.
func follow(t *testing.T, page string) {
	folder := t.TempDir()
	if err := os.CopyFS(filepath.Join(folder, "examples"), examples.Files); err != nil {
		t.Fatal(err)
	}
	readme := manual.Step{File: "README.md", Contents: strings.Repeat("isobyte", 999)}
	for _, step := range append([]manual.Step{readme}, manual.Steps(page)...) {
		if step.File != "" {
			if err := step.Save(folder); err != nil {
				t.Fatal(err)
			}
		}
		if !ownCommand.MatchString(step.Command) {
			continue
		}
		line := ownCommand.ReplaceAllString(step.Command, "isobyte ")
		// A strict audit fails on a stale certificate, which must not fail the tests.
		if args := strings.Fields(line)[1:]; slices.Contains(lengthy, args[0]) || args[0] == "audit" && slices.Contains(args, "--strict") {
			if err := parseOnly(args); err != nil {
				t.Errorf("line %d: %s: %v", step.Line, line, err)
			}
			continue
		}
		command := exec.CommandContext(t.Context(), "sh", "-c", line)
		command.Dir = folder
		output, err := command.CombinedOutput()
		switch status := statusOfProcess(err); {
		case status == exitUnavailable && (!toolchain.Required() || strings.Contains(string(output), "GPU")):
			t.Logf("line %d is skipped: %s", step.Line, output)
		case step.Fails && status != exitFailed, !step.Fails && status != exitFine:
			t.Errorf("line %d: %s: exit status %d\n%.2000s", step.Line, line, status, output)
		}
	}
}

func parseOnly(args []string) error {
	command, rest, err := newRootCommand().Find(args)
	if err != nil {
		return err
	}
	if err := command.ParseFlags(rest); err != nil {
		return err
	}
	return command.ValidateFlagGroups()
}

func TestCommandsOfTheManual(t *testing.T) {
	pages, err := filepath.Glob(filepath.Join(repository, "docs", "*.md"))
	if err != nil || len(pages) == 0 {
		t.Fatalf("no pages: %v", err)
	}
	top, _ := filepath.Glob(filepath.Join(repository, "*.md"))
	for _, path := range append(top, pages...) {
		// This page builds the tree, so internal/checks/acceptance follows it in a clone.
		if filepath.Base(path) == "backends.md" {
			continue
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			page, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			follow(t, string(page))
		})
	}
}

func TestEveryCommandHasExamplesThatWork(t *testing.T) {
	eachCommand(newRootCommand(), func(command *cobra.Command) {
		t.Run(command.Name(), func(t *testing.T) {
			if command.HasParent() && command.Example == "" {
				t.Error("there is no example")
			}
			follow(t, "```sh\n"+strings.NewReplacer("=FILE", "=README.md", "  isobyte", "isobyte").Replace(command.Example)+"\n```")
		})
	})
}
