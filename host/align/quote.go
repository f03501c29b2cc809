package align

import (
	"slices"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// claimCharacters places a quote by its offsets. Language models miscount, so
// offsets that do not hold the quoted text are not believed.
func (p *placer) claimCharacters(quote *srl.Quote) (claim, bool) {
	place := p.answer.place(quote.Chars)
	if place.Len() < 1 || quote.Text != "" && reduce(quote.Text).letters != p.answer.letters[place.Start:place.End] {
		return claim{}, false
	}
	return p.claimPlace(p.mapping.apply(place)), true
}

// occurrences finds a text in the reference or, failing that, in the answer's
// own. Where some occurrences are whole tokens, it returns only those.
func (p *placer) occurrences(quoted string) []claim {
	found, ok := p.found[quoted]
	if ok {
		return found
	}
	letters := reduce(quoted).letters
	places := p.reference.search(letters)
	if places == nil && p.mapping != nil {
		for _, place := range p.answer.search(letters) {
			places = append(places, p.mapping.apply(place))
		}
	}
	var whole []claim
	for _, place := range places {
		if c := p.claimPlace(place); c.tokens.Len() > 0 {
			if found = append(found, c); p.reference.covering(c.tokens) == place {
				whole = append(whole, c)
			}
		}
	}
	if whole != nil {
		found = whole
	}
	p.found[quoted] = found
	return found
}

// nextOccurrence returns the first occurrence of a predicate that has no frame
// yet, preferring the reference's targets. It is empty if there is none.
func (p *placer) nextOccurrence(quoted string) claim {
	var next claim
	for _, c := range p.occurrences(quoted) {
		switch token := p.predicateToken(c, true); {
		case token < 0:
		case p.targets[token]:
			return c
		case next.tokens.Len() == 0:
			next = c
		}
	}
	return next
}

// nearestOccurrence returns the occurrence nearest the predicate, the earlier of
// two as near. One that overlaps another claim is taken only if they all do.
func (p *placer) nearestOccurrence(quoted string, predicate srl.Span, others []claim) claim {
	found := slices.Clone(p.occurrences(quoted))
	if len(found) == 0 {
		return claim{}
	}
	distance := func(c claim) int { return max(predicate.Start-c.tokens.End, c.tokens.Start-predicate.End, -1) }
	slices.SortStableFunc(found, func(a, b claim) int { return distance(a) - distance(b) })
	free := slices.IndexFunc(found, func(c claim) bool {
		return !slices.ContainsFunc(others, func(other claim) bool { return other.place.Overlaps(c.place) })
	})
	return found[max(free, 0)]
}
