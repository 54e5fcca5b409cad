package bind

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// edit replaces a stretch of Go source.
type edit struct {
	from, to token.Pos
	text     string
}

func declaredNames(file *ast.File) (names []string) {
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok {
			names = append(names, function.Name.Name)
			continue
		}
		for _, spec := range declaration.(*ast.GenDecl).Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name.Name)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					names = append(names, name.Name)
				}
			}
		}
	}
	return names
}

// renamings changes each identifier that stands after no dot, and each word that opens a comment. A
// local that hides a renamed name is renamed too, and so still does.
func renamings(file *ast.File, renamed map[string]string) (edits []edit) {
	rename := func(at token.Pos, name string) {
		if text, ok := renamed[name]; ok {
			edits = append(edits, edit{at, at + token.Pos(len(name)), text})
		}
	}
	selected := map[*ast.Ident]bool{file.Name: true}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			selected[node.Sel] = true
		case *ast.Ident:
			if !selected[node] {
				rename(node.Pos(), node.Name)
			}
		}
	}
	const opening = "// "
	for _, group := range file.Comments {
		word, _, _ := strings.Cut(strings.TrimPrefix(group.List[0].Text, opening), " ")
		rename(group.Pos()+token.Pos(len(opening)), word)
	}
	return edits
}

// repeatedOperands makes x of x && x and of x || x, for which vet would fail the user's `go test`.
// Such an x holds only locals.
func repeatedOperands(file *ast.File) (edits []edit) {
	for node := range ast.Preorder(file) {
		both, ok := node.(*ast.BinaryExpr)
		if ok && (both.Op == token.LAND || both.Op == token.LOR) && types.ExprString(both.X) == types.ExprString(both.Y) {
			edits = append(edits, edit{from: both.X.End(), to: both.End()})
		}
	}
	return edits
}
