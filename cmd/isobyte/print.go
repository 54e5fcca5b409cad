package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/host/files"
)

// printText writes to standard output, and fails when that is full or closed.
func printText(command *cobra.Command, text string) error {
	if _, err := io.WriteString(command.OutOrStdout(), text); err != nil {
		return fmt.Errorf("cannot write the result: %w", err)
	}
	return nil
}

// printJSON writes what --json asks for.
func printJSON[T any](command *cobra.Command, value T) error {
	return writeJSON(command.OutOrStdout(), value)
}

func writeJSON[T any](to io.Writer, value T) error {
	encoder := json.NewEncoder(to)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// progress draws a bar on standard error when that is a terminal. Call update as the work goes,
// and clear before printing anything else.
func progress(title string) (update func(done, total int), clear func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return func(int, int) {}, func() {}
	}
	bar := progressbar.NewOptions(1,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(title), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetRenderBlankState(true))
	update = func(done, total int) {
		if total != bar.GetMax() {
			bar.ChangeMax(max(total, 1))
		}
		_ = bar.Set(done)
	}
	return update, func() { _ = bar.Clear() }
}

// readSource gives a file to quote in an error. Only a regular file can be read a second time.
func readSource(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > limit.FileBytes {
		return nil
	}
	data, _ := os.ReadFile(path)
	return data
}

// createFiles writes new files and lists them.
func createFiles(command *cobra.Command, contents map[string][]byte) error {
	paths, err := files.Create(command.Context(), contents)
	if err != nil {
		return err
	}
	return printText(command, strings.Join(paths, "\n")+"\n")
}

// jsonFile is an output that holds a value as --json would print it.
func jsonFile[T any](path string, value T) files.Output {
	return files.Output{Path: path, Write: func(to io.Writer) error { return writeJSON(to, value) }}
}
