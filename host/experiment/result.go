package experiment

import (
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/sdk/score"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Result scores one output on the annotated sentences of a split.
type Result struct {
	score.Tally
	Series score.Series
}

// Add scores one sentence, if it has gold.
func (r *Result) Add(row *pool.Row, frames []srl.Frame) {
	if row.Gold != nil {
		r.Series.Add(r.Tally.Add(row.Gold, frames))
	}
}

// Figures are what the paper's tables give for one output, as percentages.
type Figures struct {
	PProps    float64 `json:"pprops"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

// Figures sums the result up.
func (r *Result) Figures() Figures {
	return Figures{r.PerfectPercent(), r.Overall.Precision(), r.Overall.Recall(), r.Overall.F1()}
}
