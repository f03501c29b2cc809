package plugin

import (
	"reflect"
	"strings"
	"testing"

	protobuf "google.golang.org/protobuf/proto"

	"github.com/rolecall-srl/rolecall/sdk/proto"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// varied holds every layer, present, absent and empty.
func varied() []srl.Sentence {
	first, both := srl.Span{End: 1}, srl.Span{End: 2}
	return []srl.Sentence{
		{
			Index: 7, ID: []byte(`{"a":1}`), Length: 2, Text: "Zoë ran", Origin: 40, Offsets: []srl.Span{{End: 3}, {Start: 4, End: 7}},
			Words: []string{"Zoë", "ran"}, Tags: []string{"NNP", "VBD"}, Lemmas: []string{"Zoë", "run"},
			Chunks: []srl.Phrase{{Type: "NP", Span: first}}, Clauses: []srl.Phrase{{Type: "S", Span: both}}, Entities: []srl.Phrase{},
			Tree: srl.Tree{{Type: "S", Span: both}, {Type: "NP", Span: first}},
			Frames: []srl.Frame{{Predicate: 1, Lemma: "run", Sense: "02", Arguments: []srl.Argument{
				{Label: "A1", Span: first},
				{Label: "A0", Span: first, Prob: new(0.25)},
				{Label: "A2", Span: both, Scores: map[srl.Label]float64{"A2": 3, "A1": -1}},
			}}},
		},
		{Index: 8, Length: 3},
		{Index: 9, Words: []string{}, Frames: []srl.Frame{}},
		{Index: 10, Length: 1, TargetsOnly: true, Frames: []srl.Frame{{Lemma: "go", Arguments: []srl.Argument{}}}},
		{Index: 11, Frames: []srl.Frame{{Quote: &srl.Quote{Text: "ran"}, Arguments: []srl.Argument{{Label: "A0", Quote: &srl.Quote{Chars: both}}}}}},
	}
}

func marshal(t testing.TB, sentences []srl.Sentence) []byte {
	wire, err := protobuf.Marshal(encode(sentences, srl.AllLayers))
	if err != nil {
		t.Fatal(err)
	}
	return wire
}

func unmarshal(wire []byte) ([]srl.Sentence, error) {
	var batch proto.Batch
	if err := protobuf.Unmarshal(wire, &batch); err != nil {
		return nil, err
	}
	return decode(&batch)
}

func TestRoundTrip(t *testing.T) {
	if got, err := unmarshal(marshal(t, varied())); err != nil || !reflect.DeepEqual(got, varied()) {
		t.Errorf("got  %+v, %v\nwant %+v", got, err, varied())
	}
}

func TestBrokenColumns(t *testing.T) {
	for want, damage := range map[string]func(*proto.Batch){
		"one entry for each sentence": func(b *proto.Batch) { b.Lengths = b.Lengths[1:] },
		"words column is too short":   func(b *proto.Batch) { b.Words = b.Words[len("Zoë\xff"):] },
		"probs column is too short":   func(b *proto.Batch) { b.Probs = b.Probs[1:] },
		"frames column is too short":  func(b *proto.Batch) { b.Frames[0] = 1 << 30 },
		"phrases column is too short": func(b *proto.Batch) { b.Phrases[0] = -1 },
		"not in the batch's table":    func(b *proto.Batch) { b.Names = b.Names[:2] },
		"not a JSON value":            func(b *proto.Batch) { b.Ids[0] = "{" },
		"hold more than":              func(b *proto.Batch) { b.Tags = append(b.Tags, "NN\xff"...) },
		"must be UTF-8":               func(b *proto.Batch) { b.Words[0] = 0xc0 },
		"over the limit":              func(b *proto.Batch) { b.Lengths[1] = 1 << 30 },
	} {
		batch := encode(varied(), srl.AllLayers)
		damage(batch)
		if _, err := decode(batch); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// Whatever decode accepts is valid, and survives the wire once its empty parts are dropped.
func FuzzDecode(f *testing.F) {
	f.Add(marshal(f, varied()))
	for _, s := range varied() {
		f.Add(marshal(f, []srl.Sentence{s}))
	}
	f.Fuzz(func(t *testing.T, wire []byte) {
		accepted, err := unmarshal(wire)
		if err != nil {
			return
		}
		once, err := unmarshal(marshal(t, accepted))
		if err != nil || len(once) != len(accepted) {
			t.Fatalf("%+v was accepted, and came back as %+v: %v", accepted, once, err)
		}
		if twice, err := unmarshal(marshal(t, once)); err != nil || !reflect.DeepEqual(once, twice) {
			t.Fatalf("%+v came back as %+v: %v", once, twice, err)
		}
	})
}
