//go:build unix

package labeler_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"testing"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/learn/sparse"
	"github.com/rolecall-srl/rolecall/internal/shareddata"
	"github.com/rolecall-srl/rolecall/internal/testenv"
	"github.com/rolecall-srl/rolecall/plugins/internal/labeler"
	"github.com/rolecall-srl/rolecall/plugins/model3"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/score"
)

// A result is the F1 of a classifier on the dev examples, and the CPU seconds
// that it took to train and to classify them.
type result struct{ F1, Train, Predict float64 }

// BenchmarkPeerLightGBM gives both learners and LightGBM the same examples,
// model3's on gold trees, and one core. LightGBM trains until it has the
// learner's dev F1. If it never does, the ratio is taken at its best.
func BenchmarkPeerLightGBM(b *testing.B) {
	python := testenv.Python(b, "lightgbm", "sklearn")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	data := training(
		must(format.ReadFile(shareddata.Path(b, "ewt", "train.gold_conll.gz"), format.Options{})),
		must(format.ReadFile(shareddata.Path(b, "ewt", "dev.gold_conll.gz"), format.Options{})))
	open := func(learner string) plugin.System {
		return must(model3.Open(plugin.Config{Options: fmt.Appendf(nil, `{"learner":%q}`, learner)}))
	}
	train, dev, err := labeler.Prepare(b.Context(), open(labeler.AdaBoost), data)
	if err != nil {
		b.Fatal(err)
	}
	learners := []string{labeler.Linear, labeler.AdaBoost}
	arguments := []string{testenv.Path("bench", "peers", "lightgbm_classifier.py"), write(b, "train", libSVM(train)), write(b, "dev", libSVM(dev))}
	var ours, theirs []result
	for _, learner := range learners {
		start := cpuSeconds()
		scorer := must(labeler.Learn(b.Context(), open(learner), data, train, dev))
		seconds := cpuSeconds() - start
		r := classify(scorer, dev)
		r.Train = seconds
		ours, arguments = append(ours, r), append(arguments, fmt.Sprint(r.F1))
	}
	peer := exec.CommandContext(b.Context(), python, arguments...)
	peer.Stderr = os.Stderr
	if err := json.Unmarshal(must(peer.Output()), &theirs); err != nil {
		b.Fatal(err)
	}
	for i, learner := range learners {
		for task, ratio := range map[string]float64{"train": theirs[i].Train / ours[i].Train, "predict": theirs[i].Predict / ours[i].Predict} {
			b.Run(learner+"/"+task, func(b *testing.B) { b.ReportMetric(ratio, "x-faster"); b.ReportMetric(0, "ns/op") })
		}
		b.Logf("%d examples, %d features: %s %+v, LightGBM %+v", len(train.Rows), train.Index.Len(), learner, ours[i], theirs[i])
	}
}

func cpuSeconds() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // cannot fail with these arguments
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}

func classify(scorer sparse.Scorer, data *sparse.Data) result {
	rows := make([][]feature.Key, len(data.Rows))
	for i, row := range data.Rows {
		for _, id := range row {
			rows[i] = append(rows[i], data.Index.Keys()[id])
		}
	}
	var counts score.Counts
	start := cpuSeconds()
	for i, keys := range rows {
		scores := scorer.Scores(keys)
		sparse.Softmax(scores)
		guess, gold := slices.Index(scores, slices.Max(scores)), int(data.Labels[i])
		if guess == gold {
			counts.Correct += min(gold, 1)
		} else {
			counts.Excess, counts.Missed = counts.Excess+min(guess, 1), counts.Missed+min(gold, 1)
		}
	}
	return result{F1: counts.F1(), Predict: cpuSeconds() - start}
}

func libSVM(data *sparse.Data) (text []byte) {
	for i, row := range data.Distinct().Rows {
		text = fmt.Append(text, data.Labels[i])
		for _, id := range row {
			text = fmt.Appendf(text, " %d:1", id)
		}
		text = append(text, '\n')
	}
	return text
}
