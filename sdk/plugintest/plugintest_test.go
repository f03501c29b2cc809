package plugintest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// The test binary runs itself as a plugin with one named flaw.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "flaw" {
		os.Exit(m.Run())
	}
	plugin.Serve(func(plugin.Config) (plugin.System, error) {
		f := &flawed{flaw: os.Args[2]}
		switch f.flaw {
		case "no model":
			return nil, errors.New("weights.bin is missing")
		case "no methods":
			return struct{ plugin.System }{f}, nil
		case "file":
			return file{}, nil
		}
		return f, nil
	})
}

type flawed struct {
	flaw  string
	calls int
}

func (f *flawed) Describe() plugin.Description {
	d := plugin.Description{Needs: srl.Words | srl.Targets, Uses: srl.Tags, Provides: srl.Tags}
	if f.flaw == "false fingerprint" {
		d.Fingerprint = "1"
	}
	return d
}

func (f *flawed) Label(_ context.Context, request plugin.Request) (plugin.Reply, error) {
	f.calls++
	for i, s := range request.Sentences {
		for j := range s.Frames {
			frame := &s.Frames[j]
			a := srl.Argument{Label: "A1", Span: srl.Span{End: s.Length}}
			switch f.flaw {
			case "inclusive":
				a.End++
			case "subject":
				a.End = frame.Predicate
			case "from one":
				frame.Predicate = (frame.Predicate + 1) % s.Length
			case "bio":
				a.Label = "B-A1"
			case "random", "false fingerprint":
				a.Label = srl.Label(fmt.Sprint("A", f.calls))
			case "leaky":
				a.Label = srl.Label(fmt.Sprint("A", i))
			case "needs tags":
				a.Label = srl.Label(s.Tags[0])
			case "silent":
				continue
			case "heads":
				a.End = 1
				frame.Arguments = append(frame.Arguments, a)
			}
			frame.Arguments = append(frame.Arguments, a)
		}
	}
	return plugin.Reply{Sentences: request.Sentences}, nil
}

func (f *flawed) Annotate(_ context.Context, sentences []srl.Sentence, _ srl.Layers) ([]srl.Sentence, error) {
	for i := range sentences {
		if f.flaw != "no tags" {
			sentences[i].Tags = sentences[i].Words
		}
	}
	return sentences, nil
}

// file has three sentences of the split "dev".
type file struct{}

func (file) Describe() plugin.Description { return plugin.Description{} }

func (file) Label(_ context.Context, request plugin.Request) (plugin.Reply, error) {
	reply := plugin.Reply{End: true}
	for i := request.First; request.Split == "dev" && i < min(3, request.First+request.Count); i++ {
		reply.Sentences = append(reply.Sentences, srl.Sentence{Index: i, Length: 2})
	}
	return reply, nil
}

func command(flaw string) plugin.Command {
	return plugin.Command{Name: "mine", Args: []string{os.Args[0], "flaw", flaw}}
}

func TestFlawsAreNamed(t *testing.T) {
	for flaw, want := range map[string]Finding{
		"no model":          {Failure, "It does not start: weights.bin is missing"},
		"no methods":        {Failure, "neither label"},
		"inclusive":         {Failure, "the end is exclusive"},
		"subject":           {Failure, "a sentence that is only its predicate"},
		"false fingerprint": {Failure, "gives a fingerprint"},
		"no tags":           {Failure, "provides tags, but gave none"},
		"file":              {Failure, `no sentences for the split "sample"`},
		"from one":          {Warning, "counts tokens from 0"},
		"bio":               {Warning, `"B-A1" looks like a BIO tag`},
		"random":            {Warning, "runs cannot be repeated"},
		"leaky":             {Warning, "sent alone"},
		"silent":            {Warning, "no argument at all"},
		"heads":             {Warning, "head words"},
	} {
		t.Run(flaw, func(t *testing.T) {
			t.Parallel()
			report := Check(t.Context(), command(flaw), nil)
			var found []Finding
			for _, finding := range report.Findings {
				if finding.Verdict != OK {
					found = append(found, finding)
				}
			}
			if len(found) != 1 || found[0].Verdict != want.Verdict || !strings.Contains(found[0].Text, want.Text) || report.Passed() != (want.Verdict == Warning) {
				t.Errorf("want only %v, got\n%v", want, report)
			}
		})
	}
}

func TestSoundPluginPasses(t *testing.T) {
	t.Parallel()
	report := Test(t, command("none"), nil)
	if text := report.String(); report.Throughput <= 0 || strings.Contains(text, string(Warning)) || !strings.Contains(text, "mine passed, at") {
		t.Error(text)
	}
}

func TestUndeclaredNeed(t *testing.T) {
	t.Parallel()
	if text := Check(t.Context(), command("needs tags"), nil).String(); !strings.Contains(text, "It fails without tags") {
		t.Error(text)
	}
}

func TestSplitOfAFile(t *testing.T) {
	t.Parallel()
	if report := CheckSplit(t.Context(), command("file"), "dev", nil); !report.Passed() || !strings.Contains(report.String(), "answers 3 sentences") {
		t.Error(report)
	}
}

type recorder struct {
	testing.TB
	failed bool
}

func (r *recorder) Error(...any) { r.failed = true }

func TestTestFails(t *testing.T) {
	t.Parallel()
	r := &recorder{TB: t}
	if Test(r, command("inclusive"), nil); !r.failed {
		t.Error("the author's test passed")
	}
}

func TestSentencesHaveEveryLayer(t *testing.T) {
	sentences := Sample()
	for _, c := range awkward() {
		sentences = append(sentences, c.sentence)
	}
	for _, s := range sentences {
		if err := s.Check(); err != nil || s.Layers() != srl.AllLayers&^srl.Roles {
			t.Errorf("%q has %v: %v", s.Text, s.Layers(), err)
		}
	}
	if got, want := fmt.Sprint(sentences[1].Chunks), "[{NP {0 1}} {VP {1 2}} {ADVP {2 3}} {PP {3 4}} {NP {4 5}}]"; got != want {
		t.Errorf("got chunks %s", got)
	}
}
