package plugintest

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func (s *suite) label(sentences []srl.Sentence) ([]srl.Sentence, error) {
	reply, err := s.client.Label(s.ctx, plugin.Request{Split: s.split, First: sentences[0].Index, Count: len(sentences), Sentences: sentences})
	if err == nil && s.client.Inputs() != 0 && len(reply.Sentences) < len(sentences) {
		err = errors.New("it says that its data ends, but was sent more sentences")
	}
	return reply.Sentences, err
}

func (s *suite) checkLabels() {
	for i := range s.sample {
		if missing := s.client.Needs &^ s.sample[i].Layers(); missing != 0 {
			s.add(Failure, "It needs %v, which sentence %d of the sample lacks; check it on sentences that have them.", missing, i+1)
			return
		}
	}
	answers, err := s.label(s.sample)
	if err == nil && len(answers) == 0 {
		err = fmt.Errorf("it has no sentences for the split %q", s.split)
	}
	if s.failed("It cannot label the sample", err) {
		return
	}
	s.sample = s.sample[:len(answers)] // a file may be shorter
	s.add(OK, "It answers %d sentences in order, with valid spans and scores.", len(answers))
	s.checkSense(answers)
	if s.checkRepeats(answers); s.Passed() {
		s.measure()
	}
	if s.Passed() && s.client.Inputs() != 0 {
		s.checkAwkward()
	}
}

// checkSense looks for answers that are valid, and yet no use in a pool.
func (s *suite) checkSense(answers []srl.Sentence) {
	var arguments, phrases, placed, onTarget int
	var tag srl.Label
	for i := range answers {
		sameTokens := s.client.Inputs() != 0 && answers[i].Words == nil && s.sample[i].Frames != nil
		for _, frame := range answers[i].Frames {
			if sameTokens && frame.Quote == nil {
				if placed++; s.sample[i].Frame(frame.Predicate) != nil {
					onTarget++
				}
			}
			for _, a := range frame.Arguments {
				if strings.HasPrefix(string(a.Label), "B-") || strings.HasPrefix(string(a.Label), "I-") || a.Label == "O" {
					tag = a.Label
				}
				if a.Label.Role() == srl.VerbRole {
					continue
				}
				if arguments++; a.Len() != 1 {
					phrases++
				}
			}
		}
	}
	const enough = 10 // arguments, to tell a head-word system by
	switch {
	case arguments == 0:
		s.add(Warning, "It found no argument at all.")
	case tag != "":
		s.add(Warning, "The label %q looks like a BIO tag; give each whole span once, under its role.", tag)
	case phrases == 0 && arguments >= enough:
		s.add(Warning, "Each of its %d arguments is one token. If it marks head words, systems that mark spans will not agree with it.", arguments)
	}
	if 2*onTarget < placed {
		s.add(Warning, "Only %d of its %d frames are on a target predicate; check that it counts tokens from 0.", onTarget, placed)
	}
}

// checkRepeats asks again, as the host does when it restarts a system or splits a batch.
func (s *suite) checkRepeats(answers []srl.Sentence) {
	again, err := s.label(s.sample)
	if s.failed("It cannot label the same batch twice", err) {
		return
	}
	if !slices.EqualFunc(answers, again, sameAnswer) {
		if s.client.Fingerprint != "" {
			s.add(Failure, "It answers the same batch differently, but gives a fingerprint, which promises that it does not; fix its seed.")
		} else {
			s.add(Warning, "It answers the same batch differently, so runs cannot be repeated; fix its seed, or give it depends to cache its answers.")
		}
		return
	}
	const enough = 4
	for i := min(len(answers), enough) - 1; i >= 0; i-- {
		alone, err := s.label(s.sample[i : i+1])
		if s.failed(fmt.Sprintf("It cannot go back and label sentence %d alone", i+1), err) {
			return
		}
		if !slices.EqualFunc(answers[i:i+1], alone, sameAnswer) {
			s.add(Warning, "Its answer for sentence %d changes when that is sent alone, so results will depend on the size of a batch.", i+1)
			return
		}
	}
	s.add(OK, "It gives the same answers again, alone and in another order.")
}

// sameAnswer leaves probabilities out: their last digits vary with a network's batch.
func sameAnswer(a, b srl.Sentence) bool {
	return a.Length == b.Length && slices.EqualFunc(a.Frames, b.Frames, func(f, g srl.Frame) bool {
		return f.Predicate == g.Predicate && sameQuote(f.Quote, g.Quote) && slices.EqualFunc(f.Arguments, g.Arguments, func(x, y srl.Argument) bool {
			return x.Label == y.Label && x.Span == y.Span && sameQuote(x.Quote, y.Quote)
		})
	})
}

func sameQuote(a, b *srl.Quote) bool { return a == b || a != nil && b != nil && *a == *b }

// measure times the system on batches that grow for as long as it is quick.
func (s *suite) measure() {
	const (
		long      = 250 * time.Millisecond
		fullBatch = 256
	)
	batch, done, began := s.sample, 0, time.Now()
	for time.Since(began) < long {
		answers, err := s.label(batch)
		if s.failed(fmt.Sprintf("It cannot label a batch of %d", len(batch)), err) {
			return
		}
		if done += len(answers); len(batch) < fullBatch {
			batch = numbered(slices.Repeat(batch, 2), 0)
		}
	}
	s.Throughput = float64(done) / time.Since(began).Seconds()
}

func (s *suite) checkAwkward() {
	for i, c := range awkward() {
		if _, err := s.label(numbered([]srl.Sentence{c.sentence}, len(s.sample)+i)); s.failed("It fails on "+c.name, err) {
			return
		}
	}
	s.add(OK, "It takes awkward sentences: short, long, with no predicate, with symbols, in other scripts.")
	if optional := s.client.Uses &^ s.client.Needs & (srl.Targets | srl.Syntax); optional != 0 {
		if _, err := s.label(only(s.sample[:1], srl.AllLayers&^optional)); err != nil {
			s.add(Warning, "It fails without %v, which a corpus may lack; list those that it cannot do without under needs: %s", optional, s.cause(err))
		}
	}
}
