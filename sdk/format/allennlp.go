package format

import (
	"slices"
	"strings"

	"github.com/valyala/fastjson"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// AllenNLP is the output of AllenNLP's predictor, and of transformer-srl and
// CogComp's, which add keys to it: the words, and BIO tags for each predicate.
var AllenNLP = &Format{
	Name:    "allennlp",
	Summary: "AllenNLP, transformer-srl and CogComp JSON, with BIO tags",
	Holds:   srl.Words | srl.Targets | srl.Roles | srl.ID,
	owns:    ownsAllenNLP,
	decode:  decodeAllenNLP,
	encode:  encodeAllenNLP,
	keeps:   senses | spaces,
}

// predicateKinds name a predicate's word, and with an "s" the list of them.
var predicateKinds = []string{"verb", "nominal", "preposition", "predicate"}

func ownsAllenNLP(record *fastjson.Value) bool {
	return slices.ContainsFunc(predicateKinds, func(kind string) bool {
		list := record.Get(kind + "s")
		empty := list != nil && list.Type() == fastjson.TypeArray && !list.Exists("0")
		// An empty "predicates" says too little: many corpora have that key.
		return list.Exists("0", "tags") || empty && kind != "predicate" && record.Exists("words")
	})
}

func decodeAllenNLP(d *jsonDecoder, record *fastjson.Value) {
	s := d.add()
	s.Words = d.texts(d.required(record, "words", "a sentence"), "words")
	s.Length = len(s.Words)
	if id := member(record, "id"); id != nil {
		s.ID = d.id(id)
	}
	var verbs []string
	for _, kind := range predicateKinds {
		if list := member(record, kind+"s"); list != nil {
			s.Frames = append(d.frames.Make(0), s.Frames...)
			for _, verb := range d.array(list, kind+"s") {
				s.Frames = append(s.Frames, d.allenFrame(verb, s.Length))
				verbs = append(verbs, string(verb.GetStringBytes(kind)))
			}
		}
	}
	if s.Frames == nil {
		d.failf(`a sentence needs "verbs"`)
	}
	// Past a limit, the search is skipped and Check names the limit.
	if d.err == nil && s.Length <= srl.MaxTokens && len(s.Frames) <= srl.MaxFrames {
		if lost := locatePredicates(s.Words, verbs, s.Frames); lost >= 0 {
			d.failf(`the verb %.40q has no word of its own and no B-V tag; add "predicate_index", or drop it`, verbs[lost])
		}
		s.Frames = inSentenceOrder(s.Frames)
	}
}

// allenFrame leaves the predicate at -1 unless the record gives its index.
func (d *jsonDecoder) allenFrame(verb *fastjson.Value, length int) srl.Frame {
	frame := srl.Frame{Predicate: -1}
	tags := d.texts(d.required(verb, "tags", "a verb"), "tags")
	if bad := slices.IndexFunc(tags, func(tag string) bool { return !isBIO(tag) }); bad >= 0 {
		d.failf("%.40q is not a tag such as B-ARG0, I-ARG0 or O", tags[bad])
	} else if len(tags) != length {
		d.failf("%d tags for %d words; give one for each word", len(tags), length)
	} else {
		frame.Arguments = bioArguments(tags)
	}
	if index := member(verb, "predicate_index"); index != nil {
		if index.Exists("0") { // CogComp lists the tokens of a hyphenated predicate
			index = index.Get("0")
		}
		frame.Predicate = d.integer(index, "predicate_index")
	}
	frame.Lemma, frame.Sense = string(verb.GetStringBytes("lemma")), string(verb.GetStringBytes("sense"))
	if roleSet := verb.GetStringBytes("frame"); roleSet != nil {
		setRoleSet(&frame, string(roleSet))
	}
	return frame
}

// locatePredicates finds the token of each frame that has none, and returns -1
// or a frame that it could not place. The format gives only the verb's word, in
// sentence order, and models sometimes leave V out or put it on another word.
func locatePredicates(words, verbs []string, frames []srl.Frame) int {
	taken := map[int]bool{}
	for _, frame := range frames {
		taken[frame.Predicate] = true
	}
	previous := -1
	for _, fits := range []func(token int, named, marked bool) bool{
		func(_ int, named, marked bool) bool { return named && marked },
		func(token int, named, _ bool) bool { return named && token > previous },
		func(_ int, named, _ bool) bool { return named },
		func(_ int, _, marked bool) bool { return marked },
	} {
		previous = -1
		for i := range frames {
			frame := &frames[i]
			if frame.Predicate == -1 {
				marked := verbTokens(frame, len(words))
				for token, word := range words {
					if fits(token, strings.EqualFold(word, verbs[i]), marked[token]) && !taken[token] {
						frame.Predicate, taken[token] = token, true
						break
					}
				}
			}
			previous = max(previous, frame.Predicate)
		}
	}
	return slices.IndexFunc(frames, func(f srl.Frame) bool { return f.Predicate == -1 })
}

func verbTokens(frame *srl.Frame, length int) []bool {
	marked := make([]bool, length)
	for _, argument := range frame.Arguments {
		for i := argument.Start; i < argument.End && argument.Label == srl.Verb; i++ {
			marked[i] = true
		}
	}
	return marked
}

type allenVerb struct {
	Verb        string   `json:"verb"`
	Description string   `json:"description"`
	Tags        []string `json:"tags"`
	Index       []int    `json:"predicate_index,omitzero"`
	Lemma       string   `json:"lemma,omitzero"`
	Sense       string   `json:"sense,omitzero"`
}

func encodeAllenNLP(out []byte, s *srl.Sentence) ([]byte, error) {
	verbs := []allenVerb{}
	for _, frame := range inSentenceOrder(s.Frames) {
		if frame.Quote != nil {
			return nil, unplaced(frame.Quote.Text)
		}
		tags, err := bioTags(frame.Arguments, s.Length)
		if err != nil {
			return nil, err
		}
		verb := allenVerb{Verb: s.Words[frame.Predicate], Description: describe(s.Words, tags), Tags: tags, Lemma: frame.Lemma, Sense: frame.Sense}
		if slices.Index(tags, "B-V") != frame.Predicate {
			verb.Index = []int{frame.Predicate}
		}
		verbs = append(verbs, verb)
	}
	record := map[string]any{"verbs": verbs, "words": s.Words}
	if s.ID != nil {
		record["id"] = s.ID
	}
	return appendJSON(out, record)
}

// describe writes a frame as "[ARG1: Sales] [V: rose] ."
func describe(words, tags []string) string {
	words = slices.Clone(words)
	for _, phrase := range bioPhrases(tags) {
		words[phrase.Start] = "[" + phrase.Type + ": " + words[phrase.Start]
		words[phrase.End-1] += "]"
	}
	return strings.Join(words, " ")
}
