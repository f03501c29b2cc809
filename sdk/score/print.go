package score

import (
	"fmt"
	"strings"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// The layouts here are srl-eval.pl's, byte for byte, since people's scripts parse them.

// splitVerb returns the rows of the arguments apart from the row of V.
func (t *Tally) splitVerb() (arguments, verb []Row) {
	for _, row := range t.Rows() {
		if row.Label == srl.Verb {
			verb = append(verb, row)
		} else {
			arguments = append(arguments, row)
		}
	}
	return arguments, verb
}

func (r Row) line() string {
	return fmt.Sprintf("%10s   %6d  %6d  %6d   %6.2f  %6.2f  %6.2f", r.Label, r.Correct, r.Excess, r.Missed, r.Precision, r.Recall, r.F1)
}

const columnHeads = "              corr.  excess  missed    prec.    rec.      F1"

// Table is the official table of results.
func (t *Tally) Table() string {
	var out strings.Builder
	section := func(rule int, rows ...Row) {
		for _, row := range rows {
			fmt.Fprintln(&out, row.line())
		}
		fmt.Fprintln(&out, strings.Repeat("-", rule))
	}
	fmt.Fprintf(&out, "Number of Sentences    :      %6d\n", t.Sentences)
	fmt.Fprintf(&out, "Number of Propositions :      %6d\n", t.Propositions)
	fmt.Fprintf(&out, "Percentage of perfect props : %6.2f\n\n%s\n", t.PerfectPercent(), columnHeads)
	arguments, verb := t.splitVerb()
	section(60)
	section(10, Row{"Overall", t.Overall.Measures()})
	section(60, arguments...)
	section(60, verb...)
	return out.String()
}

// EscapeLaTeX makes text stand for itself in LaTeX.
var EscapeLaTeX = strings.NewReplacer(
	`\`, `\textbackslash{}`, `~`, `\textasciitilde{}`, `^`, `\textasciicircum{}`, `<`, `\textless{}`, `>`, `\textgreater{}`,
	`|`, `\textbar{}`, `&`, `\&`, `%`, `\%`, `$`, `\$`, `#`, `\#`, `_`, `\_`, `{`, `\{`, `}`, `\}`, `[`, `{[}`, `*`, `{*}`,
).Replace

// LaTeX is the table of results as a LaTeX table.
func (t *Tally) LaTeX() string {
	var out strings.Builder
	section := func(rows ...Row) {
		for _, r := range rows {
			fmt.Fprintf(&out, "%-10s & %6.2f\\%% & %6.2f\\%% & %6.2f\\\\\n", EscapeLaTeX(string(r.Label)), r.Precision, r.Recall, r.F1)
		}
		out.WriteString("\\hline\n")
	}
	out.WriteString(`\begin{table}[t]
\centering
\begin{tabular}{|l|r|r|r|}\cline{2-4}
\multicolumn{1}{l|}{}
           & Precision & Recall & F$_{\beta=1}$\\
`)
	arguments, verb := t.splitVerb()
	section()
	section(Row{"Overall", t.Overall.Measures()})
	section(arguments...)
	section()
	section(verb...)
	out.WriteString("\\end{tabular}\n\\end{table}\n")
	return out.String()
}

// String is what the official script adds under -C.
func (m Matrix) String() string {
	var out strings.Builder
	rule := strings.Repeat("-", 68)
	spans, accuracy := m.Identification()
	fmt.Fprintf(&out, "%s\n%s    lAcc\n%s  %6.2f\n%[1]s\n", rule, columnHeads, Row{"Unlabeled", spans.Measures()}.line(), accuracy)
	out.WriteString("\n---- Confusion Matrix: (one row for each correct role, with the distribution of predictions)\n             ")
	for i := range m.Labels {
		fmt.Fprintf(&out, "%4d ", i-1)
	}
	for i, label := range m.Labels {
		fmt.Fprintf(&out, "\n%2d: %-8s ", i-1, label)
		for _, count := range m.Cells[i] {
			fmt.Fprintf(&out, "%4d ", count)
		}
	}
	return out.String() + "\n"
}
