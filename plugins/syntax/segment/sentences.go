package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// MaxTokens is the length of the longest sentence that is read as a whole.
const MaxTokens = 200

// Split returns the sentences of a text, each with its Text, Origin, Words and Offsets.
func Split(text string) []srl.Sentence {
	var sentences []srl.Sentence
	place := cursor{text: text}
	for tokens := tokenize(text); len(tokens) > 0; {
		count := sentenceLength(tokens)
		sentence := releaseStop(tokens[:count])
		tokens = tokens[count:]
		words := make([]string, len(sentence))
		for i, t := range sentence {
			words[i] = t.text
		}
		for _, piece := range Pieces(words) {
			sentences = append(sentences, place.sentence(sentence[piece.Start:piece.End], words[piece.Start:piece.End:piece.End]))
		}
	}
	return sentences
}

// A cursor converts rising byte offsets to code points.
type cursor struct {
	text              string
	bytes, characters int
}

func (c *cursor) advance(to int) int {
	c.characters += utf8.RuneCountInString(c.text[c.bytes:to])
	c.bytes = to
	return c.characters
}

func (c *cursor) sentence(tokens []token, words []string) srl.Sentence {
	s := srl.Sentence{Length: len(words), Words: words, Origin: c.advance(tokens[0].at), Offsets: make([]srl.Span, len(words))}
	for i, t := range tokens {
		s.Offsets[i] = srl.Span{Start: c.advance(t.at) - s.Origin, End: c.advance(t.at+len(t.text)) - s.Origin}
	}
	s.Text = c.text[tokens[0].at:c.bytes]
	return s
}

func sentenceLength(tokens []token) int {
	final := 0 // the last token before any closing marks
	for i := 1; i < len(tokens); i++ {
		next := tokens[i]
		switch {
		case next.newlines > 1, next.newlines == 1 && opensLine(tokens[i:]):
			return i
		case closes(next):
			continue
		case ends(tokens[final].text, next, final < i-1) && !numbers(tokens[:final], next):
			return i
		}
		final = i
	}
	return len(tokens)
}

// numbers reports whether a stop belongs to a number, as in "2. Stir" or "No. 5", given the tokens around it.
func numbers(before []token, next token) bool {
	if len(before) == 1 && isItemNumber(before[0].text) {
		return true
	}
	return len(before) > 0 && strings.EqualFold(before[len(before)-1].text, "no") && unicode.IsDigit(first(next.text))
}

// opensLine reports whether a line starts afresh, and is not the rest of a wrapped one.
func opensLine(line []token) bool {
	if len(line) > 1 && line[1].spaced && bullets[line[0].text] {
		return true
	}
	return isStarter(line[0].text) || len(line) > 2 && isItemNumber(line[0].text) && line[1].text == "." && line[2].spaced
}

func isItemNumber(word string) bool {
	return len(word) <= 2 && leading(word, unicode.IsDigit) == len(word)
}

func isStarter(word string) bool {
	return (isCapitalized(word) || word == "A") && starters[strings.ToLower(word)]
}

// closes reports whether a token belongs to the sentence before it, even after a full stop.
func closes(t token) bool {
	switch mark := first(t.text); {
	case mark == '"' || mark == '\'':
		return len(t.text) <= 2 && !t.spaced
	case unicode.In(mark, unicode.Pe, unicode.Pf):
		return true
	default:
		return t.newlines == 0 && (emoticon(t.text) > 0 || mark != utf8.RuneError && unicode.Is(unicode.So, mark))
	}
}

// ends judges a boundary before next, given the last word or stop and whether closing marks followed it.
func ends(final string, next token, closed bool) bool {
	initial := first(next.text)
	switch {
	case !isStop(last(final)), isStop(initial), strings.ContainsRune(",;:", initial):
		return false
	case !isStop(first(final)): // an abbreviation
		return (isStarter(next.text) || next.text == "I") && !titles[strings.ToLower(strings.TrimSuffix(final, "."))]
	case strings.HasSuffix(final, "..") || strings.HasSuffix(final, "…"):
		return unicode.IsUpper(initial)
	case closed:
		return !unicode.IsLower(initial)
	}
	return next.spaced || unicode.IsLetter(initial)
}

// releaseStop splits the full stop from an abbreviation that ends a sentence.
func releaseStop(sentence []token) []token {
	count := len(sentence)
	final := sentence[count-1]
	word, stopped := strings.CutSuffix(final.text, ".")
	if !stopped || !isWordPart(last(word)) {
		return sentence
	}
	return append(sentence[:count-1:count-1], token{text: word, at: final.at}, token{text: ".", at: final.at + len(word)})
}

// Pieces cuts a sentence into spans of at most MaxTokens, each at the strongest
// break in the second half of what would fit.
func Pieces(words []string) []srl.Span {
	var pieces []srl.Span
	start := 0
	for len(words)-start > MaxTokens {
		cut, strongest := 0, 0
		for end := start + MaxTokens/2; end <= start+MaxTokens; end++ {
			if strength := breakStrength(words[end-1], words[end]); strength >= strongest {
				cut, strongest = end, strength
			}
		}
		pieces, start = append(pieces, srl.Span{Start: start, End: cut}), cut
	}
	return append(pieces, srl.Span{Start: start, End: len(words)})
}

func breakStrength(before, after string) int {
	strength := 0
	switch {
	case isStop(first(before)):
		strength = 6
	case before == ";" || before == ":" || before == "--" || before == "—":
		strength = 4
	case before == ",":
		strength = 2
	}
	if conjunctions[after] || isStarter(after) {
		strength++
	}
	return strength
}

// Locate finds given words in their text, in code points. A word that is not
// just ahead, because it was respelled, gets an empty span.
func Locate(words []string, text string) []srl.Span {
	const reach = 32 // bytes that may be skipped
	offsets, place := make([]srl.Span, len(words)), cursor{text: text}
	for i, word := range words {
		start := place.advance(place.bytes + leading(text[place.bytes:], isSpace))
		ahead := text[place.bytes:]
		if skipped := strings.Index(ahead[:min(len(ahead), reach+len(word))], word); skipped >= 0 {
			start = place.advance(place.bytes + skipped)
			place.advance(place.bytes + len(word))
		}
		offsets[i] = srl.Span{Start: start, End: place.characters}
	}
	return offsets
}
