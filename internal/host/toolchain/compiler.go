package toolchain

import (
	"os"
	"runtime"
	"strings"
)

// compiler holds the variable that names one of the system's compilers, and the programs to try without it.
type compiler struct {
	variable string
	programs []string
}

// compilers holds the words that mean "the system's compiler".
var compilers = map[string]compiler{
	"cc":  {"CC", []string{"cc", "gcc", "clang"}},
	"c++": {"CXX", []string{"c++", "g++", "clang++"}},
}

// Resolve turns the first word of a command into a program's path and its leading
// arguments. The words cc and c++ honour $CC and $CXX. Its error is a *MissingError.
func Resolve(word string) ([]string, error) {
	compiler, ok := compilers[word]
	if !ok {
		path, err := Program(word)
		if err != nil {
			return nil, err
		}
		return []string{path}, nil
	}
	command, err := compiler.find(word)
	if err == nil && runtime.GOOS == "windows" {
		// What MinGW builds would otherwise import libwinpthread and libgcc, from a folder that no loader searches.
		command = append(command, "-static")
	}
	return command, err
}

func (c compiler) find(word string) ([]string, error) {
	if chosen := strings.Fields(os.Getenv(c.variable)); len(chosen) > 0 {
		path, err := Program(chosen[0])
		if err != nil {
			return nil, &MissingError{Program: chosen[0], Fix: "install it, or unset " + c.variable + ", which names it"}
		}
		return append([]string{path}, chosen[1:]...), nil
	}
	for _, name := range c.programs {
		if path, err := Program(name); err == nil {
			return []string{path}, nil
		}
	}
	return nil, &MissingError{Program: word, Fix: "install gcc or clang, or name a compiler in " + c.variable}
}
