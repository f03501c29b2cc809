// Package web holds the pages: the report, and the one that serve offers. They
// share their style and the way that they draw frames, and load nothing else.
package web

import (
	"embed"
	"html/template"

	"github.com/rolecall-srl/rolecall/host/table"
)

//go:embed *.html *.css *.js
var files embed.FS

// Pages are the templates report.html and try.html.
var Pages = template.Must(template.New("").Funcs(template.FuncMap{
	"style":  inline[template.CSS],
	"script": inline[template.JS],
	"cells":  func(t *table.Table) [][]string { return t.Cells(table.Verbatim) },
}).ParseFS(files, "*.html"))

func inline[T ~string](name string) (T, error) {
	text, err := files.ReadFile(name)
	return T(text), err
}
