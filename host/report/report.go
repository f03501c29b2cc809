// Package report answers "what should I combine?" on one self-contained page.
package report

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/rolecall-srl/rolecall/host/experiment"
	"github.com/rolecall-srl/rolecall/host/study"
	"github.com/rolecall-srl/rolecall/host/table"
	"github.com/rolecall-srl/rolecall/host/web"
	"github.com/rolecall-srl/rolecall/sdk/score"
)

// version is that of the report's JSON.
const version = 1

// A Report is the content of the page.
type Report struct {
	Version   int          `json:"version"`
	Answer    Answer       `json:"answer"`
	Scale     *study.Scale `json:"scale"`
	Sections  []Section    `json:"sections"`
	Browser   Browser      `json:"browser"`
	Signature string       `json:"signature"`
}

// An Answer is the ensemble to use.
type Answer struct {
	Split     string   `json:"split"`
	Sentences int      `json:"sentences"`
	Method    string   `json:"method"`
	Members   []string `json:"members"`
	Reason    string   `json:"reason"`
	experiment.Figures
	Best        string           `json:"best_member"`
	BestF1      float64          `json:"best_member_f1"`
	Gain        score.Difference `json:"gain"`
	Significant bool             `json:"significant"`
	Command     string           `json:"command"`
}

func (a Answer) String() string {
	return fmt.Sprintf("%s over %d systems has F1 %.2f; against %s, %s", a.Method, len(a.Members), a.F1, a.Best, a.Gain)
}

// A Section is one analysis.
type Section struct {
	ID     string       `json:"id"`
	Title  string       `json:"title"`
	Paper  string       `json:"paper,omitempty"` // its counterpart there
	About  string       `json:"about"`
	Chart  *Chart       `json:"chart,omitempty"`
	Table  *table.Table `json:"table,omitempty"`
	Shaded bool         `json:"-"` // the table is a matrix, coloured by value
}

// An analyst works the sections out.
type analyst struct {
	*study.Study
	split  *study.Split
	scale  *study.Scale
	winner *study.Row
	all    *study.Row // ILP over all the systems
}

// An analysis returns nothing where it does not apply.
type analysis struct {
	Section
	fill func(*analyst, context.Context, *Section) error
}

// New runs every analysis on a study of one split. Inputs are the arguments that give combine the same systems and sentences.
func New(ctx context.Context, s *study.Study, inputs []string, progress func(stage string, done, total int)) (*Report, error) {
	scale, err := s.Scale(ctx, nil, nil)
	if err != nil {
		return nil, err
	}
	a := &analyst{Study: s, split: s.Splits[0], scale: scale}
	a.all = a.row(len(s.Systems), "ilp")
	r := &Report{Version: version, Answer: a.answer(inputs), Scale: scale, Signature: scale.Signature}
	for i, analysis := range analyses {
		progress("analysing", i, len(analyses))
		section := analysis.Section
		if err := analysis.fill(a, ctx, &section); err != nil {
			return nil, err
		}
		if section.Table != nil || section.Chart != nil {
			r.Sections = append(r.Sections, section)
		}
	}
	r.Browser = a.browser(r.Answer.Best)
	return r, nil
}

func (a *analyst) row(k int, method string) *study.Row {
	return &a.scale.Rows[slices.IndexFunc(a.scale.Rows, func(r study.Row) bool { return r.K == k && r.Method == method })]
}

// answer picks the ensemble without looking at the split that it is scored on.
func (a *analyst) answer(inputs []string) Answer {
	a.winner = a.row(len(a.Systems), "stack")
	reason := fmt.Sprintf("This split is the only gold, so every figure is cross-validated in %d folds, and the default ensemble stands: picking another by these figures would flatter it.", a.split.Source.Folds)
	if a.split.Source.Folds == 0 {
		// Differences below this are noise, and the default is the safest.
		const clearLead = 0.3
		heldOut := func(r study.Row) float64 { return r.Outcome.Fitted.Models[0].HeldOutF1 }
		if best := slices.MaxFunc(a.scale.Rows, func(x, y study.Row) int { return cmp.Compare(heldOut(x), heldOut(y)) }); heldOut(best) > heldOut(*a.winner)+clearLead && a.Preset == "" {
			a.winner = a.row(best.K, best.Method)
		}
		reason = fmt.Sprintf("It was picked on held-out sentences of %s, where no other ensemble below is clearly better. The gold of %s played no part.", a.split.Source.Split, a.split.Name)
	}
	best := slices.MaxFunc(a.scale.Systems, func(x, y study.SystemRow) int { return cmp.Compare(x.F1, y.F1) })
	job := a.Job
	job.Method, job.Top = a.winner.Method, a.winner.K
	gain := score.Compare(&a.winner.Outcome.Series, &best.Result.Series, a.Seed)
	return Answer{
		Split: a.split.Name, Sentences: len(a.split.Rows), Method: job.Method, Members: a.winner.Members, Reason: reason,
		Figures: a.winner.Figures, Best: best.Name, BestF1: best.F1, Gain: gain, Significant: gain.Significant(),
		Command: strings.Join([]string{"rolecall combine", shellescape.QuoteCommand(slices.Concat(inputs, job.Flags())), "-o ensemble.jsonl"}, " "),
	}
}

// WriteHTML writes the page. It makes no request, so it works offline.
func (r *Report) WriteHTML(w io.Writer) error {
	return web.Pages().ExecuteTemplate(w, "report.html", r)
}
