package combine

import (
	"fmt"
	"math"
	"slices"

	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/internal/infer"
	"github.com/rolecall-srl/rolecall/internal/scratch"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Decider applies a model to one sentence after another. Each goroutine needs its own.
type Decider struct {
	Model *Model
	// The last decision.
	Pool   *pool.Pool
	Scores []float64
	Worth  []float64 // what inference adds up: above 0 for a candidate that clears the bias
	Chosen []bool

	builder pool.Builder
	own     pool.Pool
	score   func(*pool.Pool, []float64)
	engine  infer.Engine
}

// NewDecider prepares a model for rows whose answers come from the named systems.
func (m *Model) NewDecider(systems []string, solver infer.Solver) *Decider {
	d := &Decider{Model: m, score: m.scorer.scoring(m), engine: infer.Engine{Constraints: m.Settings.ConstraintSet(), Solver: solver}}
	d.builder = m.Builder(systems)
	return d
}

// Builder returns a builder of the model's pools.
func (m *Model) Builder(systems []string) pool.Builder { return builderOf(m.Members, systems, m.Gamma) }

func builderOf(members, systems []string, gamma float64) pool.Builder {
	builder := pool.Builder{Gamma: gamma}
	for _, name := range members {
		builder.Members = append(builder.Members, slices.Index(systems, name))
	}
	return builder
}

// Decide builds a row's pool, scores it and chooses from it.
func (d *Decider) Decide(row *pool.Row) error {
	if err := d.builder.Build(&d.own, row); err != nil {
		return err
	}
	d.Scores = scratch.Resized(d.Scores, len(d.own.Candidates))
	if len(d.Scores) > 0 {
		d.score(&d.own, d.Scores)
	}
	return d.choose(&d.own, d.Scores, d.Model.Bias)
}

// Rechoose repeats the last decision's inference with another bias.
func (d *Decider) Rechoose(bias float64) error { return d.choose(d.Pool, d.Scores, bias) }

func (d *Decider) choose(p *pool.Pool, scores []float64, bias float64) error {
	d.Pool, d.Scores, d.Worth, d.Chosen = p, scores, scratch.Resized(d.Worth, len(scores)), scratch.Resized(d.Chosen, len(scores))
	method := d.Model.method
	if method.logOdds {
		bias = sigmoid(bias)
	}
	for c, score := range scores {
		if method.logOdds {
			score = d.Model.Confidence(score)
		}
		d.Worth[c] = score - bias
	}
	if method.narrow != nil {
		method.narrow(d)
	}
	if err := d.engine.Choose(p.Candidates, d.Worth, 0, d.Chosen); err != nil {
		return fmt.Errorf("sentence %d: %w", p.Sentence.Index+1, err)
	}
	return nil
}

// Describe gives an argument its candidate's confidence and proposers.
func (d *Decider) Describe(c int, argument *srl.Argument) {
	const places = 1e4
	argument.Prob = new(math.Round(places*d.Model.Confidence(d.Scores[c])) / places)
	argument.Systems = d.Model.Names(d.Pool.Votes[c])
}

// Verdict says in words what became of a candidate in the last decision.
func (d *Decider) Verdict(c int) string {
	candidates, constraints := d.Pool.Candidates, d.engine.Constraints
	if d.Chosen[c] {
		return "chosen"
	}
	for other := range candidates {
		if broken := constraints.Broken(&candidates[c], &candidates[other]); d.Chosen[other] && broken != 0 && d.clearsBias(c) {
			return fmt.Sprintf("constraint %v: lost to %s %d:%d of predicate %d", broken, candidates[other].Role.Name, candidates[other].Start, candidates[other].End, candidates[other].Predicate)
		}
	}
	switch {
	case !d.clearsBias(c):
		return "not above the bias"
	case constraints.NeedsBase(&candidates[c]):
		return "constraint 3: no base was chosen"
	}
	return "not in the chosen system's frame"
}

func (d *Decider) clearsBias(c int) bool {
	if d.Model.method.logOdds {
		return d.Worth[c] > 0 || d.Model.Confidence(d.Scores[c]) > sigmoid(d.Model.Bias)
	}
	return d.Scores[c] > d.Model.Bias
}
