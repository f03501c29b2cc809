package score

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
)

// Resamples is how many bootstrap samples an interval rests on.
const Resamples = 1000

// A Series holds the counts of each sentence, for resampling. It keeps each
// distinct outcome once, since sentences have few of them.
type Series struct {
	outcomes []Counts
	ids      map[Counts]int
	order    []byte // each sentence's id as a varint: a byte or two, even for a million sentences
	count    int
}

// Add appends a sentence.
func (s *Series) Add(counts Counts) {
	id, ok := s.ids[counts]
	if !ok {
		if s.ids == nil {
			s.ids = map[Counts]int{}
		}
		id = len(s.outcomes)
		s.ids[counts], s.outcomes = id, append(s.outcomes, counts)
	}
	s.order, s.count = binary.AppendUvarint(s.order, uint64(id)), s.count+1
}

// each returns a function that gives the sentences' counts in turn.
func (s *Series) each() func() Counts {
	rest := s.order
	return func() Counts {
		id, size := binary.Uvarint(rest)
		rest = rest[size:]
		return s.outcomes[id]
	}
}

// An Interval is a figure with its 95% percentile bootstrap interval.
type Interval struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// F1 returns the F1 of the series with its interval, from resampling sentences.
func (s *Series) F1(seed uint64) Interval {
	return Compare(s, &Series{outcomes: []Counts{{}}, order: make([]byte, s.count), count: s.count}, seed).Interval
}

// A Difference is how much better one output is than another on the same sentences.
type Difference struct {
	Interval
	P float64 `json:"p"` // two-sided: how often resampling reverses or erases it
}

// Significant reports whether the interval excludes zero.
func (d Difference) Significant() bool { return d.Low > 0 || d.High < 0 }

// maxBlocks bounds the cost on huge corpora: beyond it, sentences are dealt at
// random into this many blocks, which are resampled whole. The sums vary alike.
const maxBlocks = 8192

// Compare returns F1(a) − F1(b) by the paired bootstrap. The series must be of the same sentences.
func Compare(a, b *Series, seed uint64) Difference {
	random := rand.New(rand.NewPCG(seed, 0))
	blocks := make([][2]Counts, min(a.count, maxBlocks))
	nextA, nextB := a.each(), b.each()
	for i := range a.count {
		block := i
		if a.count > maxBlocks {
			block = random.IntN(maxBlocks)
		}
		blocks[block][0].Add(nextA())
		blocks[block][1].Add(nextB())
	}
	gain := func(pick func(i int) int) float64 {
		var first, second Counts
		for i := range blocks {
			block := &blocks[pick(i)]
			first.Add(block[0])
			second.Add(block[1])
		}
		return first.F1() - second.F1()
	}
	gains, above, below := make([]float64, Resamples), 1, 1
	for i := range gains {
		gains[i] = gain(func(int) int { return random.IntN(len(blocks)) })
		if gains[i] >= 0 {
			above++
		}
		if gains[i] <= 0 {
			below++
		}
	}
	slices.Sort(gains)
	const tail = Resamples / 40
	return Difference{
		Interval{gain(func(i int) int { return i }), gains[tail], gains[Resamples-1-tail]},
		min(1, 2*float64(min(above, below))/(Resamples+1)),
	}
}

func (d Difference) String() string {
	verdict := "significant"
	if !d.Significant() {
		verdict = "not significant"
	}
	return fmt.Sprintf("%+.2f F1 (95%% interval %+.2f to %+.2f, p = %.3f, %s)", d.Value, d.Low, d.High, d.P, verdict)
}
