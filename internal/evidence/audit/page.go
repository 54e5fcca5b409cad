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

	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/ir/irjson"
	"github.com/isobyte/isobyte/ir/text"
	"github.com/isobyte/isobyte/lower"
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
	// Kind is empty for the texts that some features guard.
	Kind, Title string
	Forms       []*Form
}

// details is what opening a cell shows. The script takes it as JSON.
type details struct {
	Lines   []string               `json:"lines"`
	Forms   map[string]*formDetail `json:"forms"`
	Targets []*Target              `json:"targets"`
}

type formDetail struct {
	Form
	SpecRow *listing `json:"spec_row"`
	// Listings follow the order of the cells.
	Listings []cellListings `json:"listings"`
}

type cellListings struct {
	Row     *listing `json:"row"`
	Program *listing `json:"program"`
	Code    *listing `json:"code"`
	Cases   *listing `json:"cases"`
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
		Report: r, Versions: joinVersions(r.Specs), Sections: r.pageSections(), Levels: levels, Details: details, Style: template.CSS(style), Script: template.JS(script),
		Policy: "default-src 'none'; style-src " + hashSource(style) + "; script-src " + hashSource(script),
	}
	functions := template.FuncMap{
		"join":         strings.Join,
		"evidenceMark": func(e Evidence) string { return evidenceMarks[e] },
	}
	var html bytes.Buffer
	err = template.Must(template.New("page").Funcs(functions).Parse(pageTemplate)).Execute(&html, p)
	return html.Bytes(), err
}

func (r *Report) pageSections() (all []pageSection) {
	for _, s := range sections {
		forms := slices.DeleteFunc(slices.Clone(r.Forms), func(f *Form) bool { return f.Kind != s.kind })
		if len(forms) > 0 {
			all = append(all, pageSection{Kind: string(s.kind), Title: s.title, Forms: forms})
		}
	}
	for i, f := range r.FeatureTexts {
		if i == 0 || f.Features != r.FeatureTexts[i-1].Features {
			all = append(all, pageSection{Title: "On devices with " + strings.Join(f.Features.Names(), " and ")})
		}
		last := &all[len(all)-1]
		last.Forms = append(last.Forms, f)
	}
	return all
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
	type galleryKey struct {
		target   *Target
		features feature.Set
	}
	galleries := map[galleryKey]*gallery{}
	for _, f := range r.rows() {
		detail := &formDetail{Form: *f, SpecRow: table.row(form.Describe(f.text.Form).Source, rowIndent)}
		detail.Cells = nil
		for column, t := range r.Targets {
			key := galleryKey{t, f.Features}
			if galleries[key] == nil {
				if galleries[key], err = newGallery(t.lowerer, f.Features, written); err != nil {
					return details{}, err
				}
			}
			listings, err := galleries[key].listings(table, f.text.Form, t.row(f))
			if err != nil {
				return details{}, err
			}
			// The names go by way of the table of lines, which holds each once.
			cell := *f.Cells[column]
			if len(cell.CaseNames) > 0 {
				listings.Cases = table.plain(strings.Join(cell.CaseNames, "\n"))
				cell.CaseNames = nil
			}
			detail.Cells = append(detail.Cells, &cell)
			detail.Listings = append(detail.Listings, listings)
		}
		forms[f.Name] = detail
	}
	return details{Lines: table.lines, Forms: forms, Targets: r.Targets}, nil
}

func (g *gallery) listings(table *lineTable, id form.ID, row lower.Row) (cellListings, error) {
	indent := rowIndent
	if row.Features != 0 {
		indent = guardedRowIndent
	}
	listings := cellListings{Row: table.row(row.Source, indent)}
	if !supports[row.Support].Offered() {
		return listings, nil
	}
	e, err := g.find(id)
	if e == nil {
		return listings, err
	}
	if like := form.Describe(id).Like; like != form.None {
		row = g.target.Table().RowsWith(g.features)[like]
	}
	source, err := text.Print(e.program)
	if err != nil {
		// A new version's rows can come before the text form has words for them.
		source, err = irjson.Format(e.program)
	}
	listings.Program, listings.Code = table.plain(string(source)), table.code(e.code, cmp.Or(row.Text, row.Bare))
	return listings, err
}
