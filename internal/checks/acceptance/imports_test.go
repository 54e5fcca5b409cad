package acceptance

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/isobyte/isobyte"
)

const (
	module = "github.com/isobyte/isobyte"
	root   = "../../.."
	// lowering matches all that runs between a program and its code.
	lowering = `lower|internal/(lir|compiler)`
)

var loadTree = sync.OnceValues(func() ([]*packages.Package, error) {
	return packages.Load(&packages.Config{Dir: root, Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps}, "./...")
})

// matches reports whether a package is, or lies under, one of a pattern's folders. The root is "".
func matches(pattern string, p *packages.Package) bool {
	path := strings.TrimPrefix(strings.TrimPrefix(p.PkgPath, module), "/")
	return regexp.MustCompile(`^(` + pattern + `)(/|$)`).MatchString(path)
}

func packagesIn(t *testing.T, pattern string) []*packages.Package {
	t.Helper()
	all, err := loadTree()
	found := slices.DeleteFunc(slices.Clone(all), func(p *packages.Package) bool { return !matches(pattern, p) })
	if err != nil || len(found) == 0 {
		t.Fatalf("no package matches %s: %v", pattern, err)
	}
	return found
}

func loweredTargets() []string { return isobyte.Targets()[1:] }

func TestImportRules(t *testing.T) {
	lowerers := "generated/(targets|" + strings.Join(loweredTargets(), "|") + ")"
	for _, rule := range []struct {
		from, to, why string
		// direct rules do not follow imports through other packages.
		direct bool
	}{
		{from: "gen$", to: "generated|internal/generated|ir", why: "gen must build when generated/ is gone"},
		{from: "ir", to: lowering + "|reference|device|conformance|" + lowerers, why: "data flows from ir, not to it"},
		{from: "reference", to: lowering + "|device|conformance|internal/generated/(expansions|rewrites)|" + lowerers, why: "a fault in a pass must not hide in the reference too"},
		{from: lowering, to: "reference|device|conformance|" + lowerers, why: "the passes know no target and no runner"},
		{from: "device", to: "reference|conformance|" + lowerers, why: "runners use the manifest alone"},
		{from: lowering + "|" + lowerers, to: "go.yaml.in|text/template|internal/tables", why: "rows are compiled when generating"},
		{from: lowering + "|" + lowerers, to: "reflect", why: "rows are compiled when generating", direct: true},
		{from: lowerers, to: "internal", why: "the same code must build in another module", direct: true},
		{from: "", to: "conformance|internal/(tables|editor)|github.com/(spf13|dave)", why: "a program that runs kernels links no tools"},
		{from: ".*", to: "C|runtime/cgo", why: "there is no cgo", direct: true},
	} {
		for _, p := range packagesIn(t, rule.from) {
			packages.Visit([]*packages.Package{p}, func(reached *packages.Package) bool {
				if reached != p && matches(rule.to, reached) {
					t.Errorf("%s imports %s, but %s", p.PkgPath, reached.PkgPath, rule.why)
				}
				return reached == p || !rule.direct && strings.HasPrefix(reached.PkgPath, module)
			}, nil)
		}
	}
}

// groups are the folders of internal/, the lowest first.
var groups = []string{"base", "host", "tables", "catalog", "lir", "generated", "language", "editor", "compiler", "launch", "evidence", "testkit", "checks"}

func TestGroupsImportInOneDirection(t *testing.T) {
	rank := func(p *packages.Package) int {
		return slices.IndexFunc(groups, func(group string) bool { return matches("internal/"+group, p) })
	}
	for _, p := range packagesIn(t, "internal") {
		if rank(p) < 0 {
			t.Errorf("%s is in none of the groups %v", p.PkgPath, groups)
		}
		for _, imported := range p.Imports {
			if rank(imported) > rank(p) {
				t.Errorf("%s imports %s, of a higher group", p.PkgPath, imported.PkgPath)
			}
		}
	}
}

// mentions gives the places where code names a target. Comments may, to say why a pass exists.
func mentions(file *ast.File) (found []ast.Node) {
	long := slices.DeleteFunc(loweredTargets(), func(name string) bool { return len(name) < 3 })
	anywhere := regexp.MustCompile(`(?i)(\b|_)(` + strings.Join(long, "|") + `)`)
	// Shorter names are common words, so they count only when a name is compared with one.
	compares := func(name, value ast.Expr) bool {
		field, isField := name.(*ast.SelectorExpr)
		literal, isLiteral := value.(*ast.BasicLit)
		return isField && isLiteral && (field.Sel.Name == "Name" || field.Sel.Name == "Target") && slices.Contains(loweredTargets(), strings.Trim(literal.Value, `"`))
	}
	capital := regexp.MustCompile(`([a-z])([A-Z])`)
	for node := range ast.Preorder(file) {
		named := false
		switch node := node.(type) {
		case *ast.Ident:
			named = anywhere.MatchString(capital.ReplaceAllString(node.Name, "$1 $2"))
		case *ast.BasicLit:
			named = anywhere.MatchString(node.Value)
		case *ast.BinaryExpr:
			named = compares(node.X, node.Y)
		}
		if named {
			found = append(found, node)
		}
	}
	return found
}

func TestTheEngineNamesNoTarget(t *testing.T) {
	files := token.NewFileSet()
	planted, err := parser.ParseFile(files, "", `package p; var isWGSL, x = "ptx", t.Name == "c"`, 0)
	if err != nil || len(mentions(planted)) != 3 {
		t.Fatalf("planted names were missed: %v", err)
	}
	for _, p := range packagesIn(t, "gen|"+lowering) {
		for _, name := range p.GoFiles {
			// Two runners have the names of the languages that they take.
			if filepath.Base(name) == "execution.go" {
				continue
			}
			file, err := parser.ParseFile(files, name, nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			for _, node := range mentions(file) {
				t.Errorf("%s names a target", files.Position(node.Pos()))
			}
		}
	}
}
