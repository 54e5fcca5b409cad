// Command isobyte checks, lowers, runs and compares integer compute kernels.
//
// This package holds flags and printing only, one file for each command. A command returns
// its error, and exit.go alone turns errors into messages and exit statuses.
package main

import (
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte/ir"
)

func main() { os.Exit(execute(os.Args[1:])) }

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "isobyte",
		Short: "Write an integer compute kernel once, get the same bytes from every GPU API and CPU",
		Long: `Write an integer compute kernel once, get the same bytes from every GPU API and CPU.

Exit status: 0 fine; 1 invalid program or input, or a mismatch; 2 wrong usage;
3 the target cannot run on this machine.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.PersistentFlags().Duration("timeout", 0, "give up after this `time`, such as 2s or 5m")
	root.AddCommand(
		newCheckCommand(),
		newLowerCommand(),
		newRunCommand(),
		newCompareCommand(),
		newTestCommand(),
		newFmtCommand(),
		newConformCommand(),
		newFuzzCommand(),
		newAuditCommand(),
		newProveCommand(),
		newTargetsCommand(),
		newTargetCommand(),
		newBindCommand(),
		newExamplesCommand(),
		newPlaygroundCommand(),
		newLSPCommand(),
	)
	return root
}

func version() string {
	build := "unknown"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		build = info.Main.Version
	}
	return fmt.Sprintf("%s, spec %s", build, ir.Latest)
}

func execute(args []string) exitStatus {
	ctx, stop := interruptible()
	defer stop()
	root := newRootCommand()
	root.SetArgs(allowGoTestFlags(root, args))
	started := false
	eachCommand(root, func(command *cobra.Command) { wrap(command, &started) })
	command, err := root.ExecuteContextC(ctx)
	if err != nil && !started {
		err = usageError{err}
	}
	return finish(command, err)
}

// wrap adds --timeout to a command, and sets *started when a command's own code begins.
// Every earlier error is cobra's, about flags or arguments.
func wrap(command *cobra.Command, started *bool) {
	if run := command.RunE; run != nil {
		command.RunE = func(command *cobra.Command, args []string) error {
			*started = true
			return withTimeout(command, func() error { return run(command, args) })
		}
	}
}

func eachCommand(command *cobra.Command, visit func(*cobra.Command)) {
	visit(command)
	for _, child := range command.Commands() {
		eachCommand(child, visit)
	}
}
