package combine

import (
	"cmp"
	"slices"
	"sync"

	"github.com/rolecall-srl/rolecall/host/features"
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/parallel"
	"github.com/rolecall-srl/rolecall/sdk/score"
)

// Data are the pools of annotated sentences for one set of members. Methods
// that train on the same Data share its pools and features.
type Data struct {
	Members []string // in order of name
	Pools   []pool.Pool
	Keys    []pool.Key

	rows    []*pool.Row
	systems []string
	gamma   float64

	results sync.Map // see shared
}

// shared computes a result once for each key, however many methods ask for it.
func shared[T any](d *Data, key any, compute func() (T, error)) (T, error) {
	once, _ := d.results.LoadOrStore(key, sync.OnceValues(compute))
	return once.(func() (T, error))()
}

// NewData builds the pools of rows, whose answers come from the named systems.
func NewData(rows []*pool.Row, systems, members []string, gamma float64) (*Data, error) {
	d := &Data{
		Members: slices.Sorted(slices.Values(members)), rows: rows, systems: systems, gamma: gamma,
		Pools: make([]pool.Pool, len(rows)), Keys: make([]pool.Key, len(rows)),
	}
	errs := make([]error, len(rows))
	parallel.With(len(rows), func() func(int) {
		builder := builderOf(d.Members, systems, gamma)
		return func(i int) {
			if errs[i] = builder.Build(&d.Pools[i], rows[i]); errs[i] == nil {
				d.Keys[i] = d.Pools[i].Grade(rows[i].Gold)
			}
		}
	})
	return d, cmp.Or(errs...)
}

// profile sums up what the pools hold.
type profile struct {
	available  features.Sets
	rated, raw pool.Members
	words      bool
}

func profileOf(pools []pool.Pool) (p profile) {
	for i := range pools {
		p.available, p.rated, p.raw = p.available|features.Available(&pools[i]), p.rated|pools[i].Rated, p.raw|pools[i].Raw
		p.words = p.words || pools[i].Sentence.Words != nil
	}
	return p
}

// memberCounts scores one member on each sentence.
func (d *Data) memberCounts(member int) []score.Counts {
	counts := make([]score.Counts, len(d.Pools))
	var chosen []bool
	for i := range d.Pools {
		chosen = chosen[:0]
		for _, votes := range d.Pools[i].Votes {
			chosen = append(chosen, votes.Has(member))
		}
		counts[i] = d.Keys[i].Counts(chosen)
	}
	return counts
}

// Digest tells different training data apart.
func (d *Data) Digest() uint64 {
	census := pool.Census{Systems: make([]pool.SystemCensus, len(d.systems))}
	gold := feature.Key(0)
	for i := range d.Pools {
		census.Add(&d.Pools[i], d.Keys[i].Correct)
		gold = gold.Int(d.Keys[i].Gold).Int(census.Chosen)
	}
	return uint64(census.Digest.With(gold))
}

// newScores returns room for a score of every candidate.
func (d *Data) newScores() [][]float64 {
	scores := make([][]float64, len(d.Pools))
	for i := range scores {
		scores[i] = make([]float64, len(d.Pools[i].Candidates))
	}
	return scores
}

// scoreAll applies a model to the training pools themselves.
func (d *Data) scoreAll(m *Model) [][]float64 {
	scores := d.newScores()
	parallel.With(len(d.Pools), func() func(int) {
		score := m.scorer.scoring(m)
		return func(i int) { score(&d.Pools[i], scores[i]) }
	})
	return scores
}

// Block returns the range [first, end) of the k-th of n contiguous blocks of count items.
func Block(count, k, n int) (first, end int) { return k * count / n, (k + 1) * count / n }
