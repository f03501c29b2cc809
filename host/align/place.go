package align

import (
	"slices"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A placer puts the frames of one answer on the reference's tokens.
type placer struct {
	reference, answer *text
	mapping           mapping // from the answer to the reference
	retokenized       bool

	targets, taken []bool             // by token: the reference's predicates, and the answer's so far
	found          map[string][]claim // the occurrences of each quoted text
	unplaced       int
}

// A claim is where a predicate or an argument falls in the reference.
type claim struct {
	place  srl.Span
	tokens srl.Span
	verb   bool
}

func (p *placer) claimPlace(inReference srl.Span) claim {
	return claim{place: inReference, tokens: p.reference.touched(inReference)}
}

func (p *placer) claimTokens(inAnswer srl.Span) claim {
	if !p.retokenized {
		return claim{place: p.reference.covering(inAnswer), tokens: inAnswer}
	}
	return p.claimPlace(p.mapping.apply(p.answer.covering(inAnswer)))
}

// appendFrame appends a frame, unless its predicate has no token to itself.
func (p *placer) appendFrame(frames []srl.Frame, from *srl.Frame) []srl.Frame {
	verb := p.claimPredicate(from)
	predicate := p.predicateToken(verb, from.Quote != nil)
	if predicate < 0 {
		p.unplaced++
		for _, argument := range from.Arguments {
			if argument.Label.Role() != srl.VerbRole {
				p.unplaced++
			}
		}
		return frames
	}
	p.taken[predicate], verb.verb = true, true
	frame := srl.Frame{Predicate: predicate, Lemma: from.Lemma, Sense: from.Sense, Arguments: slices.Clone(from.Arguments)}
	claims := p.claimArguments(frame.Arguments, verb)
	kept := frame.Arguments[:0]
	for i, argument := range frame.Arguments {
		if argument.Span, argument.Quote = p.settle(claims[i], claims), nil; argument.Len() > 0 {
			kept = append(kept, argument)
		} else {
			p.unplaced++
		}
	}
	frame.Arguments = kept
	srl.SortArguments(frame.Arguments)
	return append(frames, frame)
}

func (p *placer) claimPredicate(frame *srl.Frame) claim {
	if frame.Quote == nil {
		return p.claimTokens(srl.Span{Start: frame.Predicate, End: frame.Predicate + 1})
	}
	if c, ok := p.claimCharacters(frame.Quote); ok {
		return c
	}
	return p.nextOccurrence(frame.Quote.Text)
}

// predicateToken picks one of the tokens that a predicate claims, or returns -1.
// A target of the reference comes first. Failing that, it is the first token of
// a quote ("gave up"), and the longest part of a token that was split ("re-elect").
func (p *placer) predicateToken(c claim, quoted bool) int {
	best := -1
	for token := c.tokens.Start; token < c.tokens.End; token++ {
		if p.targets[token] && !p.taken[token] {
			return token
		}
		if best < 0 || !quoted && p.share(c, token) > p.share(c, best) {
			best = token
		}
	}
	if best >= 0 && p.taken[best] {
		return -1
	}
	return best
}

// claimArguments returns a claim for each argument, and the predicate's last.
func (p *placer) claimArguments(arguments []srl.Argument, verb claim) []claim {
	claims := append(make([]claim, len(arguments), len(arguments)+1), verb)
	var bare []int
	for i, argument := range arguments {
		if argument.Quote == nil {
			claims[i] = p.claimTokens(argument.Span)
		} else if c, ok := p.claimCharacters(argument.Quote); ok {
			claims[i] = c
		} else {
			bare = append(bare, i)
		}
	}
	// Text that occurs once is placed first, so that repeated text can keep clear of it.
	slices.SortStableFunc(bare, func(a, b int) int {
		return len(p.occurrences(arguments[a].Quote.Text)) - len(p.occurrences(arguments[b].Quote.Text))
	})
	for _, i := range bare {
		others := claims
		if arguments[i].Label.Role() == srl.VerbRole {
			others = nil
		}
		claims[i] = p.nearestOccurrence(arguments[i].Quote.Text, verb.tokens, others)
	}
	for i := range arguments {
		claims[i].verb = arguments[i].Label.Role() == srl.VerbRole
	}
	return claims
}

// settle returns a claim's tokens, less any at its ends that it shares with a stronger claim.
func (p *placer) settle(c claim, claims []claim) srl.Span {
	tokens := c.tokens
	if tokens.Len() > 0 && p.loses(c, tokens.Start, claims) {
		tokens.Start++
	}
	if tokens.Len() > 0 && p.loses(c, tokens.End-1, claims) {
		tokens.End--
	}
	return tokens
}

// loses reports whether a token that the answer divides goes to another claim:
// to the predicate, else to the larger part, else to the earlier.
func (p *placer) loses(c claim, token int, claims []claim) bool {
	mine := p.share(c, token)
	return !c.verb && mine < p.reference.tokens[token].Len() && slices.ContainsFunc(claims, func(rival claim) bool {
		if !rival.tokens.Has(token) || rival.place.Overlaps(c.place) {
			return false
		}
		theirs := p.share(rival, token)
		return rival.verb || theirs > mine || theirs == mine && rival.place.Start < c.place.Start
	})
}

// share returns how many bytes of a token a claim covers.
func (p *placer) share(c claim, token int) int {
	place := p.reference.tokens[token]
	return min(place.End, c.place.End) - max(place.Start, c.place.Start)
}
