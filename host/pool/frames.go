package pool

import "github.com/rolecall-srl/rolecall/sdk/srl"

// A Renderer turns chosen candidates into frames.
type Renderer struct {
	Spelling srl.Spelling
	// Detail, if set, fills in a candidate's probability and systems.
	Detail func(candidate int, argument *srl.Argument)

	scratch   []srl.Argument
	frames    srl.Arena[srl.Frame]
	arguments srl.Arena[srl.Argument]
}

// Frames returns a frame for each target, with its chosen arguments and its V.
func (r *Renderer) Frames(p *Pool, chosen []bool) []srl.Frame {
	frames := r.frames.Make(len(p.Targets))
	for i := range p.Targets {
		target := &p.Targets[i]
		r.scratch = r.scratch[:0]
		for c := target.First; c < target.End; c++ {
			if chosen[c] {
				from := len(r.scratch)
				r.scratch = p.Candidates[c].Arguments(r.scratch, srl.Argument{Label: r.Spelling.Of(p.Candidates[c].Role)})
				for ; r.Detail != nil && from < len(r.scratch); from++ {
					r.Detail(c, &r.scratch[from])
				}
			}
		}
		r.addVerb(&target.Verb)
		srl.SortArguments(r.scratch)
		frames[i] = srl.Frame{Predicate: target.Predicate, Lemma: target.Lemma, Sense: target.Sense, Arguments: r.arguments.Make(len(r.scratch))}
		copy(frames[i].Arguments, r.scratch)
	}
	return frames
}

// addVerb adds those tokens of V that no chosen argument covers.
func (r *Renderer) addVerb(verb *srl.Extent) {
	arguments, label := r.scratch, srl.Verb
	free := func(token int) bool {
		for i := range arguments {
			if arguments[i].Has(token) {
				return false
			}
		}
		return true
	}
	var buffer [4]srl.Span
	for _, piece := range verb.Pieces(buffer[:0]) {
		for start := piece.Start; start < piece.End; start++ {
			end := start
			for end < piece.End && free(end) {
				end++
			}
			if end > start {
				r.scratch = append(r.scratch, srl.Argument{Label: label, Span: srl.Span{Start: start, End: end}})
				start, label = end, "C-"+srl.Verb
			}
		}
	}
}
