package study_test

import (
	"math"
	"os"
	"testing"

	"github.com/rolecall-srl/rolecall/host"
	"github.com/rolecall-srl/rolecall/host/builtin"
	"github.com/rolecall-srl/rolecall/host/internal/sample"
	"github.com/rolecall-srl/rolecall/host/project"
	"github.com/rolecall-srl/rolecall/host/study"
	"github.com/rolecall-srl/rolecall/internal/shareddata"
)

var h host.Host

func TestMain(m *testing.M) {
	h.Launcher = builtin.Main()
	os.Exit(m.Run())
}

func scale(t *testing.T, p *project.Project, methods []string, splits ...string) *study.Scale {
	t.Helper()
	s, err := study.Open(t.Context(), &h, host.Job{Project: p}, splits...)
	if err != nil {
		t.Fatal(err)
	}
	scale, err := s.Scale(t.Context(), nil, methods)
	if err != nil {
		t.Fatal(err)
	}
	return scale
}

func TestARowEqualsItsCombineRun(t *testing.T) {
	p := sample.Project(t, 60, 80, 0.5, 0.3, 0.4)
	rows := scale(t, p, nil, "test", "dev").Rows
	if len(rows) != 2*2*7 {
		t.Fatalf("%d rows", len(rows))
	}
	for _, row := range rows {
		job := host.Job{Project: p, Split: row.Split}
		job.Top, job.Method = row.K, row.Method
		summary, err := h.Combine(t.Context(), job, host.Output{})
		if err != nil || *summary.Ensemble.Figures != row.Figures {
			t.Errorf("%s C%d %s has %+v, but combine gives %v, %v", row.Split, row.K, row.Method, row.Figures, summary, err)
		}
	}
}

// The oracles were computed by an independent implementation, on the same pools.
func TestOraclesOnRealPools(t *testing.T) {
	p, err := project.Load(shareddata.Path(t, "ewt/probs.toml"))
	if err != nil {
		t.Fatal(err)
	}
	pools := scale(t, p, []string{"vote"}, "test").Pools
	for i, want := range []float64{87.58, 89.36, 90.93, 92.52, 93.15} {
		if got := pools[i].Oracle.F1; math.Abs(got-want) > 0.005 || pools[i].Reranking.F1 >= got {
			t.Errorf("C%d: %+v, want an oracle of %.2f", pools[i].K, pools[i].Ceiling, want)
		}
	}
}
