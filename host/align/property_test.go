package align_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rolecall-srl/rolecall/host/align"
	"github.com/rolecall-srl/rolecall/internal/shareddata"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func corpus(t *testing.T) []srl.Sentence {
	t.Helper()
	all, err := format.ReadFile(shareddata.Path(t, "ewt", "dev.jsonl.gz"), format.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// retokenize splits and escapes words at random, adds a trace, and moves the frames to match.
func retokenize(s *srl.Sentence, random *rand.Rand) *srl.Sentence {
	escape := strings.NewReplacer("(", "-LRB-", ")", "-RRB-", "/", `\/`)
	answer, moved := &srl.Sentence{Frames: []srl.Frame{}}, make([]srl.Span, s.Length)
	trace := random.IntN(s.Length)
	for i, word := range s.Words {
		if i == trace && s.Length > 5 {
			answer.Words = append(answer.Words, "§")
		}
		moved[i].Start = len(answer.Words)
		if letters := []rune(word); len(letters) > 3 && random.IntN(3) == 0 {
			answer.Words, word = append(answer.Words, escape.Replace(string(letters[:2]))), string(letters[2:])
		}
		answer.Words = append(answer.Words, escape.Replace(strings.ToLower(word)))
		moved[i].End = len(answer.Words)
	}
	answer.Length = len(answer.Words)
	for _, f := range s.Frames {
		f.Predicate, f.Arguments = moved[f.Predicate].Start, slices.Clone(f.Arguments)
		for i, a := range f.Arguments {
			f.Arguments[i].Span = srl.Span{Start: moved[a.Start].Start, End: moved[a.End-1].End}
		}
		answer.Frames = append(answer.Frames, f)
	}
	return answer
}

func TestRealFramesSurviveRetokenizing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, s := range corpus(t) {
		words := s.Only(srl.Words)
		frames, unplaced, err := align.Onto(&words, retokenize(&s, random))
		if err != nil || unplaced > 0 || !reflect.DeepEqual(frames, s.Frames) {
			t.Errorf("sentence %d: got %s, want %s; %v", s.Index, show(frames), show(s.Frames), err)
		}
	}
}

func TestRealArgumentsAreFoundByText(t *testing.T) {
	right, total := 0, 0
	for _, s := range corpus(t) {
		answer := &srl.Sentence{}
		for _, f := range s.Frames {
			quoted := srl.Frame{Quote: &srl.Quote{Text: s.Words[f.Predicate]}}
			for _, a := range f.Arguments {
				quoted.Arguments = append(quoted.Arguments, srl.Argument{Label: a.Label, Quote: &srl.Quote{Text: strings.Join(s.Words[a.Start:a.End], " ")}})
			}
			answer.Frames = append(answer.Frames, quoted)
		}
		targets := s.Only(srl.Words | srl.Targets)
		frames, unplaced, err := align.Onto(&targets, answer)
		if err != nil || unplaced > 0 {
			t.Fatalf("sentence %d: %d unplaced, %v", s.Index, unplaced, err)
		}
		for i, f := range frames {
			for _, a := range s.Frames[i].Arguments {
				if total++; slices.ContainsFunc(f.Arguments, func(b srl.Argument) bool { return a.Label == b.Label && a.Span == b.Span }) {
					right++
				}
			}
		}
	}
	// Repeated text cannot always be told apart.
	if t.Logf("%d of %d are in the right place", right, total); 100*right < 99*total {
		t.Fail()
	}
}

func TestRealNeighboursAreToldApart(t *testing.T) {
	all, refused := corpus(t), 0
	for i := range all[1:] {
		if _, _, err := align.Onto(&all[i], &all[i+1]); err != nil {
			refused++
		}
	}
	// Some neighbours are alike: signatures, and lines of a list.
	if t.Logf("%d of %d are refused", refused, len(all)-1); 100*refused < 98*len(all) {
		t.Fail()
	}
}

func FuzzOnto(f *testing.F) {
	const reference = `{"text":"Zoë can't (go)","words":["Zoë","ca","n't","-LRB-","go","-RRB-"],"offsets":[[0,3],[4,6],[6,9],[10,11],[11,13],[13,14]],"frames":[{"predicate":4}]}`
	f.Add(reference, `{"words":["zoe","can not","(","go)"],"frames":[{"predicate":3,"arguments":[{"label":"A0","start":0,"end":1},{"label":"V","text":"go"}]}]}`)
	f.Add(`{"words":["a","","a b"]}`, `{"text":"a a b","frames":[{"predicate":"a","arguments":[{"label":"A0","char_start":2,"char_end":5}]}]}`)
	f.Add(`{"length":2}`, `{"length":2,"frames":[{"predicate":"a"}]}`)
	f.Fuzz(func(t *testing.T, referenceLine, answerLine string) {
		reference, err := read(referenceLine)
		if err != nil {
			return
		}
		answer, err := read(answerLine)
		if err != nil {
			return
		}
		placed := srl.Sentence{Length: reference.Length}
		placed.Frames, _, _ = align.Onto(&reference, &answer)
		if err := placed.Check(); err != nil {
			t.Fatal(err)
		}
		for _, frame := range placed.Frames {
			if frame.Quote != nil || slices.ContainsFunc(frame.Arguments, func(a srl.Argument) bool { return a.Quote != nil }) {
				t.Fatal("a quote is left")
			}
		}
		if again, _ := read(answerLine); !reflect.DeepEqual(again, answer) {
			t.Fatal("the answer changed")
		}
	})
}
