//go:build unix

package bench

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/rolecall-srl/rolecall/host"
	"github.com/rolecall-srl/rolecall/host/project"
	"github.com/rolecall-srl/rolecall/internal/shareddata"
	"github.com/rolecall-srl/rolecall/internal/testenv"
	"github.com/rolecall-srl/rolecall/sdk/format"
)

// srlEval returns a function that times the official scorer, or skips the benchmark.
func srlEval(b *testing.B) func(gold, predicted string) time.Duration {
	script := os.Getenv("SRL_EVAL")
	if script == "" {
		b.Skip("set SRL_EVAL to the path of srl-eval.pl")
	}
	return func(gold, predicted string) time.Duration {
		return testenv.Time(func() { command(b, "perl", script, "-noW", gold, predicted) })
	}
}

func BenchmarkPeerScore(b *testing.B) {
	peer, rolecall, dir := srlEval(b), testenv.Build(b), b.TempDir()
	sources := [...]string{shareddata.Path(b, "conll05/test.wsj/props/test.wsj.props.gz"), shareddata.Path(b, "conll05/outputs/deepatt-single.test.wsj.props.gz")}
	for _, s := range []shape{oneSentence, usual, {name: "official-layout-x20", copies: 20}, long, asJSON} {
		var ours, theirs [2]string
		for i, source := range sources {
			name := filepath.Join(dir, fmt.Sprint(s.name, i))
			if s.extension == "" {
				ours[i] = repeat(name, must(io.ReadAll(must(format.Decode(must(os.Open(source)))))), s.copies)
				theirs[i] = ours[i]
			} else {
				ours[i], theirs[i] = s.write(name, source), s.as(".props").write(name, source)
			}
		}
		baseline := peer(theirs[0], theirs[1])
		b.Run(s.name, func(b *testing.B) { race(b, rolecall, baseline, "score", ours[0], ours[1]) })
		b.Run(s.name+"/library", func(b *testing.B) {
			testenv.Report(b, testenv.Time(func() { must(h.Score(b.Context(), host.Scoring{Gold: ours[0], Predicted: ours[1:]})) }), baseline)
		})
		// No converter stands beside ours, so its baseline is the script reading the same file.
		b.Run(s.name+"/convert", func(b *testing.B) { race(b, rolecall, baseline, "convert", "--to", "jsonl", ours[0]) })
	}
}

// No other combiner exists to run, so the baseline is the official script scoring just one of the files.
func BenchmarkPeerCombine(b *testing.B) {
	peer, rolecall, dir := srlEval(b), testenv.Build(b), b.TempDir()
	out := filepath.Join(dir, "out.props")
	baselines := map[shape]time.Duration{}
	baseline := func(s shape) time.Duration {
		if s = s.as(".props"); baselines[s] == 0 {
			baselines[s] = peer(s.write(filepath.Join(dir, "gold"), shareddata.Path(b, "ewt/test.props.gz")), s.outputs(b, 1)[0])
		}
		return baselines[s]
	}
	for _, c := range []struct {
		shape
		systems int
	}{{oneSentence, 10}, {usual, 10}, {tenTimes, 10}, {fiftyTimes, 10}, {long, 10}, {asJSON, 10}, {tenTimes, 2}, {tenTimes, 50}} {
		b.Run(fmt.Sprintf("vote/%s/%d-systems", c.name, c.systems), func(b *testing.B) {
			race(b, rolecall, baseline(c.shape), append([]string{"combine", "--method", "vote", "-o", out}, c.outputs(b, c.systems)...)...)
		})
	}
	b.Run("vote/corpus-x10/library", func(b *testing.B) {
		job := host.Job{Project: project.FromFiles(tenTimes.outputs(b, 10), "", format.Options{})}
		testenv.Report(b, testenv.Time(func() { must(h.Combine(b.Context(), job, host.Output{Writer: io.Discard})) }), baseline(tenTimes))
	})
	files := fiftyTimes.outputs(b, 10)
	for _, method := range []string{"svm", "perceptron", "stack"} {
		b.Run(method+"/corpus-x50/10-systems", func(b *testing.B) {
			model := filepath.Join(dir, method+".model")
			rolecall.Run(b, "train", "-c", ewtProject(b, "props.toml").Path, "--method", method, "-o", model)
			race(b, rolecall, baseline(fiftyTimes), append([]string{"combine", "--model", model, "-o", out}, files...)...)
		})
	}
}

// The baseline here is linear growth: our own time on a tenth of the input, times ten.
func BenchmarkPeerLinear(b *testing.B) {
	rolecall, dir := testenv.Build(b), b.TempDir()
	for _, c := range []struct {
		name   string
		copies int
		args   func(gold string, files []string) []string
	}{
		{"score-a-million", 490, func(gold string, files []string) []string { return []string{"score", gold, files[0]} }},
		{"combine-a-million", 490, func(_ string, files []string) []string { return append([]string{"combine"}, files...) }},
		{"train-stack-x10", 10, func(gold string, files []string) []string {
			return append([]string{"train", "--gold", gold, "-o", filepath.Join(dir, "model")}, files...)
		}},
		{"train-svm-x10", 10, func(gold string, files []string) []string {
			return append([]string{"train", "--method", "svm", "--gold", gold, "-o", filepath.Join(dir, "model")}, files...)
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			args := func(copies int) []string {
				s := shape{copies: copies, extension: ".props"}
				return c.args(s.write(filepath.Join(b.TempDir(), "gold"), shareddata.Path(b, "ewt/test.props.gz")), s.outputs(b, 10))
			}
			small, memory := args(c.copies/10), 0.0
			tenth := testenv.Time(func() { memory = command(b, string(rolecall), small...) })
			race(b, rolecall, 10*tenth, args(c.copies)...)
			b.ReportMetric(memory, "tenth-MB")
		})
	}
}
