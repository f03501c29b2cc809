package table

import (
	"strings"
	"testing"
)

func TestTextStaysText(t *testing.T) {
	table := New("", "name", "F1")
	table.Add("=1+1", -1.5)
	table.Add("<script>|a_b & 5%\x1b[31m", nil)
	for layout, wanted := range map[string][]string{
		table.CSV():      {"'=1+1,-1.50"},
		table.Markdown(): {`| &lt;script&gt;\|a\_b &amp; 5% \[31m |  |`, "| --- | ---: |"},
		table.LaTeX():    {`\textless{}script\textgreater{}\textbar{}a\_b \& 5\% {[}31m &`},
		table.String():   {"<script>|a_b & 5% [31m"},
	} {
		for _, want := range wanted {
			if !strings.Contains(layout, want) {
				t.Errorf("no %s in:\n%s", want, layout)
			}
		}
	}
}
