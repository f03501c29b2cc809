package model4

import (
	"slices"

	"github.com/rolecall-srl/rolecall/internal/dense/tape"
	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/learn/neural"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// Roles alone are too little to learn syntax from, so training also asks the
// network about the tags and trees of sentences that have them. The layers that
// answer are then thrown away.
const (
	tagTask     = iota // of a token: its part of speech
	opensTask          // the phrases that start at it
	closesTask         // the phrases that end at it
	joinsTask          // the phrase that joins it to the next token, and that phrase's parent
	phraseTask         // of a span: the phrase that it is, if any
	siblingTask        // of a pair: the largest phrase with the token and not the predicate, and the token's place in it
	pathTask           // the phrases from the predicate up to the token
	taskCount
)

var tasks = [taskCount]struct {
	classes int // the commonest answers have a class each, and the rest share the last
	weight  float32
}{
	tagTask: {64, 0.2}, opensTask: {64, 0.2}, closesTask: {96, 0.2}, joinsTask: {96, 0.2},
	phraseTask: {32, 0.3}, siblingTask: {64, 0.02}, pathTask: {64, 0.02},
}

// answers returns the right answers of a sentence to each task, in the order of
// its tokens, its spans or its pairs, or none where it lacks the layer.
func answers(s *srl.Sentence) (keys [taskCount][]feature.Key) {
	for _, tag := range s.Tags {
		keys[tagTask] = append(keys[tagTask], feature.Of(tag))
	}
	if s.Tree == nil {
		return keys
	}
	above := make([]ancestry, s.Length)
	phrases := map[srl.Span]feature.Key{}
	for i := range s.Tree {
		phrase := &s.Tree[i]
		for token := phrase.Start; token < phrase.End; token++ {
			above[token] = append(above[token], phrase)
		}
		phrases[phrase.Span] = feature.Of(phrase.Type)
	}
	for token, a := range above {
		opens, closes := a.shared(token-1), a.shared(token+1)
		keys[opensTask] = append(keys[opensTask], a[opens:].key())
		keys[closesTask] = append(keys[closesTask], a[closes:min(len(a), closes+2)].key())
		keys[joinsTask] = append(keys[joinsTask], a[max(0, closes-2):closes].key())
		for end := token + 1; end <= min(s.Length, token+reach); end++ {
			keys[phraseTask] = append(keys[phraseTask], phrases[srl.Span{Start: token, End: end}])
		}
	}
	for _, frame := range s.Frames {
		spine, span := above[frame.Predicate], reachOf(frame.Predicate, s.Length)
		for token := span.Start; token < span.End; token++ {
			shared := spine.shared(token)
			keys[siblingTask] = append(keys[siblingTask], above[token][shared:].sibling(token))
			keys[pathTask] = append(keys[pathTask], spine[max(0, shared-1):].path())
		}
	}
	return keys
}

// An ancestry lists the phrases above a token, from the top.
type ancestry []*srl.Phrase

// shared counts the phrases that are above another token too.
func (a ancestry) shared(token int) int {
	if i := slices.IndexFunc(a, func(p *srl.Phrase) bool { return !p.Has(token) }); i >= 0 {
		return i
	}
	return len(a)
}

func (a ancestry) key() (key feature.Key) {
	for _, phrase := range a {
		key = key.With(feature.Of(phrase.Type))
	}
	return key
}

func (a ancestry) sibling(token int) feature.Key {
	if len(a) == 0 {
		return 0
	}
	return a[:1].key().Bool(token == a[0].Start).Bool(token == a[0].End-1)
}

// path names the top phrase, the one below it, and how many clauses and noun phrases lie between it and the token.
func (a ancestry) path() feature.Key {
	barriers := 0
	for _, phrase := range a[min(1, len(a)):] {
		if phrase.Type == "S" || phrase.Type == "NP" {
			barriers++
		}
	}
	return a[:min(2, len(a))].key().Int(min(barriers, 2))
}

// A tutor holds the layers that answer the tasks.
type tutor [taskCount]tape.Linear

func newTutor(layers *tape.Optimizer) (t tutor) {
	for task := range t {
		t[task] = layers.Linear(byLevel(task, tokenWidth, spanWidth, pairWidth), tasks[task].classes)
	}
	return t
}

func byLevel[T any](task int, token, span, pair T) T {
	switch {
	case task < phraseTask:
		return token
	case task == phraseTask:
		return span
	}
	return pair
}

// setClasses gives each example the classes of its answers.
func setClasses(examples []example, sentences []*srl.Sentence) {
	all := make([][taskCount][]feature.Key, len(sentences))
	for i, s := range sentences {
		all[i] = answers(s)
	}
	for task := range taskCount {
		counts := feature.Counts{}
		for i := range all {
			counts.Add(all[i][task])
		}
		class := map[feature.Key]uint8{}
		for rank, key := range counts.Index(1).Keys() {
			class[key] = uint8(min(rank, tasks[task].classes-1))
		}
		for i := range all {
			for _, key := range all[i][task] {
				examples[i].classes[task] = append(examples[i].classes[task], class[key])
			}
		}
	}
}

// teach adds the tasks' losses to a reading.
func (t *tutor) teach(r *reading, b *batch, examples []example) {
	// For each example, its rows in the order of its answers.
	tokens, spans, pairs := make([][]int32, len(examples)), make([][]int32, len(examples)), make([][]int32, len(examples))
	for i, e := range examples {
		for token := range e.length() {
			tokens[i] = append(tokens[i], int32(b.tokens.Row(i, token)))
		}
		for span := range e.classes[phraseTask] {
			spans[i] = append(spans[i], b.spans[i][0]+int32(span))
		}
	}
	for _, w := range b.windows {
		pairs[w.passage] = append(pairs[w.passage], w.rows...)
	}
	for task, head := range t {
		vectors, rows := byLevel(task, r.tokens, r.spans, r.pairs), byLevel(task, tokens, spans, pairs)
		classes := slices.Repeat([]int32{-1}, vectors.Value.Rows)
		for i, e := range examples {
			for j, class := range e.classes[task] {
				classes[rows[i][j]] = int32(class)
			}
		}
		neural.Classify(r.upper.Linear(head, vectors), classes, tasks[task].weight)
	}
}
