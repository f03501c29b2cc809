package host

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/host/experiment"
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/host/table"
	"github.com/rolecall-srl/rolecall/internal/parallel"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A run labels the rows of one split, and keeps count.
type run struct {
	host    *Host
	job     *Job
	output  Output
	source  Source
	systems []string
	fitted  *experiment.Fitted // nil until the first batch, where there is no gold

	sentences   int
	census      pool.Census
	results     []experiment.Result // each system's, then the ensemble's
	explanation *table.Table
}

// A labelling is one batch on its way through a run.
type labelling struct {
	rows        []pool.Row
	spelling    srl.Spelling
	sentences   []srl.Sentence
	encoded     []byte
	census      pool.Census
	explanation *table.Table
}

func (r *run) label(ctx context.Context, produce func(context.Context, func([]pool.Row) error) error) (*Summary, error) {
	r.census.Systems, r.results = make([]pool.SystemCensus, len(r.systems)), make([]experiment.Result, len(r.systems)+1)
	var spelling srl.Spelling
	started := false
	err := parallel.Ordered(ctx, func(ctx context.Context, send func(*labelling) error) error {
		return produce(ctx, func(rows []pool.Row) error {
			for i := 0; i < len(rows) && r.job.Predicates == "vote"; i++ {
				rows[i].Sentence.Frames = nil
			}
			if !started {
				if err := r.start(rows); err != nil {
					return err
				}
			}
			if started = true; spelling == 0 {
				spelling = SpellingOf(rows)
			}
			return send(&labelling{rows: rows, spelling: spelling})
		})
	}, r.worker, r.emit)
	if err != nil {
		return nil, err
	}
	if r.output.Explain > r.sentences {
		return nil, fmt.Errorf("--explain %d: there are only %d sentences", r.output.Explain, r.sentences)
	}
	r.noteOddSystems()
	return r.summary(), nil
}

// start settles, from the first rows, what could not be known before the systems answered.
func (r *run) start(rows []pool.Row) (err error) {
	if r.fitted == nil {
		model, err := combine.Untrained(r.systems, rows, r.job.Settings)
		if err != nil {
			return err
		}
		if r.fitted = (&experiment.Fitted{Models: []*combine.Model{model}}); model.Settings.Method != r.job.Method {
			r.host.Notef("method %s, since there is no gold to learn from", model.Settings.Method)
		}
		return nil
	}
	if r.source.Folds > 0 {
		return nil
	}
	return r.host.checkInput(r.fitted.Models[0], rows, r.systems)
}

func (h *Host) checkInput(model *combine.Model, rows []pool.Row, systems []string) error {
	pools, err := model.Pools(rows, systems)
	if err != nil {
		return err
	}
	if model.Words && rows[0].Sentence.Words == nil {
		h.Notef("the model also uses words, which this input lacks; it does a little better with a corpus")
	}
	return model.CheckInput(pools)
}

// SpellingOf returns the spelling of the gold labels, else of the first system's that shows one.
func SpellingOf(rows []pool.Row) (spelling srl.Spelling) {
	for i := 0; i < len(rows) && spelling == 0; i++ {
		spelling = srl.SpellingOf(rows[i].Gold)
	}
	for system := 0; len(rows) > 0 && system < len(rows[0].Answers); system++ {
		for i := 0; i < len(rows) && spelling == 0; i++ {
			spelling = srl.SpellingOf(rows[i].Answers[system])
		}
	}
	return spelling
}

func (r *run) worker() func(*labelling) (*labelling, error) {
	var deciders *experiment.Deciders
	var renderer pool.Renderer
	lastSize := 0
	return func(l *labelling) (*labelling, error) {
		if deciders == nil {
			deciders = r.fitted.Deciders(r.systems, r.host.NewSolver())
		}
		detailed := r.output.Each != nil || r.output.Format == format.JSONL
		l.sentences, l.census.Systems = make([]srl.Sentence, len(l.rows)), make([]pool.SystemCensus, len(r.systems))
		renderer.Spelling, l.encoded = l.spelling, make([]byte, 0, lastSize+lastSize/4)
		for i := range l.rows {
			decider, err := deciders.Decide(&l.rows[i])
			if err != nil {
				return nil, err
			}
			l.sentences[i] = render(decider, &renderer, detailed)
			if l.census.Add(decider.Pool, decider.Chosen); l.sentences[i].Index+1 == r.output.Explain {
				l.explanation = explain(decider, l.spelling)
			}
			if r.output.Writer != nil {
				if l.encoded, err = AppendSentence(l.encoded, r.output.Format, &l.sentences[i]); err != nil {
					return nil, err
				}
			}
		}
		lastSize = len(l.encoded)
		return l, nil
	}
}

// render returns a decision as a sentence. Details are each argument's confidence and proposers.
func render(d *combine.Decider, renderer *pool.Renderer, detailed bool) srl.Sentence {
	if renderer.Detail = nil; detailed {
		renderer.Detail = d.Describe
	}
	s := *d.Pool.Sentence
	s.Frames, s.TargetsOnly = renderer.Frames(d.Pool, d.Chosen), false
	return s
}

// AppendSentence appends a labelled sentence. It leaves the syntax out of JSON Lines, where it would drown the frames.
func AppendSentence(out []byte, f *format.Format, s *srl.Sentence) ([]byte, error) {
	if f == format.JSONL {
		s = new(s.Only(srl.AllLayers &^ srl.Syntax))
	}
	return f.Append(out, s)
}

func (r *run) emit(l *labelling) error {
	for i := range l.rows {
		row := &l.rows[i]
		for system := 0; system < len(r.systems) && row.Gold != nil; system++ {
			r.results[system].Add(row, row.Answers[system])
		}
		if r.results[len(r.systems)].Add(row, l.sentences[i].Frames); r.output.Each != nil {
			if err := r.output.Each(&l.sentences[i]); err != nil {
				return err
			}
		}
	}
	r.census.Merge(&l.census)
	r.sentences, r.explanation = r.sentences+len(l.rows), cmp.Or(l.explanation, r.explanation)
	if r.host.Step("combining", r.sentences, 0); r.output.Writer == nil {
		return nil
	}
	_, err := r.output.Writer.Write(l.encoded)
	return err
}

// noteOddSystems points out copies, and systems that mark head words among others that mark spans.
func (r *run) noteOddSystems() {
	const enough = 10 // arguments to judge by
	counts := r.census.Systems
	marksSpans := func(c pool.SystemCensus) bool { return 10*(c.Proposed-c.OneToken) > c.Proposed }
	for i, own := range counts {
		if twin := slices.IndexFunc(counts, func(c pool.SystemCensus) bool { return c.Digest == own.Digest }); twin < i && own.Proposed > 0 {
			r.host.Notef("%s and %s have identical output, so it counts twice; drop one with --without", r.systems[twin], r.systems[i])
		}
		if own.Proposed >= enough && own.OneToken == own.Proposed && slices.ContainsFunc(counts, marksSpans) {
			r.host.Notef("%s marks only head words, where other systems mark spans, so they can seldom agree; expand its heads to spans, or leave it out", r.systems[i])
		}
	}
}
