package features

import (
	"slices"
	"testing"

	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func argument(label srl.Label, start, end int) srl.Argument {
	return srl.Argument{Label: label, Span: srl.Span{Start: start, End: end}}
}

func build(t *testing.T, answers ...[]srl.Frame) pool.Pool {
	t.Helper()
	var p pool.Pool
	builder := pool.Builder{Members: []int{0, 1, 2}[:len(answers)]}
	if err := builder.Build(&p, &pool.Row{Sentence: srl.Sentence{Length: 12, Frames: answers[0]}, Answers: answers}); err != nil {
		t.Fatal(err)
	}
	return p
}

// The case of the paper's Figure 5, as section 6 describes it, with a second predicate.
func TestOverlapAndSequences(t *testing.T) {
	const m1, m2, m3 = 1, 2, 4
	p := build(t,
		[]srl.Frame{{Predicate: 3, Arguments: []srl.Argument{argument("A0", 0, 3), argument("A1", 4, 7), argument("A2", 7, 10)}}, {Predicate: 11}},
		[]srl.Frame{{Predicate: 3, Arguments: []srl.Argument{argument("A1", 4, 7), argument("A4", 7, 10)}}},
		[]srl.Frame{{Predicate: 3, Arguments: []srl.Argument{argument("A0", 1, 3)}}, {Predicate: 11, Arguments: []srl.Argument{argument("A0", 5, 10)}}},
	)
	e := Extractor{Sets: All}
	e.Reset(&p)
	// The candidates are in order: A0 of M1, A0 of M3, A1, A2, A4.
	for c, want := range map[int]overlap{
		0: {own: [relations]pool.Members{inside: m3}},
		1: {own: [relations]pool.Members{around: m1}},
		2: {other: [relations]pool.Members{crossing: m3}},
		3: {own: [relations]pool.Members{sameSpan: m2}, other: [relations]pool.Members{around: m3}},
	} {
		if e.overlaps[c] != want {
			t.Errorf("candidate %d: %v, want %v", c, e.overlaps[c], want)
		}
	}
	sequence := sequenceKey.Int(0)
	for _, label := range []srl.Label{"A0", "V", "A1", "A2"} {
		sequence = sequence.With(roleKey(label.Role()))
	}
	if keys := e.Append(nil, 2); p.Votes[2] != m1|m2 || !slices.Contains(keys, sequence) || !slices.Contains(keys, votesKey.Int(-2)) {
		t.Error("A1 lacks its two votes, or M1's sequence A0 V A1 A2")
	}
}

func TestProbabilitiesFallEvenlyIntoFiveBins(t *testing.T) {
	var pools []pool.Pool
	for i := range 100 {
		a := argument("A0", 0, 1)
		a.Prob = new(float64(i*i) / 1e4)
		pools = append(pools, build(t, []srl.Frame{{Predicate: 3, Arguments: []srl.Argument{a}}}))
	}
	e, counts := Extractor{Bins: NewBins(pools)}, map[any]int{}
	for i := range pools {
		e.Reset(&pools[i])
		counts[e.probabilities(nil, 0)[0]]++
	}
	for _, count := range counts {
		if len(counts) != 5 || count < 19 || count > 21 {
			t.Fatal(counts)
		}
	}
}
