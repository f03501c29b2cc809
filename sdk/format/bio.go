package format

import (
	"fmt"
	"strings"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func isBIO(tag string) bool {
	return tag == "O" || len(tag) > 2 && tag[1] == '-' && strings.ContainsAny(tag[:1], "BIES")
}

// bioPhrases reads BIO, IOB and IOBES tags, which must pass isBIO. As in
// conlleval and AllenNLP, a tag that cannot continue a phrase starts one.
func bioPhrases(tags []string) []srl.Phrase {
	phrases, open := []srl.Phrase{}, false
	for i, tag := range tags {
		if tag == "O" {
			open = false
			continue
		}
		if last := len(phrases) - 1; open && (tag[0] == 'I' || tag[0] == 'E') && phrases[last].Type == tag[2:] {
			phrases[last].End++
		} else {
			phrases = append(phrases, srl.Phrase{Type: tag[2:], Span: srl.Span{Start: i, End: i + 1}})
		}
		open = tag[0] == 'B' || tag[0] == 'I'
	}
	return phrases
}

func bioArguments(tags []string) []srl.Argument {
	return convert(bioPhrases(tags), func(p *srl.Phrase) srl.Argument {
		return srl.Argument{Label: srl.Label(p.Type), Span: p.Span}
	})
}

func bioTags(arguments []srl.Argument, length int) ([]string, error) {
	tags := filledColumn("O", length)
	for _, argument := range arguments {
		if argument.Quote != nil {
			return nil, unplaced(argument.Quote.Text)
		}
		tag, inside := "B-"+string(argument.Label), "I-"+string(argument.Label)
		for i := argument.Start; i < argument.End; i++ {
			if tags[i] != "O" {
				return nil, fmt.Errorf("%s and %s overlap, which BIO tags cannot show; write JSON Lines", tags[i][2:], argument.Label)
			}
			tags[i], tag = tag, inside
		}
	}
	return tags, nil
}
