package infer

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func randomPool(random *rand.Rand, size, tokens, predicates int) ([]Candidate, []float64) {
	labels := []srl.Label{"A0", "A1", "A2", "R-A0", "R-A1", "AM-TMP", "R-AM-TMP", "R-R-A0"}
	candidates, scores := make([]Candidate, size), make([]float64, size)
	for i := range candidates {
		start := random.IntN(tokens)
		extent := srl.Extent{Span: srl.Span{Start: start, End: start + 1 + random.IntN(min(tokens/2, 40))}}
		if random.IntN(5) == 0 {
			extent.Parts = []srl.Span{extent.Span, {Start: extent.End + 1, End: extent.End + 2}}
			extent.End += 2
		}
		candidates[i] = Candidate{random.IntN(predicates), labels[random.IntN(len(labels))].Role(), extent}
		scores[i] = float64(random.IntN(14)-4) / 4
	}
	return candidates, scores
}

// allowed restates the constraints on tokens, with none of the package's logic.
func allowed(constraints Constraints, chosen []Candidate) bool {
	for i, a := range chosen {
		hasBase := false
		for j, b := range chosen {
			same := a.Predicate == b.Predicate
			hasBase = hasBase || same && "R-"+b.Role.Name == a.Role.Name
			if i < j && pairBreaks(a, b, same)&constraints != 0 {
				return false
			}
		}
		if constraints&ReferenceHasBase != 0 && a.Role.Name[0] == 'R' && !hasBase {
			return false
		}
	}
	return true
}

func pairBreaks(a, b Candidate, samePredicate bool) (broken Constraints) {
	mask := func(s srl.Span) uint64 { return 1<<s.End - 1<<s.Start }
	if samePredicate && a.Role == b.Role && len(a.Role.Name) == 2 {
		broken |= NoDuplicateCore
	}
	for i, x := range a.Pieces(nil) {
		for j, y := range b.Pieces(nil) {
			both := mask(x) & mask(y)
			if samePredicate && both != 0 {
				broken |= NoOverlap
			}
			if !samePredicate && both != 0 && both != mask(x) && both != mask(y) {
				broken |= NoCrossing
			}
			adjunct := (a.Role.Name == "AM-TMP" || a.Role.Name == "R-AM-TMP") && slices.Equal(a.Pieces(nil), b.Pieces(nil))
			if !samePredicate && a.Role == b.Role && (adjunct || i > 0 && j > 0 && x == y) {
				broken |= NoSharing
			}
		}
	}
	return broken
}

func subset(candidates []Candidate, scores []float64, has func(int) bool) (chosen []Candidate, total float64) {
	for i := range candidates {
		if has(i) {
			chosen, total = append(chosen, candidates[i]), total+scores[i]
		}
	}
	return chosen, total
}

func solve(t *testing.T, solver string, constraints Constraints, candidates []Candidate, scores []float64) float64 {
	t.Helper()
	engine, marks := Engine{Constraints: constraints, Solver: solvers[solver]()}, make([]bool, len(candidates))
	if err := engine.Choose(candidates, scores, 0, marks); err != nil {
		t.Fatal(err)
	}
	chosen, total := subset(candidates, scores, func(i int) bool { return marks[i] })
	if !allowed(constraints, chosen) {
		t.Fatalf("%s broke constraints %v with %v", solver, constraints, chosen)
	}
	return total
}

func TestSolversMatchBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for constraints := range All + 1 {
		for range 60 {
			candidates, scores := randomPool(random, random.IntN(11), 8, 1+random.IntN(3))
			best := 0.0
			for bits := range 1 << len(candidates) {
				if chosen, total := subset(candidates, scores, func(i int) bool { return bits>>i&1 == 1 }); total > best && allowed(constraints, chosen) {
					best = total
				}
			}
			for solver := range solvers {
				if got := solve(t, solver, constraints, candidates, scores); got != best {
					t.Fatalf("%s under %v found %v, brute force %v: %v %v", solver, constraints, got, best, candidates, scores)
				}
			}
		}
	}
}

// Past 64 variables a set has several words. Pools side by side must score their sum.
func TestWideProblemsScoreTheSumOfTheirParts(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		var all []Candidate
		var allScores []float64
		sum := 0.0
		for part := range 8 {
			candidates, scores := randomPool(random, 25, 30, 1)
			sum += solve(t, "native", PerPredicate, candidates, scores)
			for i := range candidates {
				candidates[i].Predicate = part
			}
			all, allScores = append(all, candidates...), append(allScores, scores...)
		}
		random.Shuffle(len(all), func(i, j int) {
			all[i], all[j], allScores[i], allScores[j] = all[j], all[i], allScores[j], allScores[i]
		})
		if got := solve(t, "native", PerPredicate, all, allScores); math.Abs(got-sum) > 1e-9 {
			t.Fatalf("together %v, apart %v", got, sum)
		}
	}
}

func TestHopelessProblemsAreRefused(t *testing.T) {
	candidates, scores := randomPool(rand.New(rand.NewPCG(3, 3)), 6000, 1000, 100)
	engine := Engine{Constraints: Default, Solver: &Native{}}
	if err := engine.Choose(candidates, scores, 0, make([]bool, len(scores))); !errors.Is(err, ErrTooHard) {
		t.Errorf("got %v, want ErrTooHard", err)
	}
	if _, err := engine.State(candidates, scores, -5); err == nil {
		t.Error("more than MaxVariables were accepted")
	}
}

func TestParseSet(t *testing.T) {
	for list, want := range map[string]string{"1,2,5": "1,2,5", "1-3,6": "1,2,3,6", "2+1": "1,2", "none": "none", "7": "", "3-1": "", "x": ""} {
		if set, err := ParseSet(list, 6); (err != nil) != (want == "") || err == nil && FormatSet(set) != want {
			t.Errorf("ParseSet(%q) = %s, %v", list, FormatSet(set), err)
		}
	}
}
