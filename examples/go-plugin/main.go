// A Go plugin that can be trained. It cuts the words around a predicate into
// pieces, and gives each the role that pieces with its opening most often had.
package main

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func main() { plugin.Serve(open) }

// counts says how often the pieces with each opening had each label, or "" for none.
type counts map[string]map[srl.Label]float64

// Serve finds out what a system can do, so a misspelled method would pass unseen.
var (
	_ plugin.Labeler = counts{}
	_ plugin.Trainer = counts{}
)

func open(config plugin.Config) (plugin.System, error) {
	if config.Model == "" {
		return counts{"before": {"A0": 1, "": 1}, "after": {"A1": 1, "": 1}}, nil
	}
	model, err := os.ReadFile(config.Model)
	if err != nil {
		return nil, err
	}
	var c counts
	err = json.Unmarshal(model, &c)
	return c, err
}

func (counts) Describe() plugin.Description {
	return plugin.Description{Name: "openers", Needs: srl.Words | srl.Targets}
}

func (c counts) Label(_ context.Context, request plugin.Request) (plugin.Reply, error) {
	for _, s := range request.Sentences {
		for i := range s.Frames {
			frame := &s.Frames[i]
			for _, piece := range pieces(s.Words, frame.Predicate) {
				if label, prob := c.likeliest(piece.Type); label != "" {
					frame.Arguments = append(frame.Arguments, srl.Argument{Label: label, Span: piece.Span, Prob: &prob})
				}
			}
		}
	}
	return plugin.Reply{Sentences: request.Sentences}, nil
}

func (c counts) likeliest(opening string) (best srl.Label, prob float64) {
	seen, total := c[opening], 0.0
	for _, label := range slices.Sorted(maps.Keys(seen)) { // a map's own order would break ties at random
		if total += seen[label]; best == "" || seen[label] > seen[best] {
			best = label
		}
	}
	return best, seen[best] / max(total, 1)
}

func (counts) Train(_ context.Context, training plugin.Training, model io.Writer) error {
	learned := counts{}
	for done, s := range training.Train {
		for _, frame := range s.Frames {
			for _, piece := range pieces(s.Words, frame.Predicate) {
				var label srl.Label
				if i := slices.IndexFunc(frame.Arguments, func(a srl.Argument) bool { return a.Span == piece.Span }); i >= 0 {
					label = frame.Arguments[i].Label
				}
				if learned[piece.Type] == nil {
					learned[piece.Type] = map[srl.Label]float64{}
				}
				learned[piece.Type][label]++
			}
		}
		training.Progress("counting", done+1, len(training.Train))
	}
	return json.NewEncoder(model).Encode(learned)
}

var (
	prepositions = strings.Fields("in on at to for with by from after before during")
	stops        = strings.Fields(", . ; : ! ? and but that which who")
)

// pieces returns the words before a predicate, and those after it cut at each
// preposition. A piece's Type is its opening: a preposition, "before" or "after".
func pieces(words []string, predicate int) (found []srl.Phrase) {
	start := predicate
	for start > 0 && !slices.Contains(stops, words[start-1]) {
		start--
	}
	if start < predicate {
		found = append(found, srl.Phrase{Type: "before", Span: srl.Span{Start: start, End: predicate}})
	}
	for i := predicate + 1; i < len(words) && !slices.Contains(stops, words[i]); i++ {
		switch span := (srl.Span{Start: i, End: i + 1}); {
		case slices.Contains(prepositions, words[i]):
			found = append(found, srl.Phrase{Type: words[i] + " ...", Span: span})
		case i == predicate+1:
			found = append(found, srl.Phrase{Type: "after", Span: span})
		default:
			found[len(found)-1].End++
		}
	}
	return found
}
