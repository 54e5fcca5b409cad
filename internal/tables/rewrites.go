package tables

import (
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables/bv"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// Rewrite is a pattern row: where When holds, Match equals To. All three take the same parameters.
// When Match is a call of a predicate, which gives 1 or 0, To gives a truth value.
type Rewrite struct {
	Pos source.Pos
	// Text is the rule on one line.
	Text string
	// When may be nil.
	Match, When, To *bv.Func
}

type rewriteYAML struct {
	Pos   source.Pos
	Match yamlx.Text `yaml:"match"`
	When  yamlx.Text `yaml:"when"`
	To    yamlx.Text `yaml:"to"`
}

// MatchesConstant reports whether a variable of a pattern stands for constants only.
func MatchesConstant(name string) bool { return name == strings.ToUpper(name) }

func (l *specLoader) addRewrites(rules []rewriteYAML) {
	rewriteParams := l.paramsOf(strings.Fields("a b c x p q K M N"), []string{U32, U32, U32, U64, Bool, Bool, U32, U32, U32})
	for _, given := range rules {
		if !given.Match.Given() || !given.To.Given() {
			l.faults.Add(given.Pos, "a rewrite lacks `match` or `to`", "give both")
			continue
		}
		rule := &Rewrite{Pos: given.Pos, Text: given.Match.Value + " => " + given.To.Value}
		rule.Match, rule.To = l.parse(given.Match, rewriteParams, ""), l.parse(given.To, rewriteParams, "")
		if given.When.Given() {
			rule.When, rule.Text = l.parse(given.When, rewriteParams, ""), rule.Text+" when "+given.When.Value
		}
		if rule.Match != nil && rule.To != nil && l.checkPattern(rule) {
			l.Rewrites = append(l.Rewrites, rule)
		}
	}
}

func (l *specLoader) checkPattern(rule *Rewrite) bool {
	before, root, bound := len(l.faults), rule.Match.Result, map[string]bool{}
	require := func(holds bool, message, fix string) {
		if !holds {
			l.faults.Add(rule.Pos, message, fix)
		}
	}
	rule.Match.Walk(func(e *bv.Expr) {
		bound[e.Name] = true
		call := e.Op == bv.Call && (e == root || !l.Form(e.Name).Predicate())
		require(call || e != root && (e.Op == bv.Name || e.Op == bv.Const || e.Op == bv.Bit),
			"a pattern is an operator call on variables, constants, bit(p) and calls that are no predicates", "write it like `Add(a, 0)`")
	})
	rule.To.Walk(func(e *bv.Expr) {
		require(e.Op != bv.Name || bound[e.Name], "`to` uses `"+e.Name+"`, which the pattern does not bind", "use the pattern's variables")
	})
	if rule.When != nil {
		require(rule.When.Result.Sort == bv.Bool, "`when` is no truth value", "write a comparison")
		rule.When.Walk(func(e *bv.Expr) {
			require(e.Op != bv.Call && (e.Op != bv.Name || bound[e.Name] && MatchesConstant(e.Name)), "`when` uses `"+e.Name+"`", "use only the pattern's constants")
		})
	}
	if len(l.faults) == before {
		matched := *l.Form(root.Name)
		matched.Since = l.Latest()
		l.checkExpansion(&matched, rule.To, rule.Pos)
	}
	return len(l.faults) == before
}
