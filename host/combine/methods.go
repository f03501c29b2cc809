package combine

import (
	"context"
	"slices"

	"github.com/rolecall-srl/rolecall/host/pool"
)

// A Method is a combiner.
type Method struct {
	Name, Summary string
	Learns        bool // it cannot work without gold

	blank func() scorer // for a model file to be read into
	// fit sets the model's scorer and default bias. With data, it returns scores
	// for every training candidate that were made without that candidate's gold.
	fit func(ctx context.Context, m *Model, data *Data) ([][]float64, error)
	// tuned says that the bias is tuned on those scores, unless the user or the preset fixes it.
	tuned bool
	// logOdds says that scores are log-odds, and that inference adds up their probabilities.
	logOdds bool
	// narrow, if set, changes what candidates are worth just before inference.
	narrow func(d *Decider)
}

// A scorer gives candidates their scores. Each goroutine calls it for a function of its own.
type scorer interface {
	scoring(m *Model) func(p *pool.Pool, scores []float64)
}

func blank[T any, P interface {
	*T
	scorer
}]() scorer {
	return P(new(T))
}

// Methods lists the combiners.
var Methods = []*Method{
	{Name: "vote", Summary: "count votes, then exact inference", blank: blank[tally], fit: fitVote, tuned: true},
	{Name: "greedy", Summary: "the paper's two baselines", blank: blank[tally], fit: fitGreedy, narrow: narrowGreedily},
	{Name: "ilp", Summary: "sum probabilities, then exact inference", blank: blank[tally], fit: fitILP, tuned: true},
	{Name: "svm", Summary: "local SVMs with a degree-2 kernel", Learns: true, blank: blank[kernel], fit: fitSVM, tuned: true},
	{Name: "perceptron", Summary: "an averaged perceptron with global feedback", Learns: true, blank: blank[kernel], fit: fitPerceptron, tuned: true},
	{Name: "rerank", Summary: "one system's whole frame for each predicate", Learns: true, blank: blank[stack], fit: fitStack, logOdds: true, narrow: narrowToOneFrame},
	{Name: "stack", Summary: "calibrated networks, then the best expected F1", Learns: true, blank: blank[stack], fit: fitStack, logOdds: true, narrow: leanOnBest},
}

// MethodNames lists the combiners' names.
func MethodNames() (names []string) {
	for _, method := range Methods {
		names = append(names, method.Name)
	}
	return names
}

// MethodNamed returns a combiner, or nil.
func MethodNamed(name string) *Method {
	if i := slices.Index(MethodNames(), name); i >= 0 {
		return Methods[i]
	}
	return nil
}
