package study

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/host/experiment"
	"github.com/rolecall-srl/rolecall/host/table"
	"github.com/rolecall-srl/rolecall/internal/parallel"
)

// A Scale is the study of section 8.6: ensembles of the best k systems, for growing k.
type Scale struct {
	Systems   []SystemRow `json:"systems"`
	Pools     []PoolRow   `json:"pools"`
	Rows      []Row       `json:"rows"`
	Signature string      `json:"signature"`
}

// A SystemRow is one system's own score: Table 10.
type SystemRow struct {
	Split string `json:"split"`
	Name  string `json:"name"`
	Rank  int    `json:"rank"`
	experiment.Figures
	Result *experiment.Result `json:"-"`
}

// A PoolRow describes the pool of k systems: Table 11.
type PoolRow struct {
	Split   string   `json:"split"`
	K       int      `json:"k"`
	Members []string `json:"members"` // under cross-validation, those of the first fold
	Ceiling
}

// A Row is one method's score on the pool of k systems: Table 12.
type Row struct {
	Split   string   `json:"split"`
	K       int      `json:"k"`
	Method  string   `json:"method"`
	Members []string `json:"members"`
	experiment.Figures
	Low     float64  `json:"f1_low"`
	High    float64  `json:"f1_high"`
	Outcome *Outcome `json:"-"`
}

// Sizes are the paper's: 2, 4, and so on, then all the systems.
func Sizes(systems int) (sizes []int) {
	for k := 2; k < systems; k += 2 {
		sizes = append(sizes, k)
	}
	return append(sizes, systems)
}

// Scale runs each method at each size. Nil stands for the usual sizes, and for every method.
func (s *Study) Scale(ctx context.Context, sizes []int, methods []string) (scale *Scale, err error) {
	if sizes == nil {
		sizes = Sizes(len(s.Systems))
	}
	if methods == nil {
		methods = combine.MethodNames()
	}
	if slices.Min(sizes) < 1 || slices.Max(sizes) > len(s.Systems) {
		return nil, fmt.Errorf("--k must be from 1 to the %d systems that there are", len(s.Systems))
	}
	pools, rows := make([]PoolRow, len(s.Splits)*len(sizes)), make([]Row, len(s.Splits)*len(sizes)*len(methods))
	var done atomic.Int64
	err = parallel.Try(len(sizes), func(i int) error {
		i = len(sizes) - 1 - i // the largest first, so that the cores finish together
		trained := map[*experiment.Design]*ensembleModels{}
		for j, split := range s.Splits {
			if trained[split.Design] == nil {
				trained[split.Design] = &ensembleModels{}
			}
			at := j*len(sizes) + i
			err := s.scaleOne(ctx, split, sizes[i], methods, trained[split.Design], &pools[at], rows[at*len(methods):][:len(methods)], func() {
				s.host.Step("training and scoring ensembles", int(done.Add(1)), len(rows))
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	scale = &Scale{Systems: s.systemRows(), Pools: pools, Rows: rows}
	scale.Signature, err = s.Signature()
	return scale, err
}

// ensembleModels are trained once for all the splits that learn from the same gold.
type ensembleModels struct {
	*experiment.Ensemble
	fitted []*experiment.Fitted // by method
}

func (s *Study) scaleOne(ctx context.Context, split *Split, k int, methods []string, models *ensembleModels, pool *PoolRow, rows []Row, step func()) (err error) {
	if models.Ensemble == nil {
		if models.Ensemble, err = split.Design.Choose(ctx, experiment.Choice{Top: k, Rank: s.Rank}, s.Settings); err != nil {
			return err
		}
	}
	for m, method := range methods {
		if m == len(models.fitted) {
			settings := s.Settings
			settings.Method = method
			fitted, err := models.Fit(ctx, settings)
			if err != nil {
				return err
			}
			models.fitted = append(models.fitted, fitted)
		}
		outcome, err := s.Apply(split, models.fitted[m])
		if err != nil {
			return err
		}
		interval := outcome.Series.F1(s.Seed)
		rows[m] = Row{split.Name, k, method, models.Members[0], outcome.Figures(), interval.Low, interval.High, outcome}
		step()
	}
	*pool = PoolRow{Split: split.Name, K: k, Members: models.Members[0]}
	pool.Ceiling, err = s.Ceiling(split, models.fitted[0])
	return err
}

func (s *Study) systemRows() (rows []SystemRow) {
	for _, split := range s.Splits {
		ranking, _ := split.Design.Ranking()
		if s.Rank == "listed" {
			ranking = s.Systems
		}
		own := make([]SystemRow, len(ranking))
		parallel.For(len(ranking), func(rank int) {
			result, system := &experiment.Result{}, slices.Index(s.Systems, ranking[rank])
			for i := range split.Rows {
				result.Add(&split.Rows[i], split.Rows[i].Answers[system])
			}
			own[rank] = SystemRow{split.Name, ranking[rank], rank + 1, result.Figures(), result}
		})
		rows = append(rows, own...)
	}
	return rows
}

// Tables are the systems, the pools and the methods.
func (s *Scale) Tables() []*table.Table {
	systems := table.New("The systems, ranked on the training split", "split", "rank", "system", "PProps", "precision", "recall", "F1")
	for _, r := range s.Systems {
		systems.Add(r.Split, r.Rank, r.Name, r.PProps, r.Precision, r.Recall, r.F1)
	}
	pools := table.New("The pools, and the F1 of their oracles", "split", "pool", "candidates/sentence", "oracle", "frames/sentence", "rerank oracle", "members")
	for i, r := range s.Pools {
		members := strings.Join(r.Members, ", ")
		if i > 0 && s.Pools[i-1].Split == r.Split && s.Pools[i-1].K < r.K {
			members = fmt.Sprintf("C%d, %s", s.Pools[i-1].K, strings.Join(r.Members[s.Pools[i-1].K:], ", "))
		}
		pools.Add(r.Split, fmt.Sprint("C", r.K), r.Candidates, r.Oracle.F1, r.Frames, r.Reranking.F1, members)
	}
	methods := table.New("The ensembles, with 95% bootstrap intervals", "split", "pool", "method", "PProps", "precision", "recall", "F1", "low", "high")
	for _, r := range s.Rows {
		methods.Add(r.Split, fmt.Sprint("C", r.K), r.Method, r.PProps, r.Precision, r.Recall, r.F1, r.Low, r.High)
	}
	return []*table.Table{systems, pools, methods}
}

// Flat is the study as one table, for a spreadsheet.
func (s *Scale) Flat() *table.Table {
	t := table.New("", "split", "k", "method", "pprops", "precision", "recall", "f1", "f1_low", "f1_high",
		"candidates_per_sentence", "frames_per_sentence", "oracle_f1", "rerank_oracle_f1", "members", "signature")
	for i, r := range s.Rows {
		p := s.Pools[i*len(s.Pools)/len(s.Rows)]
		t.Add(r.Split, r.K, r.Method, r.PProps, r.Precision, r.Recall, r.F1, r.Low, r.High,
			p.Candidates, p.Frames, p.Oracle.F1, p.Reranking.F1, strings.Join(r.Members, ", "), s.Signature)
	}
	return t
}
