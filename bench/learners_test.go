//go:build unix

package bench

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rolecall-srl/rolecall/host"
	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/host/features"
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/parallel"
	"github.com/rolecall-srl/rolecall/internal/testenv"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

var paperSVM = combine.Settings{Method: "svm", Preset: "paper"}

// A libsvm holds the paper's features of some pools as libsvm's files, one for each label.
type libsvm struct {
	dir       string
	extractor features.Extractor
	index     *feature.Index
	labels    []*srl.Role // the commonest first
	lengths   map[*srl.Role][]int
}

func newLibsvm(tb testing.TB, train *combine.Data) *libsvm {
	if _, err := exec.LookPath("svm-train"); err != nil {
		tb.Skip("this needs svm-train and svm-predict, from libsvm")
	}
	l := &libsvm{dir: tb.TempDir(), extractor: features.Extractor{Sets: features.Paper &^ (features.PartialSyntax | features.FullSyntax), Bins: features.NewBins(train.Pools)}}
	counts := feature.Counts{}
	l.each(train, func(_ *srl.Role, keys []feature.Key, _ bool) { counts.Add(keys) })
	l.index = counts.Index(2)
	l.lengths = l.write(train, "train")
	for label := range l.lengths {
		l.labels = append(l.labels, label)
	}
	slices.SortFunc(l.labels, func(a, b *srl.Role) int { return len(l.lengths[b]) - len(l.lengths[a]) })
	return l
}

func (l *libsvm) each(data *combine.Data, visit func(label *srl.Role, keys []feature.Key, correct bool)) {
	for i := range data.Pools {
		l.extractor.Reset(&data.Pools[i])
		for c, candidate := range data.Pools[i].Candidates {
			visit(candidate.Role, l.extractor.Append(nil, c), data.Keys[i].Correct[c])
		}
	}
}

func (l *libsvm) path(label *srl.Role, kind string) string {
	return filepath.Join(l.dir, string(label.Name)+"."+kind)
}

// write returns how many features each example has.
func (l *libsvm) write(data *combine.Data, kind string) map[*srl.Role][]int {
	files, lengths := map[*srl.Role][]byte{}, map[*srl.Role][]int{}
	l.each(data, func(label *srl.Role, keys []feature.Key, correct bool) {
		line, ids := files[label], l.index.Append(nil, keys)
		line = append(line, map[bool]string{true: "1", false: "-1"}[correct]...)
		slices.Sort(ids)
		for _, id := range ids {
			line = fmt.Appendf(line, " %d:1", id+1)
		}
		files[label], lengths[label] = append(line, '\n'), append(lengths[label], len(ids))
	})
	for label, text := range files {
		repeat(l.path(label, kind), text, 1)
	}
	return lengths
}

// train runs libsvm on all cores, with the kernel (x·y + 1)² and SVMlight's default C.
func (l *libsvm) train(tb testing.TB) {
	parallel.For(len(l.labels), func(i int) {
		label, norm := l.labels[i], 0.0
		for _, n := range l.lengths[label] {
			norm += math.Sqrt(float64((n+1)*(n+1)-1)) / float64(len(l.lengths[label]))
		}
		command(tb, "svm-train", "-q", "-t", "1", "-d", "2", "-g", "1", "-r", "1", "-m", "1000", "-c", fmt.Sprint(1/(norm*norm)), l.path(label, "train"), l.path(label, "model"))
	})
}

func TestThePapersSVMAgreesWithLibsvm(t *testing.T) {
	p := ewtProject(t, "probs.toml")
	_, train := loadData(t, p, "dev")
	peer := newLibsvm(t, train)
	rows, test := loadData(t, p, "test")
	peer.train(t)
	present, theirs := peer.write(test, "test"), map[*srl.Role][]string{}
	parallel.For(len(peer.labels), func(i int) {
		if label := peer.labels[i]; present[label] != nil {
			command(t, "svm-predict", peer.path(label, "test"), peer.path(label, "model"), peer.path(label, "out"))
		}
	})
	for _, label := range peer.labels {
		text, _ := os.ReadFile(peer.path(label, "out")) // absent if the test split lacks the label
		theirs[label] = strings.Fields(string(text))
	}
	decider, agreed, decisions := must(combine.Train(t.Context(), train, paperSVM)).NewDecider(p.Names(), h.NewSolver()), 0, 0
	for i := range rows {
		if err := decider.Decide(&rows[i]); err != nil {
			t.Fatal(err)
		}
		for c, candidate := range decider.Pool.Candidates {
			if rest := theirs[candidate.Role]; len(rest) > 0 {
				if theirs[candidate.Role], decisions = rest[1:], decisions+1; (rest[0] == "1") == (decider.Scores[c] > 0) {
					agreed++
				}
			}
		}
	}
	if t.Logf("%d of %d decisions agree", agreed, decisions); decisions == 0 || 100*agreed < 99*decisions {
		t.Error("that is under 99%")
	}
}

// Both sides are given the features, which the first run of ours computes and the rest share.
func BenchmarkPeerLibsvm(b *testing.B) {
	_, train := loadData(b, ewtProject(b, "probs.toml"), "dev")
	peer := newLibsvm(b, train)
	testenv.Report(b, testenv.Time(func() { must(combine.Train(b.Context(), train, paperSVM)) }), testenv.Time(func() { peer.train(b) }))
}

func BenchmarkPeerScale(b *testing.B) {
	p, rolecall := ewtProject(b, "probs.toml"), testenv.Build(b)
	on := []string{"-c", p.Path, "--split", "test"}
	b.Run("paper-svm/libsvm-training", func(b *testing.B) {
		rows, _ := loadData(b, p, "dev")
		ranking, _ := must(h.Design(p, p.Names(), rows, host.Source{})).Ranking()
		var training time.Duration
		for k := 2; k <= len(ranking); k += 2 {
			_, train := loadData(b, p, "dev", ranking[:k]...)
			peer := newLibsvm(b, train)
			training += testenv.Time(func() { peer.train(b) })
		}
		race(b, rolecall, training, append([]string{"scale", "--methods", "svm", "--preset", "paper"}, on...)...)
	})
	b.Run("every-method/separate-runs", func(b *testing.B) {
		separately := testenv.Time(func() {
			for k := 2; k <= len(p.Systems); k += 2 {
				for _, method := range combine.MethodNames() {
					command(b, string(rolecall), append([]string{"combine", "--top", strconv.Itoa(k), "--method", method}, on...)...)
				}
			}
		})
		race(b, rolecall, separately, append([]string{"scale"}, on...)...)
	})
}

// LightGBM is given the stack's evidence. Our time also covers computing that, and the pools.
func BenchmarkPeerLightGBMStack(b *testing.B) {
	python, p := testenv.Python(b, "lightgbm"), ewtProject(b, "probs.toml")
	rows, data := loadData(b, p, "dev")
	var matrix bytes.Buffer
	width, extractor := features.EvidenceWidth(len(p.Systems)), features.Extractor{Sets: features.Lexical}
	for i := range data.Pools {
		extractor.Reset(&data.Pools[i])
		for c, correct := range data.Keys[i].Correct {
			row := make([]float32, 1+width)
			if extractor.Evidence(row[1:], c, features.Belief(nil, &data.Pools[i]), features.All&^features.FullSyntax); correct {
				row[0] = 1
			}
			must(0, binary.Write(&matrix, binary.LittleEndian, row))
		}
	}
	path := repeat(filepath.Join(b.TempDir(), "evidence"), matrix.Bytes(), 1)
	printed := must(exec.CommandContext(b.Context(), python, testenv.Path("bench/peers/lightgbm_combiner.py"), path, strconv.Itoa(1+width)).Output())
	var annotated []*pool.Row
	for i := range rows {
		annotated = append(annotated, &rows[i])
	}
	testenv.Report(b, testenv.Time(func() {
		must(combine.Train(b.Context(), must(combine.NewData(annotated, p.Names(), p.Names(), 1)), combine.Settings{}))
	}), must(time.ParseDuration(strings.TrimSpace(string(printed)))))
}
