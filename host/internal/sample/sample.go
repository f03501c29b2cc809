// Package sample makes seeded corpora and systems for tests.
package sample

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/rolecall-srl/rolecall/host/project"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

var labels = []srl.Label{"A0", "A1", "A2", "AM-TMP", "AM-LOC"}

// Gold returns sentences of twelve words, each with one predicate and three arguments.
func Gold(count int, seed uint64) []srl.Sentence {
	random, sentences := rand.New(rand.NewPCG(seed, 1)), make([]srl.Sentence, count)
	for i := range sentences {
		s := &sentences[i]
		s.Index, s.Length = i, 12
		for range s.Length {
			s.Words = append(s.Words, fmt.Sprint("w", random.IntN(50)))
		}
		frame := srl.Frame{Predicate: 3, Lemma: fmt.Sprint("verb", random.IntN(10))}
		for j, start := range []int{0, 4, 8} {
			frame.Arguments = append(frame.Arguments, srl.Argument{Label: labels[j+j/2*random.IntN(3)], Span: srl.Span{Start: start, End: start + 2 + random.IntN(2)}})
		}
		s.Frames = []srl.Frame{frame}
	}
	return sentences
}

// Noisy returns gold with a share of its arguments dropped, mislabelled or cut short.
func Noisy(gold []srl.Sentence, share float64, seed uint64) []srl.Sentence {
	random, sentences := rand.New(rand.NewPCG(seed, 2)), make([]srl.Sentence, len(gold))
	for i := range gold {
		sentences[i] = gold[i].Only(srl.Targets)
		sentences[i].TargetsOnly = false
		for f := range gold[i].Frames {
			for _, argument := range gold[i].Frames[f].Arguments {
				switch chance := random.Float64() / share; {
				case chance < 0.2:
					continue
				case chance < 0.6:
					argument.Label = labels[random.IntN(len(labels))]
				case chance < 1:
					argument.End = argument.Start + 1 + random.IntN(argument.Len())
				}
				sentences[i].Frames[f].Arguments = append(sentences[i].Frames[f].Arguments, argument)
			}
		}
	}
	return sentences
}

// Write saves sentences in the format of the path's extension.
func Write(tb testing.TB, path string, sentences []srl.Sentence) {
	tb.Helper()
	var text []byte
	var err error
	for i := 0; i < len(sentences) && err == nil; i++ {
		text, err = format.ForPath(path).Append(text, &sentences[i])
	}
	if err == nil {
		err = os.WriteFile(path, text, 0o600)
	}
	if err != nil {
		tb.Fatal(err)
	}
}

// Project writes the splits dev and test, and a system s0, s1, ... for each share of mistakes.
func Project(tb testing.TB, dev, test int, shares ...float64) *project.Project {
	tb.Helper()
	dir := tb.TempDir()
	p := &project.Project{Train: "dev", Splits: map[string]project.Split{}}
	for i := range shares {
		p.Systems = append(p.Systems, project.System{Name: fmt.Sprint("s", i), Replay: filepath.Join(dir, fmt.Sprint("s", i, ".{split}.jsonl"))})
	}
	for split, count := range map[string]int{"dev": dev, "test": test} {
		gold := Gold(count, uint64(len(split)))
		p.Splits[split] = project.Split{Corpus: filepath.Join(dir, split+".jsonl")}
		Write(tb, p.Splits[split].Corpus, gold)
		for i, share := range shares {
			Write(tb, project.ForSplit(p.Systems[i].Replay, split), Noisy(gold, share, uint64(10*i+len(split))))
		}
	}
	return p
}
