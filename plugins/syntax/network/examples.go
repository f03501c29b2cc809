package network

import (
	"strings"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// An Example is a sentence with its right analysis. A nil column is not known.
type Example struct {
	Input
	Analysis
}

// maxChain is the most labels that one span gets.
const maxChain = 3

// minCount is how often a feature must occur to be learned. Rare names leave no trace.
const minCount = 3

// A lesson is an example in the network's numbers.
type lesson struct {
	features [][]int32
	columns  [][]int
	spans    []srl.Span
	chains   []int // for each span
}

// A numbering gives strings numbers in order of first sight.
type numbering struct {
	numbers map[string]int
	names   []string
}

func (n *numbering) of(name string) int {
	number, known := n.numbers[name]
	if !known {
		if n.numbers == nil {
			n.numbers = map[string]int{}
		}
		number = len(n.names)
		n.numbers[name], n.names = number, append(n.names, name)
	}
	return number
}

// number fixes the network's features, classes and chains, and puts the examples
// in their terms. It also returns how often each feature occurs.
func (n *Network) number(examples []Example) (lessons []lesson, frequencies []int32) {
	counts := feature.Counts{}
	for _, example := range examples {
		for _, keys := range example.Input {
			counts.Add(keys)
		}
	}
	n.Features = counts.Index(minCount)
	for _, key := range n.Features.Keys() {
		frequencies = append(frequencies, counts[key])
	}

	const separator = "\x00"
	var chains numbering
	classes := make([]numbering, len(examples[0].Columns))
	lessons = make([]lesson, len(examples))
	for i, example := range examples {
		l := &lessons[i]
		for _, keys := range example.Input {
			l.features = append(l.features, n.Features.Append(nil, keys))
		}
		l.columns = make([][]int, len(classes))
		for c, column := range example.Columns {
			for _, class := range column {
				l.columns[c] = append(l.columns[c], classes[c].of(class))
			}
		}
		var labels [][]string
		l.spans, labels = stack(example.Phrases)
		for _, chain := range labels {
			l.chains = append(l.chains, chains.of(strings.Join(chain, separator)))
		}
	}
	for _, column := range classes {
		n.Classes = append(n.Classes, column.names)
	}
	for _, chain := range chains.names {
		n.Chains = append(n.Chains, strings.Split(chain, separator))
	}
	return lessons, frequencies
}

// stack gathers the labels of phrases, which are in tree order, by their span.
func stack(phrases []srl.Phrase) (spans []srl.Span, chains [][]string) {
	for _, phrase := range phrases {
		last := len(spans) - 1
		if last < 0 || spans[last] != phrase.Span {
			spans, chains = append(spans, phrase.Span), append(chains, []string{phrase.Type})
		} else if len(chains[last]) < maxChain {
			chains[last] = append(chains[last], phrase.Type)
		}
	}
	return spans, chains
}
