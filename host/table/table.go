// Package table prints tables for a terminal, Markdown, LaTeX or CSV. Whatever
// users wrote in a cell stays text in each.
package table

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	pretty "github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"

	"github.com/rolecall-srl/rolecall/sdk/score"
)

// A Table has cells that are strings, ints, float64s (shown to two places), or nil.
type Table struct {
	Title   string   `json:"title,omitempty"`
	Columns []string `json:"columns"`
	Rows    [][]any  `json:"rows"`
}

// New returns a table with no rows.
func New(title string, columns ...string) *Table { return &Table{Title: title, Columns: columns} }

// Add appends a row. Cells left off its end are empty.
func (t *Table) Add(cells ...any) {
	t.Rows = append(t.Rows, append(cells, make([]any, len(t.Columns)-len(cells))...))
}

// Numeric reports whether a column holds numbers.
func (t *Table) Numeric(column int) bool {
	for _, row := range t.Rows {
		if _, isText := row[column].(string); !isText && row[column] != nil {
			return true
		}
	}
	return false
}

// Cells formats the header and the rows, passing all text through escape.
func (t *Table) Cells(escape func(string) string) [][]string {
	cells := make([][]string, 1+len(t.Rows))
	for _, column := range t.Columns {
		cells[0] = append(cells[0], escape(Printable(column)))
	}
	for i, row := range t.Rows {
		cells[i+1] = make([]string, len(row))
		for j, cell := range row {
			switch value := cell.(type) {
			case nil:
			case int:
				cells[i+1][j] = strconv.Itoa(value)
			case float64:
				cells[i+1][j] = strconv.FormatFloat(value, 'f', 2, 64)
			default:
				cells[i+1][j] = escape(Printable(fmt.Sprint(value)))
			}
		}
	}
	return cells
}

// Printable replaces control characters, which a terminal would obey.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s)
}

// Verbatim is the escape that changes nothing.
func Verbatim(s string) string { return s }

// String lays the table out for a terminal.
func (t *Table) String() string {
	writer := pretty.NewWriter()
	writer.SetStyle(pretty.StyleLight)
	writer.Style().Options = pretty.Options{SeparateHeader: true}
	writer.Style().Format.Header = text.FormatDefault
	writer.SuppressTrailingSpaces()
	var configs []pretty.ColumnConfig
	for i := range t.Columns {
		if t.Numeric(i) {
			configs = append(configs, pretty.ColumnConfig{Number: i + 1, Align: text.AlignRight, AlignHeader: text.AlignRight})
		}
	}
	writer.SetColumnConfigs(configs)
	for i, cells := range t.Cells(Verbatim) {
		row := make(pretty.Row, len(cells))
		for j := range cells {
			row[j] = cells[j]
		}
		if i == 0 {
			writer.AppendHeader(row)
		} else {
			writer.AppendRow(row)
		}
	}
	return strings.TrimPrefix(Printable(t.Title)+"\n", "\n") + writer.Render() + "\n"
}

var markdownMarkup = regexp.MustCompile("[\\\\`*_\\[\\]|~$]")

func escapeMarkdown(s string) string {
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(markdownMarkup.ReplaceAllString(s, `\$0`))
}

// Markdown is the table in GitHub's Markdown.
func (t *Table) Markdown() string {
	var out strings.Builder
	if t.Title != "" {
		fmt.Fprintf(&out, "**%s**\n\n", escapeMarkdown(Printable(t.Title)))
	}
	for i, cells := range t.Cells(escapeMarkdown) {
		if fmt.Fprintf(&out, "| %s |\n", strings.Join(cells, " | ")); i == 0 {
			fmt.Fprintf(&out, "|%s\n", t.alignments(" --- |", " ---: |"))
		}
	}
	return out.String()
}

func (t *Table) alignments(left, right string) string {
	var out strings.Builder
	for i := range t.Columns {
		if t.Numeric(i) {
			out.WriteString(right)
		} else {
			out.WriteString(left)
		}
	}
	return out.String()
}

// LaTeX is the table as a float that needs no package.
func (t *Table) LaTeX() string {
	var out strings.Builder
	fmt.Fprintf(&out, "\\begin{table}[t]\n\\centering\n\\begin{tabular}{%s}\n\\hline\n", t.alignments("l", "r"))
	for i, cells := range t.Cells(score.EscapeLaTeX) {
		if fmt.Fprintf(&out, "%s \\\\\n", strings.Join(cells, " & ")); i == 0 || i == len(t.Rows) {
			out.WriteString("\\hline\n")
		}
	}
	fmt.Fprintf(&out, "\\end{tabular}\n\\caption{%s}\n\\end{table}\n", score.EscapeLaTeX(Printable(t.Title)))
	return out.String()
}

// CSV is the table for a spreadsheet, which an apostrophe stops from taking text for a formula.
func (t *Table) CSV() string {
	var out strings.Builder
	_ = csv.NewWriter(&out).WriteAll(t.Cells(func(s string) string { // a Builder cannot fail
		if strings.IndexAny(strings.TrimSpace(s), "=+-@") == 0 {
			return "'" + s
		}
		return s
	}))
	return out.String()
}
