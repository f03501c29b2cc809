package score

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// Options change what counts as right. The zero value is the official measure,
// except that it forgives another lemma or another spelling of a label.
type Options struct {
	Strict    bool // lemmas and spellings must match, as in srl-eval.pl
	EndToEnd  bool // the arguments of a predicate that gold lacks are excess
	Confusion bool // also match spans whatever their labels
}

// A Tally scores sentences one by one. The zero value is ready to use.
type Tally struct {
	Options
	Sentences, Propositions, Perfect int
	Overall                          Counts // without V

	// Predicates that gold has and the prediction lacks, the reverse, and those whose lemmas differ.
	Missing, Extra, OtherLemma int
	Unmatched                  int // arguments of the extra predicates

	spelling     srl.Spelling
	labels       map[class]*Counts
	confusion    map[[2]class]int // gold, predicted
	gold, guess  []srl.Whole
	goldIsPaired []bool
}

// A class is what must match for two labels to be the same. The zero class is no argument.
type class struct {
	role    *srl.Role
	written srl.Label // only when strict
}

func (t *Tally) class(w *srl.Whole) class {
	if t.Strict {
		return class{w.Role, srl.Label(strings.TrimPrefix(string(w.First.Label), "C-"))}
	}
	return class{role: w.Role}
}

// Add scores one sentence, and returns its share of Overall.
func (t *Tally) Add(gold, predicted []srl.Frame) Counts {
	if t.labels == nil {
		t.labels, t.confusion = map[class]*Counts{}, map[[2]class]int{}
	}
	if t.spelling == 0 {
		t.spelling = srl.SpellingOf(gold)
	}
	t.Sentences++
	var sentence Counts
	paired := 0
	for i := range gold {
		t.gold, t.guess = gold[i].Wholes(t.gold[:0]), t.guess[:0]
		if frame := srl.FrameAt(predicted, gold[i].Predicate); frame == nil {
			t.Missing++
		} else {
			paired++
			if frame.Lemma != gold[i].Lemma {
				t.OtherLemma++
			}
			if frame.Lemma == gold[i].Lemma || !t.Strict {
				t.guess = frame.Wholes(t.guess)
			}
		}
		counts := t.compare()
		sentence.Add(counts)
		if t.Propositions++; counts.Excess+counts.Missed == 0 {
			t.Perfect++
		}
	}
	if paired < len(predicted) {
		sentence.Add(t.addExtra(gold, predicted))
	}
	t.Overall.Add(sentence)
	return sentence
}

func (t *Tally) addExtra(gold, predicted []srl.Frame) (counts Counts) {
	for i := range predicted {
		if srl.FrameAt(gold, predicted[i].Predicate) != nil {
			continue
		}
		t.Extra++
		t.gold, t.guess = t.gold[:0], predicted[i].Wholes(t.guess[:0])
		for j := range t.guess {
			if t.guess[j].Role != srl.VerbRole {
				t.Unmatched++
			}
		}
		if t.EndToEnd {
			counts.Add(t.compare())
		}
	}
	return counts
}

// compare scores the wholes of one proposition.
func (t *Tally) compare() (counts Counts) {
	t.pair(true, func(gold, predicted class) {
		outcome := Counts{Correct: 1}
		if gold.role == nil {
			gold, outcome = predicted, Counts{Excess: 1}
		} else if predicted.role == nil {
			outcome = Counts{Missed: 1}
		}
		label := t.labels[gold]
		if label == nil {
			label = &Counts{}
			t.labels[gold] = label
		}
		if label.Add(outcome); gold.role != srl.VerbRole {
			counts.Add(outcome)
		}
	})
	if t.Confusion {
		t.pair(false, func(gold, predicted class) { t.confusion[[2]class{gold, predicted}]++ })
	}
	return counts
}

// pair visits each predicted argument with the gold one that it matches, then the gold ones left over.
func (t *Tally) pair(sameLabel bool, visit func(gold, predicted class)) {
	t.goldIsPaired = append(t.goldIsPaired[:0], make([]bool, len(t.gold))...)
	for i := range t.guess {
		predicted, match := t.class(&t.guess[i]), class{}
		for j := range t.gold {
			if gold := &t.gold[j]; !t.goldIsPaired[j] && gold.Equal(&t.guess[i].Extent) && (!sameLabel || t.class(gold) == predicted) {
				t.goldIsPaired[j], match = true, t.class(gold)
				break
			}
		}
		visit(match, predicted)
	}
	for j, paired := range t.goldIsPaired {
		if !paired {
			visit(t.class(&t.gold[j]), class{})
		}
	}
}

// PerfectPercent is the share of propositions with nothing missed or in excess.
func (t *Tally) PerfectPercent() float64 { return Percent(t.Perfect, t.Propositions) }

// EndToEndCounts are the overall counts with the arguments of extra predicates as excess.
func (t *Tally) EndToEndCounts() Counts {
	counts := t.Overall
	if !t.EndToEnd {
		counts.Excess += t.Unmatched
	}
	return counts
}

// None stands for no argument in a confusion matrix.
const None srl.Label = "-NONE-"

func (t *Tally) name(c class) srl.Label {
	if c.role == nil {
		return None
	}
	return cmp.Or(c.written, t.spelling.Of(c.role))
}

// A Row is the score of one label.
type Row struct {
	Label srl.Label `json:"label"`
	Measures
}

// Rows returns each label's score, V included, in gold's spelling and in order.
func (t *Tally) Rows() []Row {
	rows := make([]Row, 0, len(t.labels))
	for class, counts := range t.labels {
		rows = append(rows, Row{t.name(class), counts.Measures()})
	}
	slices.SortFunc(rows, func(a, b Row) int { return cmp.Compare(a.Label, b.Label) })
	return rows
}

// Core is the score of A0 to A5 alone.
func (t *Tally) Core() (core Counts) {
	for class, counts := range t.labels {
		if class.role.Core {
			core.Add(*counts)
		}
	}
	return core
}
