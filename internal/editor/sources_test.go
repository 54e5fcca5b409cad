package editor

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/internal/testkit/skip"
)

func glob(t testing.TB, pattern string) []string {
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	return paths
}

// sources gives the examples and the library.
func sources(t testing.TB) (all []*Document) {
	for _, path := range slices.Concat(glob(t, "../../examples/*.iso"), glob(t, "../language/library/*.iso")) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, NewDocument(path, string(data)))
	}
	return all
}

func TestAnOutlineOfGoodTextIsItsTree(t *testing.T) {
	for _, d := range sources(t) {
		if tree, err := syntax.Parse(d.path, d.text, &syntax.Budget{}); err != nil || !reflect.DeepEqual(tree, d.outline().File) {
			t.Errorf("%s differs: %v", d.path, err)
		}
	}
}

func TestEveryNameInTheSourcesIsKnown(t *testing.T) {
	stride, untyped := 7, regexp.MustCompile(`^var \S+$`)
	if skip.Thorough() {
		stride = 1
	}
	for _, d := range sources(t) {
		// A type that comes from a `func` parameter is not known before a call.
		takesFuncs := regexp.MustCompile(`\w func[,)]`).MatchString(d.text)
		for i, name := range d.outline().Tokens {
			if i%stride != 0 || !isNameOrKeyword(name) || name.Text == "_" {
				continue
			}
			got, _, found := d.Hover(Workspace{ReadFile: os.ReadFile}, d.span(name.Pos, "").Start)
			if !found || !strings.Contains(got.Signature, name.Text) || untyped.MatchString(got.Signature) && !takesFuncs {
				t.Errorf("%s:%d:%d: %s is %q", d.path, name.Line, name.Col, name.Text, got.Signature)
			}
		}
	}
}

func TestEveryWordIsDescribed(t *testing.T) {
	for _, s := range builtIns() {
		if s.signature == "" || s.meaning == "" {
			t.Errorf("%s has no description. Fix: add one to sugar.go", s.name)
		}
	}
}

func TestTheVocabularyHasEachWordOfTheParser(t *testing.T) {
	v := Words()
	// The parser knows `fallthrough` only to refuse it.
	known, seen := slices.Concat(v.Reserved, v.Declarations, v.Statements, v.Inner, []string{"fallthrough"}), 0
	for _, path := range glob(t, "../language/syntax/*.go") {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if word := wordTested(node); word != "" {
				if seen++; !slices.Contains(known, word) {
					t.Errorf("%s tests for %q. Fix: add it to words.go", path, word)
				}
			}
		}
	}
	if seen < len(v.Statements) {
		t.Errorf("only %d words were found in the parser", seen)
	}
}

// wordTested gives the word in a call such as p.accept("step"), or nothing.
func wordTested(node ast.Node) string {
	call, isCall := node.(*ast.CallExpr)
	if !isCall || len(call.Args) != 1 {
		return ""
	}
	method, isMethod := call.Fun.(*ast.SelectorExpr)
	literal, isLiteral := call.Args[0].(*ast.BasicLit)
	if !isMethod || !isLiteral || !slices.Contains([]string{"is", "accept", "expect", "atWord"}, method.Sel.Name) {
		return ""
	}
	return strings.TrimFunc(literal.Value, func(r rune) bool { return r < 'a' || r > 'z' })
}

// FuzzHalfTyped takes part of a text out, as if it were yet to be typed, and asks every question there.
func FuzzHalfTyped(f *testing.F) {
	all, cuts := sources(f), 8
	if skip.Thorough() {
		cuts = 300
	}
	for _, d := range all {
		for i := range cuts {
			f.Add(d.text, uint(len(d.text)*(i+1)/(cuts+1)), uint(1<<(i%12)))
		}
	}
	f.Fuzz(func(t *testing.T, text string, start, length uint) {
		start = min(start, uint(len(text)))
		before := text[:start]
		d, at := marked(strings.ReplaceAll(before, "‸", "") + "‸" + text[start:][min(length, uint(len(text))-start):])
		if _, name, found := d.Hover(workspace, at); found && (name.Start.Line > at.Line || name.Start.Line == at.Line && name.Start.Column > at.Column) {
			t.Errorf("the name at %v is at %v", at, name)
		}
		d.Definition(workspace, at)
		if got := d.Complete(workspace, at); got.Suggestions != nil && got.Replaces.End.Line != at.Line && len(d.lines()) > at.Line {
			t.Errorf("a suggestion at %v replaces %v", at, got.Replaces)
		}
	})
}
