package srl_test

import (
	"fmt"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func span(start, end int) srl.Span { return srl.Span{Start: start, End: end} }

func argument(label srl.Label, start, end int) srl.Argument {
	return srl.Argument{Label: label, Span: span(start, end)}
}

func TestSpansAgreeWithSetsOfTokens(t *testing.T) {
	var all []srl.Span
	for start := range 5 {
		for end := start + 1; end <= 5; end++ {
			all = append(all, span(start, end))
		}
	}
	bits := func(s srl.Span) int { return 1<<s.End - 1<<s.Start }
	for _, a := range all {
		for _, b := range all {
			shared := bits(a) & bits(b)
			if a.Overlaps(b) != (shared != 0) || a.Contains(b) != (shared == bits(b)) || a.Has(b.Start) != (bits(a)>>b.Start&1 == 1) ||
				a.Crosses(b) != (shared != 0 && shared != bits(a) && shared != bits(b)) || a != b && a.Contains(b) && a.Compare(b) >= 0 {
				t.Errorf("%v and %v", a, b)
			}
		}
	}
}

func TestRoles(t *testing.T) {
	for _, spellings := range [][]srl.Label{
		{"A0", "ARG0", "arg0", "Arg-0"},
		{"AM-TMP", "ARGM-TMP", "argm_tmp"},
		{"AA", "ARGA"},
		{"R-A1", "R-ARG1", "r-arg1"},
		{"C-A1-DSP", "C-ARG1-DSP"},
		{"V", "V", "v"},
		{"Agent", "Agent"},
	} {
		role := spellings[0].Role()
		if srl.Short.Of(role) != spellings[0] || srl.Long.Of(role) != spellings[1] {
			t.Errorf("%s is %+v", spellings[0], role)
		}
		for _, label := range spellings {
			if label.Role() != role {
				t.Errorf("%s is not %s", label, spellings[0])
			}
		}
	}
	for label, want := range map[srl.Label][2]bool{"A0": {true, false}, "ARG5": {true, false}, "AM-LOC": {false, true}, "AA": {}, "R-A0": {}, "C-AM-LOC": {}, "V": {}} {
		if role := label.Role(); [2]bool{role.Core, role.Adjunct} != want {
			t.Errorf("%s is %+v", label, role)
		}
	}
	if a0 := srl.Label("A0").Role(); srl.Label("C-ARG0").Role().Continues != a0 || srl.Label("R-ARG0").Role().RefersTo != a0 {
		t.Error("a piece has lost its base")
	}
}

func TestANewRoleIsOneAcrossGoroutines(t *testing.T) {
	var group sync.WaitGroup
	roles := make([]*srl.Role, 16)
	for i := range roles {
		group.Go(func() { roles[i] = []srl.Label{"AM-NEW", "ARGM-NEW"}[i%2].Role() })
	}
	if group.Wait(); len(slices.Compact(roles)) != 1 {
		t.Error("there are several")
	}
}

func TestSpellingOf(t *testing.T) {
	for label, want := range map[srl.Label]srl.Spelling{"A1": srl.Short, "R-AM-TMP": srl.Short, "ARG1": srl.Long, "Agent": 0} {
		if got := srl.SpellingOf([]srl.Frame{{Arguments: []srl.Argument{{Label: "V"}, {Label: label}}}}); got != want {
			t.Errorf("%s: %d", label, got)
		}
	}
}

func TestWholes(t *testing.T) {
	frame := srl.Frame{Arguments: []srl.Argument{
		argument("C-ARG1", 8, 9), argument("C-A2", 0, 1), argument("A1", 1, 2), argument("A1", 2, 3), argument("V", 3, 4), argument("C-A1", 5, 7),
	}}
	before := slices.Clone(frame.Arguments)
	wholes := frame.Wholes(nil)
	var got []string
	for _, whole := range wholes {
		got = append(got, fmt.Sprint(whole.Role.Name, whole.Span, whole.Pieces(nil)))
	}
	if want := []string{"A2{0 1} [{0 1}]", "A1{1 2} [{1 2}]", "A1{2 9} [{2 3} {5 7} {8 9}]", "V{3 4} [{3 4}]"}; !slices.Equal(got, want) {
		t.Fatalf("got %q", got)
	}
	if !reflect.DeepEqual(frame.Arguments, before) {
		t.Error("the frame changed")
	}
	split, verb := &wholes[2].Extent, &wholes[3].Extent
	if split.Any(verb, srl.Span.Overlaps) || !split.Any(&srl.Extent{Span: span(6, 7)}, srl.Span.Overlaps) || split.Equal(&srl.Extent{Span: split.Span}) || !verb.Equal(&srl.Extent{Span: span(3, 4)}) {
		t.Error("the gaps count as part of the argument")
	}
	if pieces := split.Arguments(nil, srl.Argument{Label: "A1"}); !reflect.DeepEqual(pieces, []srl.Argument{argument("A1", 2, 3), argument("C-A1", 5, 7), argument("C-A1", 8, 9)}) {
		t.Errorf("pieces: %v", pieces)
	}
}

func full() srl.Sentence {
	phrases := []srl.Phrase{{Type: "S", Span: span(0, 2)}}
	return srl.Sentence{
		Index: 3, ID: []byte("1"), Length: 2, Text: "Zoë  ran", Origin: 5, Offsets: []srl.Span{span(0, 3), span(5, 8)},
		Words: []string{"Zoë", "ran"}, Tags: []string{"NNP", "VBD"}, Lemmas: []string{"Zoë", "run"},
		Chunks: phrases, Clauses: phrases, Entities: []srl.Phrase{}, Tree: phrases,
		Frames: []srl.Frame{{Predicate: 1, Lemma: "run", Sense: "02", Arguments: []srl.Argument{argument("A0", 0, 1)}}},
	}
}

func TestOnly(t *testing.T) {
	s := full()
	for layers := range srl.AllLayers + 1 {
		want := layers
		if layers.Has(srl.Roles) {
			want |= srl.Targets
		}
		if kept := s.Only(layers); kept.Layers() != want {
			t.Fatalf("asked for %v, got %v", layers, kept.Layers())
		}
	}
	if kept := s.Only(srl.AllLayers); !reflect.DeepEqual(kept, s) {
		t.Errorf("all layers: %+v", kept)
	}
	if targets := s.Only(srl.Targets); !reflect.DeepEqual(targets.Frame(1), &srl.Frame{Predicate: 1, Lemma: "run"}) || targets.Frame(0) != nil {
		t.Errorf("targets give away %+v", targets.Frames)
	}
}

func TestCharacters(t *testing.T) {
	s := full()
	for layers, want := range map[srl.Layers]string{srl.AllLayers: "Zoë  ran[{0 3} {5 8}]", srl.Words: "Zoë ran[{0 3} {4 7}]", srl.Text: "Zoë  ran[]"} {
		kept := s.Only(layers)
		if got := fmt.Sprint(kept.Characters()); got != want {
			t.Errorf("%v: %s", layers, got)
		}
	}
}

func TestArenaSlicesAreSeparate(t *testing.T) {
	var arena srl.Arena[int]
	empty, first, second := arena.Make(0), arena.Make(1), arena.New(7)
	if first = append(first, 1); empty == nil || *second != 7 || first[0] != 0 || len(arena.Make(5000)) != 5000 {
		t.Error(empty, first, *second)
	}
}
