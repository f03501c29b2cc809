package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/plugins/syntax/network"
)

var (
	wordFeature   = feature.Of("word")
	shapeFeature  = feature.Of("shape")
	prefixFeature = feature.Of("prefix")
	suffixFeature = feature.Of("suffix")
	tagFeature    = feature.Of("tag")
)

// plainMarks spells punctuation as the treebank mostly does, whoever tokenized it.
var plainMarks = strings.NewReplacer(
	"’", "'", "‘", "'", "“", `"`, "”", `"`, "``", `"`, "''", `"`, "…", "...", "—", "--", "–", "-",
	"-lrb-", "(", "-rrb-", ")", "-lsb-", "[", "-rsb-", "]", "-lcb-", "{", "-rcb-", "}",
)

// fold is the form in which words are compared.
func fold(word string) string {
	word = strings.ToLower(word)
	if strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return plainMarks.Replace(word)
	}
	return word
}

// shape hashes a word's runs of capitals, small letters and digits, and its first other marks.
func shape(word string) feature.Key {
	const maxRuns = 5
	key, runs, last := shapeFeature, 0, rune(-1)
	for _, r := range word {
		switch {
		case unicode.IsUpper(r):
			if r = 'A'; last == 'A' || last == 'B' {
				r = 'B' // a second capital makes an acronym
			}
		case unicode.IsLetter(r):
			r = 'a'
		case unicode.IsDigit(r):
			r = '0'
		case r >= utf8.RuneSelf:
			r = '*'
		}
		if r != last {
			if key, runs, last = key.Int(int(r)), runs+1, r; runs == maxRuns {
				break
			}
		}
	}
	return key
}

// spelling describes words by their letters, so that unknown ones resemble known ones.
func spelling(words []string) network.Input {
	const maxSuffix = 4 // bytes; a prefix is one longer
	input, keys := make(network.Input, len(words)), make([]feature.Key, 0, (2+2*maxSuffix)*len(words))
	for i, word := range words {
		first, folded := len(keys), fold(word)
		keys = append(keys, wordFeature.With(feature.Of(folded)), shape(word))
		for n := 1; n <= maxSuffix && n < len(folded); n++ {
			keys = append(keys, prefixFeature.With(feature.Of(folded[:n+1])), suffixFeature.With(feature.Of(folded[len(folded)-n:])))
		}
		input[i] = keys[first:]
	}
	return input
}

// tagged describes words for the chunker, which leans on their tags.
func tagged(words, tags []string) network.Input {
	input, keys := make(network.Input, len(words)), make([]feature.Key, 0, 4*len(words))
	for i, word := range words {
		first, folded := len(keys), fold(word)
		keys = append(keys, wordFeature.With(feature.Of(folded)), shape(word), tagFeature.With(feature.Of(tags[i])),
			suffixFeature.With(feature.Of(folded[max(0, len(folded)-3):])))
		input[i] = keys[first:]
	}
	return input
}
