package audit

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/ir/text"
)

var (
	//go:embed page/page.html
	pageTemplate string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/page.js
	pageScript string
)

// page is what the template draws.
type page struct {
	*Report
	Versions string
	Sections []pageSection
	Levels   []Evidence
	Details  details
	Style    template.CSS
	Script   template.JS
	// Policy lets the page use its own style and script, and load nothing.
	Policy string
}

type pageSection struct {
	Kind, Title string
	Forms       []*Form
}

// details is what opening a cell shows. The script takes it as JSON.
type details struct {
	Lines []string               `json:"lines"`
	Forms map[string]*formDetail `json:"forms"`
}

type formDetail struct {
	*Form
	SpecRow *listing `json:"spec_row"`
	// Listings follow the order of the cells.
	Listings []cellListings `json:"listings"`
}

type cellListings struct {
	Row     *listing `json:"row"`
	Program *listing `json:"program"`
	Code    *listing `json:"code"`
}

// Page gives one HTML page that needs no other file.
func (r *Report) Page() ([]byte, error) {
	details, err := r.details()
	if err != nil {
		return nil, err
	}
	// Browsers hash inline text with its line ends as LF.
	style, script := strings.ReplaceAll(pageStyle, "\r\n", "\n"), strings.ReplaceAll(pageScript, "\r\n", "\n")
	p := page{
		Report: r, Versions: r.versions(), Levels: levels, Details: details, Style: template.CSS(style), Script: template.JS(script),
		Policy: "default-src 'none'; style-src " + hashSource(style) + "; script-src " + hashSource(script),
	}
	for _, s := range sections {
		if forms := slices.DeleteFunc(slices.Clone(r.Forms), func(f *Form) bool { return f.Kind != s.kind }); len(forms) > 0 {
			p.Sections = append(p.Sections, pageSection{string(s.kind), s.title, forms})
		}
	}
	functions := template.FuncMap{
		"evidenceMark": func(e Evidence) string { return evidenceMarks[e] },
	}
	var html bytes.Buffer
	err = template.Must(template.New("page").Funcs(functions).Parse(pageTemplate)).Execute(&html, p)
	return html.Bytes(), err
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func (r *Report) details() (details, error) {
	written, err := writtenPrograms()
	if err != nil {
		return details{}, err
	}
	table, forms := &lineTable{places: map[string]int{}}, map[string]*formDetail{}
	for _, f := range r.Forms {
		forms[f.Name] = &formDetail{Form: f, SpecRow: table.row(form.Describe(f.id).Source)}
	}
	for _, t := range r.Targets {
		g, err := newGallery(t.lowerer, written)
		if err != nil {
			return details{}, err
		}
		for _, f := range r.Forms {
			listings, err := g.listings(table, f.id)
			if err != nil {
				return details{}, err
			}
			forms[f.Name].Listings = append(forms[f.Name].Listings, listings)
		}
	}
	return details{table.lines, forms}, nil
}

func (g *gallery) listings(table *lineTable, id form.ID) (cellListings, error) {
	row := g.target.Table().Row(id)
	listings := cellListings{Row: table.row(row.Source)}
	if !supports[row.Support].Offered() {
		return listings, nil
	}
	e, err := g.find(id)
	if e == nil {
		return listings, err
	}
	if like := form.Describe(id).Like; like != form.None {
		row = g.target.Table().Row(like)
	}
	source, err := text.Print(e.program)
	listings.Program, listings.Code = table.plain(string(source)), table.code(e.code, cmp.Or(row.Text, row.Bare))
	return listings, err
}
