package tagger

import (
	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/syntax"
	"github.com/rolecall-srl/rolecall/plugins/internal/labeler"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

var historyGroup = feature.Of("history")

// A state is what the tags so far mean for the next.
type state struct {
	previous labeler.Class // zero if the next token cannot continue it
	last     *srl.Role     // of the latest argument
	cores    uint8         // a bit for each core role found
}

// after returns the state that follows tagging token i with a class.
func (t *tagger) after(s state, i int, class labeler.Class) state {
	if s.previous = class; i+1 == len(t.sites) || !t.adjoins(i+1) {
		s.previous = labeler.Class{}
	}
	if class.Role != nil {
		s.last = class.Role
		if number := labeler.CoreNumber(class.Role); number >= 0 {
			s.cores |= 1 << number
		}
	}
	return s
}

func (t *tagger) History(dst []feature.Key, i int, gold []labeler.Class) []feature.Key {
	var s state
	for j, class := range gold[:i] {
		s = t.after(s, j, class)
	}
	return t.stateFeatures(dst, i, s)
}

func (t *tagger) stateFeatures(dst []feature.Key, i int, s state) []feature.Key {
	f := syntax.Features{Keys: dst, Group: historyGroup}
	site := &t.sites[i]
	slot := site.Shape.Int(site.Side)
	previous, open := s.previous.Key(), feature.Key(0).Bool(s.previous.Role != nil)
	cores := feature.Key(s.cores).With(t.Predicate.Form)
	f.Add(0, previous)
	f.Add(1, previous.With(slot))
	f.Add(2, previous.With(site.Marker).Int(site.Side))
	f.Add(3, labeler.Class{Role: s.last}.Key().With(slot))
	f.Add(4, cores.With(slot).With(open))
	f.Add(5, cores.With(t.Predicate.Lemma).Int(site.Side).With(open))
	f.Add(6, cores.With(site.Outline).Int(site.Side).With(open))
	f.Add(7, open.With(slot).With(site.Outline))
	return f.Keys
}
