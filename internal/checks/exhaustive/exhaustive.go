// Package exhaustive checks hand-written type switches over statements and expressions.
//
// Such a switch must list every variant, so that a new one shows each place that needs it, and
// must end in a default that rejects, so that a variant from a newer spec is never skipped. This
// package's test runs the check over the whole module.
package exhaustive

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

const variantPath = "github.com/isobyte/isobyte/generated/variant"

// Analyzer reports a switch that misses a variant or lacks the rejection.
var Analyzer = &analysis.Analyzer{
	Name: "exhaustive",
	Doc:  "check that a type switch over IR variants lists them all and rejects the rest",
	Run:  run,
}

func run(pass *analysis.Pass) (any, error) {
	for _, file := range pass.Files {
		if ast.IsGenerated(file) {
			continue
		}
		for node := range ast.Preorder(file) {
			if statement, ok := node.(*ast.TypeSwitchStmt); ok {
				checkSwitch(pass, statement)
			}
		}
	}
	return nil, nil
}

func checkSwitch(pass *analysis.Pass, statement *ast.TypeSwitchStmt) {
	var listed []types.Type
	var otherwise *ast.CaseClause
	for _, clause := range statement.Body.List {
		clause := clause.(*ast.CaseClause)
		if clause.List == nil {
			otherwise = clause
		}
		for _, e := range clause.List {
			listed = append(listed, pass.TypesInfo.TypeOf(e))
		}
	}
	subject := pass.TypesInfo.TypeOf(subjectOf(statement))
	variants := variantsOf(subject, listed)
	if len(variants) == 0 {
		return
	}
	var missing []string
	for _, variant := range variants {
		pointer := types.NewPointer(variant.Type())
		// A case that takes whatever the switch can get is a default in disguise.
		covers := func(t types.Type) bool { return types.AssignableTo(pointer, t) && !types.AssignableTo(subject, t) }
		if !slices.ContainsFunc(listed, covers) {
			missing = append(missing, variant.Name())
		}
	}
	if len(missing) > 0 {
		pass.Reportf(statement.Pos(), "the switch misses %s. Fix: list every variant, or pick out one with a type assertion", strings.Join(missing, ", "))
	}
	if otherwise == nil || !slices.ContainsFunc(otherwise.Body, func(s ast.Stmt) bool { return rejects(pass.TypesInfo, s) }) {
		pass.Reportf(statement.Pos(), "the switch does not reject unknown variants. Fix: add a default that returns an error, panics, or calls a function named for rejecting")
	}
}

func subjectOf(statement *ast.TypeSwitchStmt) ast.Expr {
	if assignment, ok := statement.Assign.(*ast.AssignStmt); ok {
		return assignment.Rhs[0].(*ast.TypeAssertExpr).X
	}
	return statement.Assign.(*ast.ExprStmt).X.(*ast.TypeAssertExpr).X
}

// variantsOf gives the known variants that a switch can get, or none when it is about other types.
func variantsOf(subject types.Type, listed []types.Type) (variants []*types.TypeName) {
	scope := variantScope(append([]types.Type{subject}, listed...))
	if scope == nil {
		return nil
	}
	for _, name := range scope.Names() {
		declared, ok := scope.Lookup(name).(*types.TypeName)
		if !ok || name == "Unknown" {
			continue
		}
		if pointer := types.NewPointer(declared.Type()); types.AssignableTo(pointer, scope.Lookup("Node").Type()) && types.AssignableTo(pointer, subject) {
			variants = append(variants, declared)
		}
	}
	return variants
}

// variantScope finds the variants' package through the first type that is one of its nodes.
func variantScope(candidates []types.Type) *types.Scope {
	for _, candidate := range candidates {
		base := types.Unalias(candidate)
		if pointer, ok := base.(*types.Pointer); ok {
			base = types.Unalias(pointer.Elem())
		}
		named, ok := base.(*types.Named)
		if !ok || named.Obj().Pkg() == nil || named.Obj().Pkg().Path() != variantPath {
			continue
		}
		if scope := named.Obj().Pkg().Scope(); types.AssignableTo(candidate, scope.Lookup("Node").Type()) {
			return scope
		}
	}
	return nil
}

var rejecting = regexp.MustCompile(`(?i)^panic$|^fatal|reject|unsupported`)

// rejects looks only at a statement that always runs: a call, an assignment or a return.
func rejects(info *types.Info, statement ast.Stmt) bool {
	var values []ast.Expr
	switch s := statement.(type) {
	case *ast.ExprStmt:
		values = []ast.Expr{s.X}
	case *ast.AssignStmt:
		values = s.Rhs
	case *ast.ReturnStmt:
		values = s.Results
		if slices.ContainsFunc(values, func(e ast.Expr) bool { return makesError(info, e) }) {
			return true
		}
	}
	return slices.ContainsFunc(values, func(e ast.Expr) bool {
		call, ok := e.(*ast.CallExpr)
		if !ok {
			return false
		}
		name := types.ExprString(call.Fun)
		return rejecting.MatchString(name[strings.LastIndexByte(name, '.')+1:])
	})
}

// makesError leaves out a plain variable, which may be nil.
func makesError(info *types.Info, e ast.Expr) bool {
	_, variable := e.(*ast.Ident)
	return !variable && types.AssignableTo(info.TypeOf(e), types.Universe.Lookup("error").Type())
}
