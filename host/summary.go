package host

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rolecall-srl/rolecall/host/experiment"
	"github.com/rolecall-srl/rolecall/host/table"
	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/sdk/score"
)

// A Summary says how a run went.
type Summary struct {
	Method    string `json:"method"`
	Sentences int    `json:"sentences"`
	Annotated int    `json:"annotated"`
	Folds     int    `json:"folds,omitempty"`
	Systems   []Line `json:"systems"`
	Ensemble  Line   `json:"ensemble"`
	// Gain is the ensemble's F1 less that of Best, the member that scores highest here.
	Best        string            `json:"best_member,omitempty"`
	Gain        *score.Difference `json:"gain,omitempty"`
	Signature   string            `json:"signature"`
	Explanation *table.Table      `json:"explanation,omitempty"`
}

// A Line describes one system's output, or the ensemble's.
type Line struct {
	Name      string `json:"name"`
	Arguments int    `json:"arguments"`
	// With gold. EndToEnd counts the arguments of predicates that gold lacks as excess.
	*experiment.Figures
	EndToEnd float64 `json:"end_to_end_f1,omitempty"`
	// F1 against the other members, and against the ensemble.
	Agreement    float64 `json:"agreement,omitempty"`
	WithEnsemble float64 `json:"with_ensemble,omitempty"`
}

func newLine(name string, arguments int, result *experiment.Result) Line {
	line := Line{Name: name, Arguments: arguments}
	if result.Sentences > 0 {
		line.Figures, line.EndToEnd = new(result.Figures()), result.EndToEndCounts().F1()
	}
	return line
}

func (r *run) summary() *Summary {
	model, ensemble := r.fitted.Models[0], &r.results[len(r.systems)]
	s := &Summary{
		Method: model.Settings.Method, Sentences: r.sentences, Annotated: ensemble.Sentences, Folds: r.source.Folds,
		Ensemble: newLine("ensemble", r.census.Chosen, ensemble), Explanation: r.explanation,
	}
	proposed := 0
	for _, counts := range r.census.Systems {
		proposed += counts.Proposed
	}
	members := r.fitted.Members()
	for i, counts := range r.census.Systems {
		if slices.Contains(members, r.systems[i]) {
			line := newLine(r.systems[i], counts.Proposed, &r.results[i])
			line.Agreement = score.Percent(2*counts.Seconded, proposed+(len(model.Members)-2)*counts.Proposed)
			line.WithEnsemble = score.Percent(2*counts.Kept, counts.Proposed+r.census.Chosen)
			s.Systems = append(s.Systems, line)
		}
	}
	if s.Annotated > 0 {
		slices.SortStableFunc(s.Systems, func(a, b Line) int { return cmp.Compare(b.F1, a.F1) })
		s.Best = s.Systems[0].Name
		s.Gain = new(score.Compare(&ensemble.Series, &r.results[slices.Index(r.systems, s.Best)].Series, r.job.Seed))
	}
	job := *r.job
	job.Settings, job.Folds = model.Settings, r.source.Folds
	s.Signature = job.Signature(r.census.Digest.With(feature.Key(model.Digest)).Int(ensemble.Overall.Correct).Int(ensemble.Overall.Missed))
	return s
}

// Flags lists the job's settings that are not the default, as on a command line.
func (j *Job) Flags() []string {
	flags := j.Settings.Flags()
	for _, flag := range []struct {
		name        string
		value, zero any
	}{{"top", j.Top, 0}, {"rank", j.Rank, ""}, {"select", j.Select, false}, {"folds", j.Folds, 0}, {"predicates", j.Predicates, ""}} {
		if flag.value != flag.zero {
			flags = append(flags, fmt.Sprintf("--%s=%v", flag.name, flag.value))
		}
	}
	return flags
}

// Signature names all that a result depends on: the release, the settings, the seed and a digest of the data.
func (j *Job) Signature(data feature.Key) string {
	unseeded := *j
	unseeded.Seed = 0
	parts := []string{"rolecall:" + Version()}
	for _, flag := range unseeded.Flags() {
		parts = append(parts, strings.Replace(strings.TrimPrefix(flag, "--"), "=", ":", 1))
	}
	return fmt.Sprintf("%s|systems:%d|seed:%d|data:%012x", strings.Join(parts, "|"), len(j.Project.Systems), j.Seed, uint64(data)>>16)
}

// String lays the summary out for a terminal.
func (s *Summary) String() string {
	ensemble := s.Ensemble
	ensemble.Name = fmt.Sprintf("ensemble (%s)", s.Method)
	if s.Annotated == 0 {
		t := table.New(fmt.Sprintf("%d sentences, no gold: how far the members agree, as F1", s.Sentences), "system", "arguments", "with the others", "with the ensemble")
		for _, line := range s.Systems {
			t.Add(line.Name, line.Arguments, line.Agreement, line.WithEnsemble)
		}
		t.Add(ensemble.Name, ensemble.Arguments)
		return fmt.Sprintf("%s\n%s\n", t, s.Signature)
	}
	title := fmt.Sprintf("%d sentences", s.Sentences)
	if s.Annotated < s.Sentences {
		title += fmt.Sprintf(", scored on the %d with gold", s.Annotated)
	}
	if s.Folds > 0 {
		title += fmt.Sprintf(", cross-validated in %d folds", s.Folds)
	}
	lines := append(slices.Clone(s.Systems), ensemble)
	t := table.New(title, "system", "PProps", "precision", "recall", "F1", "end-to-end F1")
	if !slices.ContainsFunc(lines, func(line Line) bool { return line.EndToEnd != line.F1 }) {
		t.Columns = t.Columns[:len(t.Columns)-1]
	}
	for _, line := range lines {
		t.Add([]any{line.Name, line.PProps, line.Precision, line.Recall, line.F1, line.EndToEnd}[:len(t.Columns)]...)
	}
	return fmt.Sprintf("%s\nGain over the best member, %s: %s\n%s\n", t, table.Printable(s.Best), s.Gain, s.Signature)
}
