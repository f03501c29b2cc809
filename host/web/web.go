// Package web holds the pages: the report, and the one that serve offers. They
// share their style and the way that they draw frames, and load nothing else.
package web

import (
	"embed"
	"html/template"
	"sync"

	"github.com/rolecall-srl/rolecall/host/table"
)

//go:embed *.html *.css *.js
var files embed.FS

// Pages returns the templates report.html and try.html. They are parsed at first
// use, since every plugin is this program started again and needs none of them.
var Pages = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"style":  inline[template.CSS],
		"script": inline[template.JS],
		"cells":  func(t *table.Table) [][]string { return t.Cells(table.Verbatim) },
	}).ParseFS(files, "*.html"))
})

func inline[T ~string](name string) (T, error) {
	text, err := files.ReadFile(name)
	return T(text), err
}
