package infer

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/rolecall-srl/rolecall/internal/scratch"
)

// A Problem is a 0-1 program: maximise the total weight of the chosen variables.
type Problem struct {
	Weights   []int64
	Conflicts [][2]int32 // at most one of each pair
	Needs     []Need
}

// A Need says that a variable may be chosen only with one of its bases.
type Need struct {
	Variable int32
	Bases    []int32
}

// A Solver finds an optimum of a problem, and marks it in chosen, which starts
// false. It keeps scratch space, so each goroutine needs its own.
type Solver interface {
	Solve(problem *Problem, chosen []bool) error
}

// solvers are the back ends in this build.
var solvers = map[string]func() Solver{"native": func() Solver { return &Native{} }}

// NewSolver returns a back end by name. The empty name is the native one.
func NewSolver(name string) (Solver, error) {
	if solver, ok := solvers[cmp.Or(name, "native")]; ok {
		return solver(), nil
	}
	if name == "lpsolve" {
		return nil, fmt.Errorf("this binary has no %s solver; build one with: make build TAGS=lpsolve", name)
	}
	return nil, fmt.Errorf("unknown solver %q; choose from %s", name, strings.Join(slices.Sorted(maps.Keys(solvers)), ", "))
}

// MaxVariables is the most candidates worth choosing that one sentence may have.
const MaxVariables = 5000

// Scores are rounded to a millionth, so that optima compare exactly and the
// order of a sum cannot break a tie. They saturate far above any real score.
const (
	resolution = 1e6
	maxScore   = 1e9
)

// An Engine states the problem of a sentence and has it solved.
type Engine struct {
	Constraints Constraints
	Solver      Solver

	problem    Problem
	candidates []int32 // of each variable
	solution   []bool
}

// Choose marks the consistent set of candidates with the highest total of score − bias.
func (e *Engine) Choose(candidates []Candidate, scores []float64, bias float64, chosen []bool) error {
	problem, err := e.State(candidates, scores, bias)
	if err != nil {
		return err
	}
	e.solution = scratch.Zeroed(e.solution, len(problem.Weights))
	if err := e.Solver.Solve(problem, e.solution); err != nil {
		return err
	}
	clear(chosen)
	for variable, candidate := range e.candidates {
		chosen[candidate] = e.solution[variable]
	}
	return nil
}

// State turns candidates into a problem, which is valid until the next call.
// It leaves out those that no optimum needs.
func (e *Engine) State(candidates []Candidate, scores []float64, bias float64) (*Problem, error) {
	p := &e.problem
	p.Weights, p.Conflicts, p.Needs, e.candidates = p.Weights[:0], p.Conflicts[:0], p.Needs[:0], e.candidates[:0]
	for i := range candidates {
		weight := int64(math.Round(resolution * max(-maxScore, min(scores[i]-bias, maxScore))))
		if weight > 0 || e.Constraints&ReferenceHasBase != 0 && isBaseOfAny(&candidates[i], candidates) {
			p.Weights, e.candidates = append(p.Weights, weight), append(e.candidates, int32(i))
		}
	}
	if len(p.Weights) > MaxVariables {
		return nil, fmt.Errorf("%d candidates are worth choosing, over the limit of %d in a sentence; raise --bias or split the sentence", len(p.Weights), MaxVariables)
	}
	for v, i := range e.candidates {
		a := &candidates[i]
		for w, j := range e.candidates[:v] {
			if b := &candidates[j]; (a.Predicate == b.Predicate || a.Overlaps(b.Span)) && e.Constraints.Broken(a, b) != 0 {
				p.Conflicts = append(p.Conflicts, [2]int32{int32(w), int32(v)})
			}
		}
		if e.Constraints.NeedsBase(a) {
			need := Need{Variable: int32(v)}
			for w, j := range e.candidates {
				if candidates[j].IsBaseOf(a) {
					need.Bases = append(need.Bases, int32(w))
				}
			}
			p.Needs = append(p.Needs, need)
		}
	}
	return p, nil
}

func isBaseOfAny(base *Candidate, candidates []Candidate) bool {
	for i := range candidates {
		if base.IsBaseOf(&candidates[i]) {
			return true
		}
	}
	return false
}
