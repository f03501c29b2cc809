package align_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/rolecall-srl/rolecall/host/align"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func sentence(words string, frames ...srl.Frame) *srl.Sentence {
	tokens := strings.Fields(words)
	return &srl.Sentence{Words: tokens, Length: len(tokens), Frames: frames}
}

func frame(predicate int, arguments ...srl.Argument) srl.Frame {
	return srl.Frame{Predicate: predicate, Arguments: arguments}
}

func span(label srl.Label, start, end int) srl.Argument {
	return srl.Argument{Label: label, Span: srl.Span{Start: start, End: end}}
}

func read(line string) (srl.Sentence, error) {
	r, err := format.NewReader(strings.NewReader(line), "in", format.Options{Format: "jsonl"})
	if err != nil {
		return srl.Sentence{}, err
	}
	return r.Read()
}

func parse(t *testing.T, line string) *srl.Sentence {
	t.Helper()
	s, err := read(line)
	if err != nil {
		t.Fatal(err)
	}
	return &s
}

func show(frames []srl.Frame) string {
	var shown []string
	for _, f := range frames {
		shown = append(shown, fmt.Sprintf("@%d", f.Predicate))
		for _, a := range f.Arguments {
			shown = append(shown, fmt.Sprintf("%s:%d-%d", a.Label, a.Start, a.End))
		}
	}
	return strings.Join(shown, " ")
}

func TestOnto(t *testing.T) {
	for name, c := range map[string]struct {
		reference, answer *srl.Sentence
		want              string
		unplaced          int
	}{
		"a token is split": {
			sentence("I ca n't go"), sentence("I can't go", frame(2, span("A0", 0, 1), span("AM-MOD", 1, 2), span("V", 2, 3))),
			"@3 A0:0-1 AM-MOD:1-3 V:3-4", 0,
		},
		"a joined token goes to its larger part": {
			sentence("I can't go"), sentence("I ca n't go", frame(3, span("AM-MOD", 1, 2), span("AM-NEG", 2, 3))),
			"@2 AM-NEG:1-2", 1,
		},
		"a joined token goes to the predicate": {
			sentence("a New Amsterdam-based firm"), sentence("a New Amsterdam - based firm", frame(4, span("A2", 1, 3), span("V", 4, 5), span("A1", 5, 6))),
			"@2 A2:1-2 V:2-3 A1:3-4", 0,
		},
		"escapes, quotes, case and accents": {
			sentence("`` Zoë '' -LRB- 1\\/2 -RRB- left -- sadly"), sentence("“zoe” (1/2) left — sadly", frame(2, span("A0", 0, 2), span("AM-ADV", 4, 5))),
			"@6 A0:0-6 AM-ADV:8-9", 0,
		},
		"a split predicate is its longest part": {sentence("to re - elect"), sentence("to re-elect", frame(1)), "@3", 0},
		"a split predicate is the target":       {sentence("to fine - tune it", frame(3)), sentence("to fine-tune it", frame(1)), "@3", 0},
		"two predicates in one token": {
			sentence("we stir-fry it"), sentence("we stir - fry it", frame(1, span("A0", 0, 1)), frame(3, span("V", 3, 4), span("A1", 4, 5))),
			"@1 A0:0-1", 2,
		},
		"respelled words": {
			sentence("They wo n't paint the grey harbour today"), sentence("They will not paint the gray harbor today", frame(3, span("A0", 0, 1), span("A1", 4, 7), span("AM-TMP", 7, 8))),
			"@3 A0:0-1 A1:4-7 AM-TMP:7-8", 0,
		},
		"a missing word that starts like the next": {
			sentence("we saw the things fall"), sentence("we saw things fall", frame(3, span("A1", 2, 3))), "@4 A1:3-4", 0,
		},
		"an added word": {
			sentence("the prices rose again"), sentence("the prices rose *T* again", frame(2, span("A2", 3, 4), span("AM-TMP", 4, 5))),
			"@2 AM-TMP:3-4", 1,
		},
		"bare text is nearest, and never inside a word": {
			sentence("he said the man knew he left"), parse(t, `{"frames":[{"predicate":"left","arguments":[{"label":"A0","text":"he"},{"label":"V","text":"left"}]},{"predicate":"said","arguments":[{"label":"A0","text":"He"},{"label":"A2","text":"to us"}]}]}`),
			"@1 A0:0-1 @6 A0:5-6 V:6-7", 1,
		},
		"bare text keeps clear of other arguments": {
			sentence("it then broke it in two"), parse(t, `{"frames":[{"predicate":"broke","arguments":[{"label":"A0","text":"it"},{"label":"A1","text":"it in two"}]}]}`),
			"@2 A0:0-1 A1:3-6", 0,
		},
		"repeated predicates": {
			sentence("we ran and they ran"), parse(t, `{"frames":[{"predicate":"ran"},{"predicate":"ran"},{"predicate":"ran"}]}`), "@1 @4", 1,
		},
		"a bare predicate prefers a target": {sentence("the runs he runs", frame(3)), parse(t, `{"frames":[{"predicate":"runs"}]}`), "@3", 0},
		"characters of the answer's text": {
			sentence("Zoë did n't go ."), parse(t, `{"text":"Zoë  didn't go.","frames":[{"char_start":12,"char_end":14,"arguments":[{"label":"AM-NEG","char_start":8,"char_end":11},{"label":"A1","char_start":8,"char_end":99}]}]}`),
			"@3 AM-NEG:2-3", 1,
		},
		"characters of the reference, and miscounted ones": {
			sentence("Sales rose sharply"), parse(t, `{"length":3,"frames":[{"predicate":1,"arguments":[{"label":"A1","char_start":0,"char_end":5},{"label":"A2","text":"sharply","char_start":8,"char_end":15}]}]}`),
			"@1 A1:0-1 A2:2-3", 0,
		},
		"only the answer has words": {
			&srl.Sentence{Length: 2}, parse(t, `{"words":["Sales","rose"],"frames":[{"predicate":"rose","arguments":[{"label":"A1","text":"Sales"}]}]}`), "@1 A1:0-1", 0,
		},
		"Chinese": {sentence("他 叫 汤姆 去 拿 外衣"), sentence("他叫 汤 姆 去拿外衣", frame(0, span("A1", 1, 3))), "@0 A1:2-3", 0},
	} {
		t.Run(name, func(t *testing.T) {
			before, _ := format.JSONL.Append(nil, c.answer)
			frames, unplaced, err := align.Onto(c.reference, c.answer)
			if got := show(frames); got != c.want || unplaced != c.unplaced || err != nil {
				t.Errorf("got %q, %d unplaced, %v; want %q, %d", got, unplaced, err, c.want, c.unplaced)
			}
			if after, _ := format.JSONL.Append(nil, c.answer); !reflect.DeepEqual(before, after) {
				t.Errorf("the answer changed to %s", after)
			}
		})
	}
}

func TestOntoRefuses(t *testing.T) {
	long := strings.Repeat("word ", align.MaxDiffering/4)
	for want, pair := range map[string][2]*srl.Sentence{
		`"The rain stopped ." where "Sales rose sharply ." is expected`: {sentence("Sales rose sharply ."), sentence("The rain stopped .")},
		"2 tokens where 3 are expected":                                 {sentence("a b c"), {Length: 2}},
		"3 tokens where 2 are expected":                                 {{Length: 2}, sentence("a b c")},
		"give a corpus with words":                                      {{Length: 2}, parse(t, `{"frames":[{"predicate":"rose"}]}`)},
		"past the limit":                                                {sentence("a " + long + "b"), sentence("c " + long + "d")},
	} {
		if _, _, err := align.Onto(pair[0], pair[1]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestEqualTokensCostNothing(t *testing.T) {
	reference, answer := sentence("Sales rose"), sentence("Sales rose", frame(1, span("A1", 0, 1)))
	allocations := testing.AllocsPerRun(10, func() {
		if frames, _, _ := align.Onto(reference, answer); &frames[0] != &answer.Frames[0] {
			t.Error("the frames were copied")
		}
	})
	if allocations > 0 || align.Needed(reference, answer) {
		t.Errorf("%v allocations, needed %v", allocations, align.Needed(reference, answer))
	}
}
