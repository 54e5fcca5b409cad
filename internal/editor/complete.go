package editor

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/language/library"
	"github.com/isobyte/isobyte/internal/language/syntax"
)

// maxSuggestions bounds the answer in a very large file.
const maxSuggestions = 400

// Complete suggests names and words for a position.
func (d *Document) Complete(w Workspace, position Position) Completion {
	list, at := tokens(d.outline().Tokens), d.place(position)
	i := list.from(at) - 1
	start, typed := at, ""
	if t := list.at(i); t.Kind != syntax.Sign && t.Kind != syntax.Newline && !precedes(endOf(t), at) {
		start, typed = t.Pos, d.between(t.Pos, at)
		switch {
		case list.onLine(list.from(syntax.Pos{Line: at.Line}), at.Line).Text == "import" && t.Text[0] == '"' && strings.Count(typed, `"`) == 1:
			return d.completeImport(w, at, typed[1:])
		case !isNameOrKeyword(t):
			return Completion{}
		}
	}
	c := d.cursor(w, start)
	symbols, done := c.choices(), Completion{Replaces: d.span(start, typed)}
	if done.Partial = len(symbols) > maxSuggestions; done.Partial {
		symbols = slices.DeleteFunc(symbols, func(s symbol) bool { return !strings.HasPrefix(strings.ToLower(s.name), strings.ToLower(typed)) })
		symbols = symbols[:min(len(symbols), maxSuggestions)]
	}
	for i, description := range c.describe(symbols) {
		text := symbols[i].name
		if symbols[i].in != nil {
			text = spelled(text)
		}
		done.Suggestions = append(done.Suggestions, Suggestion{Text: text, Kind: symbols[i].kind, Description: description})
	}
	return done
}

// choices lists the candidates that suit the place, each name once.
func (c *cursor) choices() []symbol {
	before := c.near(-1)
	_, inStruct := c.owner.(*syntax.Struct)
	startsItem := before.Kind == syntax.Newline || before.Text == ";" || before.Text == "{"
	inList := c.tokens.at(c.index-1).Text == ","
	var suits func(s symbol) bool
	isWord := func(s symbol, of ...[]string) bool {
		return s.kind == Word && slices.Contains(slices.Concat(of...), s.name)
	}
	switch {
	case before.Text == "kernel" && !c.inBody:
		suits = func(s symbol) bool { return isWord(s, []string{syntax.WorkgroupSize}) }
	case c.declaring != nil, inStruct && startsItem, c.followsDeclaringWord():
		return nil
	case c.wantsType():
		suits = func(s symbol) bool {
			return s.kind == Type || s.kind == File && s.in != nil || isWord(s, []string{"func"}) && !c.inBody
		}
	case before.Text == ".":
		suits = func(symbol) bool { return true }
	case !c.inBody && before.Kind == syntax.Newline && (c.owner == nil || c.owner.Place() == c.at) && !inList:
		suits = func(s symbol) bool { return isWord(s, syntax.DeclarationWords) }
	case endsOperand(before) || before.Text == "}" || before.Kind == syntax.Digits:
		suits = func(s symbol) bool { return isWord(s, syntax.InnerWords, []string{syntax.WorkgroupSize}) }
	case startsItem && !inList || before.Text == "else" || before.Text == "unroll" || before.Text == ":":
		suits = func(s symbol) bool {
			return s.kind != Word || isWord(s, syntax.StatementWords, syntax.IDWords, syntax.TruthWords)
		}
	default:
		suits = func(s symbol) bool { return s.kind != Word || isWord(s, syntax.IDWords, syntax.TruthWords) }
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(append(c.keys(), c.candidates()...), func(s symbol) bool {
		if seen[s.name] || !suits(s) || s.in != nil && s.in.builtIn && library.IsPrivate(s.name) {
			return true
		}
		seen[s.name] = true
		return false
	})
}

// followsDeclaringWord reports whether a new name is due, which nobody can guess.
func (c *cursor) followsDeclaringWord() bool {
	before := c.near(-1)
	if before.Text == "var" || before.Text == "for" {
		return true
	}
	return before.Pos == c.lineStart().Pos && isDeclarationWord(before.Text)
}

// completeImport suggests the library's files, and those in the folder that has been typed so far.
func (d *Document) completeImport(w Workspace, at syntax.Pos, typed string) Completion {
	folder := typed[:strings.LastIndexByte(typed, '/')+1]
	end := d.span(at, "").End
	done := Completion{Replaces: Range{Start: Position{Line: end.Line, Column: end.Column - Units(typed[len(folder):])}, End: end}}
	if folder == "" {
		for _, name := range library.Names() {
			heading := tokens(d.reader(w).libraryFile(name).outline().Tokens).heading()
			done.Suggestions = append(done.Suggestions, Suggestion{Text: name, Kind: File, Description: Description{Comment: heading}})
		}
	}
	if w.ReadDir == nil {
		return done
	}
	if folder = filepath.FromSlash(folder); !filepath.IsAbs(folder) {
		folder = filepath.Join(filepath.Dir(d.path), folder)
	}
	entries, _ := w.ReadDir(folder) // A folder that is half typed has nothing to offer.
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "."), filepath.Join(folder, name) == d.path:
		case entry.IsDir():
			done.Suggestions = append(done.Suggestions, Suggestion{Text: name, Kind: Folder})
		case strings.EqualFold(filepath.Ext(name), ".iso"):
			done.Suggestions = append(done.Suggestions, Suggestion{Text: name, Kind: File})
		}
	}
	return done
}
