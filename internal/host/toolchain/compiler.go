package toolchain

import (
	"os"
	"strings"
)

// compilers maps the words that mean "the system's compiler" to the variable that
// overrides each, and to the programs to try without it.
var compilers = map[string]struct {
	variable string
	programs []string
}{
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
	if chosen := strings.Fields(os.Getenv(compiler.variable)); len(chosen) > 0 {
		path, err := Program(chosen[0])
		if err != nil {
			return nil, &MissingError{Program: chosen[0], Fix: "install it, or unset " + compiler.variable + ", which names it"}
		}
		return append([]string{path}, chosen[1:]...), nil
	}
	for _, name := range compiler.programs {
		if path, err := Program(name); err == nil {
			return []string{path}, nil
		}
	}
	return nil, &MissingError{Program: word, Fix: "install gcc or clang, or name a compiler in " + compiler.variable}
}
