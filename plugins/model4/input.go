package model4

import (
	"strings"
	"unicode"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// clues are hashes of what is plain to see about a token, whose vector is the
// sum of their embeddings. Zero is a clue that the token lacks.
type clues [clueCount]feature.Key

const (
	wordClue = iota
	lemmaClue
	targetClue
	shapeClue
	prefixClue
	suffixClue // and those that follow, each a character longer
	clueCount  = suffixClue + 4
)

func cluesOf(s *srl.Sentence) []clues {
	tokens := make([]clues, len(s.Words))
	for i, word := range s.Words {
		tokens[i] = wordClues(word)
	}
	for _, frame := range s.Frames {
		token := &tokens[frame.Predicate]
		token[lemmaClue] = feature.Of(strings.ToLower(frame.Lemma)).Int(lemmaClue)
		token[targetClue] = feature.Of("target")
	}
	return tokens
}

func wordClues(word string) (keys clues) {
	const prefixLength = 3
	var buffer [32]rune
	letters, shape, previous := buffer[:0], feature.Of("shape"), rune(0)
	for _, r := range word {
		class := r
		switch {
		case unicode.IsLower(r):
			class = 'x'
		case unicode.IsUpper(r):
			class, r = 'X', unicode.ToLower(r)
		case unicode.IsDigit(r):
			class, r = '0', '0'
		}
		if class != previous {
			shape, previous = shape.Int(int(class)), class
		}
		letters = append(letters, r)
	}
	hash := func(clue int, letters []rune) feature.Key {
		key := feature.Of("letters").Int(clue)
		for _, r := range letters {
			key = key.Int(int(r))
		}
		return key
	}
	keys[wordClue], keys[shapeClue] = hash(wordClue, letters), shape
	if len(letters) > prefixLength {
		keys[prefixClue] = hash(prefixClue, letters[:prefixLength])
	}
	for n := 1; n <= clueCount-suffixClue && n < len(letters); n++ {
		keys[suffixClue+n-1] = hash(suffixClue, letters[len(letters)-n:])
	}
	return keys
}

// A passage is a sentence, or part of a very long one, as the network reads it.
type passage struct {
	clues      [][]int32 // for each token, the embedding rows of its known clues
	predicates []int
}

func newPassage(s *srl.Sentence, vocabulary *feature.Index) passage {
	p := passage{clues: make([][]int32, len(s.Words)), predicates: make([]int, len(s.Frames))}
	rows := make([]int32, 0, clueCount*len(s.Words))
	for i, token := range cluesOf(s) {
		from := len(rows)
		rows = vocabulary.Append(rows, token[:])
		p.clues[i] = rows[from:]
	}
	for i, frame := range s.Frames {
		p.predicates[i] = frame.Predicate
	}
	return p
}

func (p passage) length() int { return len(p.clues) }
