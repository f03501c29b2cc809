//go:build unix && lpsolve

package bench

import (
	"slices"
	"testing"

	"github.com/rolecall-srl/rolecall/host/features"
	"github.com/rolecall-srl/rolecall/host/project"
	"github.com/rolecall-srl/rolecall/internal/infer"
	"github.com/rolecall-srl/rolecall/internal/shareddata"
	"github.com/rolecall-srl/rolecall/internal/testenv"
)

// problems states each real sentence's program: summed probabilities, with about the tuned bias.
func problems(tb testing.TB, file, split string, constraints ...infer.Constraints) (problems []infer.Problem) {
	const bias = 0.25
	_, data := loadData(tb, must(project.Load(shareddata.Path(tb, file))), split)
	for i := range data.Pools {
		var scores []float64
		for _, belief := range features.Belief(nil, &data.Pools[i]) {
			scores = append(scores, float64(belief))
		}
		var last *infer.Problem
		for _, set := range constraints {
			problem := must((&infer.Engine{Constraints: set}).State(data.Pools[i].Candidates, scores, bias))
			if last == nil || !slices.Equal(last.Conflicts, problem.Conflicts) || len(last.Needs) != len(problem.Needs) {
				problems = append(problems, *problem)
			}
			last = problem
		}
	}
	return problems
}

func optima(tb testing.TB, solver string, problems []infer.Problem) []int64 {
	backEnd, totals, chosen := must(infer.NewSolver(solver)), make([]int64, len(problems)), make([]bool, infer.MaxVariables)
	for i := range problems {
		chosen := chosen[:len(problems[i].Weights)]
		if clear(chosen); backEnd.Solve(&problems[i], chosen) != nil {
			tb.Fatalf("%s fails on %+v", solver, problems[i])
		}
		for v, weight := range problems[i].Weights {
			if chosen[v] {
				totals[i] += weight
			}
		}
	}
	return totals
}

func TestNativeEqualsLPSolveOnEveryRealSentence(t *testing.T) {
	var everySubset []infer.Constraints
	for set := range infer.All + 1 {
		everySubset = append(everySubset, set)
	}
	for _, c := range [][2]string{{"ewt/probs.toml", "dev"}, {"ewt/probs.toml", "test"}, {"conll05/wsj.toml", "test.wsj"}, {"conll05/devel.toml", "devel"}} {
		all := problems(t, c[0], c[1], everySubset...)
		ours, theirs := optima(t, "native", all), optima(t, "lpsolve", all)
		for i := range all {
			if ours[i] != theirs[i] {
				t.Fatalf("%v: native %d, lp_solve %d: %+v", c, ours[i], theirs[i], all[i])
			}
		}
	}
}

func BenchmarkPeerLPSolve(b *testing.B) {
	all := problems(b, "ewt/probs.toml", "test", infer.Default)
	testenv.Report(b, testenv.Time(func() { optima(b, "native", all) }), testenv.Time(func() { optima(b, "lpsolve", all) }))
}
