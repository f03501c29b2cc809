package host_test

import (
	"bytes"
	"math"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rolecall-srl/rolecall/host"
	"github.com/rolecall-srl/rolecall/host/builtin"
	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/host/experiment"
	"github.com/rolecall-srl/rolecall/host/internal/sample"
	"github.com/rolecall-srl/rolecall/host/project"
	"github.com/rolecall-srl/rolecall/internal/shareddata"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/score"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

var h host.Host

func TestMain(m *testing.M) {
	h.Launcher = builtin.Main()
	os.Exit(m.Run())
}

func run(t *testing.T, job host.Job) ([]srl.Sentence, *host.Summary) {
	t.Helper()
	var sentences []srl.Sentence
	summary, err := h.Combine(t.Context(), job, host.Output{Each: func(s *srl.Sentence) error {
		sentences = append(sentences, *s)
		return nil
	}})
	if err != nil {
		t.Fatal(err)
	}
	return sentences, summary
}

func jobOf(p *project.Project, split, method string) host.Job {
	return host.Job{Project: p, Split: split, Settings: combine.Settings{Method: method}}
}

func TestEveryMethodBeatsIndependentMembers(t *testing.T) {
	p := sample.Project(t, 300, 300, 0.3, 0.3, 0.35, 0.4, 0.4)
	for _, method := range combine.MethodNames() {
		if _, summary := run(t, jobOf(p, "test", method)); summary.Gain.Low < 3 {
			t.Errorf("%s gains only %s", method, summary.Gain)
		}
	}
}

func TestOwnGoldNeverChangesASentencesOutput(t *testing.T) {
	p := sample.Project(t, 60, 1, 0.3, 0.31, 0.32, 0.33)
	for _, method := range combine.MethodNames() {
		job := jobOf(p, "dev", method)
		job.Top, job.Folds = 3, 3
		gold := sample.Gold(60, uint64(len("dev")))
		sample.Write(t, p.Splits["dev"].Corpus, gold)
		before, _ := run(t, job)
		// The whole middle fold now agrees with the last system, which would rank it first.
		last, err := format.ReadFile(project.ForSplit(p.Systems[3].Replay, "dev"), format.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for i := 20; i < 40; i++ {
			gold[i].Frames = last[i].Frames
		}
		sample.Write(t, p.Splits["dev"].Corpus, gold)
		after, _ := run(t, job)
		if !reflect.DeepEqual(before[20:40], after[20:40]) {
			t.Errorf("%s: changing a fold's gold changed its output", method)
		}
		if reflect.DeepEqual(before[:20], after[:20]) {
			t.Errorf("%s: the other folds did not learn from the change, so this test shows nothing", method)
		}
	}
}

func TestOutputIgnoresMemberOrderCoresAndSaving(t *testing.T) {
	p := sample.Project(t, 100, 300, 0.3, 0.4, 0.4, 0.5)
	reversed := *p
	reversed.Systems = slices.Clone(p.Systems)
	slices.Reverse(reversed.Systems)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, method := range combine.MethodNames() {
		runtime.GOMAXPROCS(1)
		want, _ := run(t, jobOf(p, "test", method))
		runtime.GOMAXPROCS(5)
		model, err := h.Train(t.Context(), jobOf(&reversed, "", method))
		if err != nil {
			t.Fatal(err)
		}
		var file bytes.Buffer
		if err := model.Write(&file); err != nil {
			t.Fatal(err)
		}
		job := jobOf(&reversed, "test", "")
		if job.Model, err = combine.Read(file.Bytes()); err != nil {
			t.Fatal(err)
		}
		if got, _ := run(t, job); !reflect.DeepEqual(got, want) {
			t.Errorf("%s differs", method)
		}
	}
}

func TestTheDefaultKeepsUpWithTheBestMember(t *testing.T) {
	for name, p := range map[string]*project.Project{
		"one strong among weak": sample.Project(t, 500, 1000, 0.05, 0.8, 0.8, 0.8),
		"two systems":           sample.Project(t, 500, 1000, 0.1, 0.4),
		"one system":            sample.Project(t, 500, 1000, 0.2),
		"a random system":       sample.Project(t, 500, 1000, 0.2, 0.3, 1),
		"little gold":           sample.Project(t, 20, 1000, 0.1, 0.5, 0.5),
	} {
		if _, summary := run(t, jobOf(p, "test", "")); summary.Method != "stack" || summary.Gain.Value < -0.1 {
			t.Errorf("%s: %s gains %s", name, summary.Method, summary.Gain)
		}
	}
}

func TestLabelsThatTrainingNeverSawSurvive(t *testing.T) {
	p := sample.Project(t, 200, 50, 0.2, 0.2, 0.2)
	gold := sample.Gold(50, 9)
	for i := range gold {
		gold[i].Frames[0].Arguments[1].Label = "Theme"
	}
	sample.Write(t, p.Splits["test"].Corpus, gold)
	for _, system := range p.Systems {
		sample.Write(t, project.ForSplit(system.Replay, "test"), gold)
	}
	for _, method := range []string{"svm", "perceptron", "stack"} {
		if _, summary := run(t, jobOf(p, "test", method)); summary.Ensemble.F1 != 100 {
			t.Errorf("%s has F1 %.2f where every system is right", method, summary.Ensemble.F1)
		}
	}
}

func TestBiasTradesRecallForPrecision(t *testing.T) {
	p := sample.Project(t, 200, 200, 0.5, 0.5, 0.6, 0.6)
	for _, method := range combine.Methods {
		low, high := jobOf(p, "test", method.Name), jobOf(p, "test", method.Name)
		if low.Bias, high.Bias = new(0.5), new(2.5); method.Learns {
			low.Bias, high.Bias = new(-0.9), new(0.9)
		}
		_, eager := run(t, low)
		if _, wary := run(t, high); wary.Ensemble.Precision <= eager.Ensemble.Precision || wary.Ensemble.Recall >= eager.Ensemble.Recall {
			t.Errorf("%s: %+v, then %+v", method.Name, eager.Ensemble.Figures, wary.Ensemble.Figures)
		}
	}
}

func TestPartialGoldTrainsOnThePartAndLabelsTheRest(t *testing.T) {
	p := sample.Project(t, 400, 1, 0.3, 0.3, 0.3)
	gold := sample.Gold(400, uint64(len("dev")))
	for i := range gold {
		if i%4 != 0 {
			gold[i].Frames = nil
		}
	}
	sample.Write(t, p.Splits["dev"].Corpus, gold)
	sentences, summary := run(t, jobOf(p, "dev", ""))
	if summary.Annotated != 100 || summary.Folds != experiment.DefaultFolds || len(sentences) != 400 || len(sentences[399].Frames[0].Arguments) < 2 {
		t.Errorf("%d sentences, the last %+v: %s", len(sentences), sentences[399], summary)
	}
}

func TestRawScoresGoThroughTheSoftmax(t *testing.T) {
	p := sample.Project(t, 1, 1, 0.1)
	s := sample.Gold(1, 1)
	s[0].Frames[0].Arguments = []srl.Argument{{Label: "A0", Span: srl.Span{End: 2}, Scores: map[srl.Label]float64{"ARG0": 3, "A1": 1, "O": -1}}}
	sample.Write(t, project.ForSplit(p.Systems[0].Replay, "test"), s)
	p.Train, p.Splits["test"] = "", project.Split{}
	job := jobOf(p, "test", "ilp")
	job.Gamma = 0.5
	sentences, _ := run(t, job)
	want := math.Exp(1.5) / (math.Exp(1.5) + math.Exp(0.5) + math.Exp(-0.5))
	if got := *sentences[0].Frames[0].Arguments[0].Prob; math.Abs(got-want) > 1e-4 {
		t.Errorf("probability %v, want %v", got, want)
	}
}

func TestSelectDropsWhatOnlyDoesHarm(t *testing.T) {
	job := jobOf(sample.Project(t, 300, 1, 0.2, 0.2, 0.2, 1, 1, 1, 1), "", "vote")
	job.Select = true
	model, err := h.Train(t.Context(), job)
	if err != nil || !strings.HasPrefix(strings.Join(model.Members, " "), "s0 s1 s2") || len(model.Members) > 5 {
		t.Errorf("%v, %v", model, err)
	}
}

func TestRealPools(t *testing.T) {
	for _, c := range []struct {
		project, split, method string
		atLeast                float64
	}{
		{"ewt/probs.toml", "test", "ilp", 76.6}, {"ewt/props.toml", "test", "vote", 76.0},
		{"ewt/probs.toml", "test", "svm", 76.7}, {"ewt/props.toml", "test", "perceptron", 76.1},
		{"ewt/probs.toml", "test", "stack", 77.2}, {"conll05/devel.toml", "devel", "stack", 86.2},
	} {
		p, err := project.Load(shareddata.Path(t, c.project))
		if err != nil {
			t.Fatal(err)
		}
		sentences, summary := run(t, jobOf(p, c.split, c.method))
		if summary.Ensemble.F1 < c.atLeast {
			t.Errorf("%s by %s has F1 %.2f, below %.1f", c.project, c.method, summary.Ensemble.F1, c.atLeast)
		}
		if c.method == "stack" {
			checkCalibration(t, sentences, summary)
		}
	}
}

// checkCalibration compares the mean probability of the chosen arguments with how many are right.
func checkCalibration(t *testing.T, sentences []srl.Sentence, summary *host.Summary) {
	t.Helper()
	mean := 0.0
	for _, s := range sentences {
		for _, frame := range s.Frames {
			for _, whole := range frame.Wholes(nil) {
				if whole.Role != srl.VerbRole {
					mean += 100 * *whole.First.Prob / float64(summary.Ensemble.Arguments)
				}
			}
		}
	}
	if math.Abs(mean-summary.Ensemble.Precision) > 2.5 {
		t.Errorf("the mean probability is %.1f%%, but precision is %.1f%%", mean, summary.Ensemble.Precision)
	}
}

// Section 8.2: by votes, then by length. The sum of votes would prefer the two short arguments.
func TestGreedyBaselines(t *testing.T) {
	p := sample.Project(t, 1, 1, 1, 1, 1)
	p.Train, p.Splits["test"] = "", project.Split{}
	tmp := func(start, end int) srl.Argument {
		return srl.Argument{Label: "AM-TMP", Span: srl.Span{Start: start, End: end}}
	}
	for i, arguments := range [][]srl.Argument{{tmp(0, 2), tmp(4, 8)}, {tmp(0, 2), tmp(4, 5), tmp(6, 7)}, {tmp(0, 2)}} {
		sample.Write(t, project.ForSplit(p.Systems[i].Replay, "test"), []srl.Sentence{{Length: 9, Frames: []srl.Frame{{Predicate: 3, Arguments: arguments}}}})
	}
	for baseline, want := range map[string][]int{"recall": {2, 4, 8}, "precision": {2, 4}} {
		job := jobOf(p, "test", "greedy")
		job.Baseline = baseline
		sentences, _ := run(t, job)
		var ends []int
		for _, argument := range sentences[0].Frames[0].Arguments {
			ends = append(ends, argument.End)
		}
		if !slices.Equal(ends, want) {
			t.Errorf("%s: arguments end at %v, want %v", baseline, ends, want)
		}
	}
}

func TestRerankTakesOneSystemsWholeFrame(t *testing.T) {
	p := sample.Project(t, 100, 100, 0.5, 0.5, 0.5)
	job := jobOf(p, "test", "rerank")
	job.Constraints = "1" // the sample's systems repeat core labels
	sentences, _ := run(t, job)
	matched := make([]bool, len(sentences))
	for _, system := range p.Systems {
		own, err := format.ReadFile(project.ForSplit(system.Replay, "test"), format.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for i := range own {
			counts := new(score.Tally).Add(own[i].Frames, sentences[i].Frames)
			matched[i] = matched[i] || counts.Excess+counts.Missed == 0
		}
	}
	if i := slices.Index(matched, false); i >= 0 {
		t.Errorf("no system has the frame %+v", sentences[i].Frames)
	}
}

func TestAllenNLPsTwoModelsCombine(t *testing.T) {
	files := []string{shareddata.Path(t, "formats/allennlp-bert.jsonl"), shareddata.Path(t, "formats/allennlp-bilstm.jsonl")}
	sentences, summary := run(t, host.Job{Project: project.FromFiles(files, "", format.Options{})})
	if agreement := summary.Systems[0].Agreement; sentences[0].Words == nil || agreement < 50 || agreement == 100 {
		t.Errorf("%+v\n%s", sentences[0], summary)
	}
}
