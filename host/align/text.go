package align

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A text is a sentence reduced to what tokenizers leave alone: its letters,
// without spaces, case, accents or treebank escapes. A place is a span of the
// bytes of those letters.
type text struct {
	raw     string
	letters string
	before  []int      // for each character of raw and for its end, the letters before it
	spaced  []bool     // for each byte of letters and for their end, whether a space or a token's edge comes first
	tokens  []srl.Span // each token's place, or nil if the tokens are unknown
}

// escapes are the spellings of several characters that stand for one.
var escapes = []struct{ from, to string }{
	{"-LRB-", "("}, {"-RRB-", ")"}, {"-LSB-", "["}, {"-RSB-", "]"}, {"-LCB-", "{"}, {"-RCB-", "}"},
	{`\/`, "/"}, {`\*`, "*"},
}

func newText(s *srl.Sentence) *text {
	raw, offsets := s.Characters()
	t := reduce(raw)
	if offsets == nil {
		return t
	}
	t.tokens = make([]srl.Span, len(offsets))
	end := 0
	for i, offset := range offsets {
		place := t.place(offset)
		end = max(end, place.End) // offsets may nest, and searches need both edges in order
		t.tokens[i] = srl.Span{Start: place.Start, End: end}
		t.spaced[place.Start], t.spaced[end] = true, true
	}
	return t
}

func reduce(raw string) *text {
	t := &text{raw: raw, before: make([]int, 0, len(raw)+1)}
	letters, spaces := make([]byte, 0, len(raw)), []int{0}
	for rest := raw; rest != ""; {
		if from, to := escapeAt(rest); from > 0 {
			t.before = append(t.before, len(letters))
			letters = append(letters, to...)
			for range from - 1 {
				t.before = append(t.before, len(letters))
			}
			rest = rest[from:]
			continue
		}
		r, size := utf8.DecodeRuneInString(rest)
		if unicode.IsSpace(r) {
			spaces = append(spaces, len(letters))
		}
		t.before = append(t.before, len(letters))
		for _, part := range norm.NFKD.String(rest[:size]) {
			letters = appendLetter(letters, part)
		}
		rest = rest[size:]
	}
	t.letters, t.before, t.spaced = string(letters), append(t.before, len(letters)), make([]bool, len(letters)+1)
	for _, at := range append(spaces, len(letters)) {
		t.spaced[at] = true
	}
	return t
}

func escapeAt(rest string) (length int, meaning string) {
	for _, escape := range escapes {
		if n := len(escape.from); rest[0] == escape.from[0] && len(rest) >= n && strings.EqualFold(rest[:n], escape.from) {
			return n, escape.to
		}
	}
	return 0, ""
}

func appendLetter(letters []byte, r rune) []byte {
	switch {
	case 'a' <= r && r <= 'z':
	case unicode.IsSpace(r), unicode.Is(unicode.Cf, r), 0x300 <= r && r <= 0x36f: // the last are accents
		return letters
	// Marks that treebanks write as two are doubled, so that it does not matter where a tokenizer cuts them.
	case strings.ContainsRune(`"“”„«»`, r):
		return append(letters, "''"...)
	case r == '—':
		return append(letters, "--"...)
	case r == '`', unicode.Is(unicode.Quotation_Mark, r):
		r = '\''
	case unicode.Is(unicode.Dash, r):
		r = '-'
	}
	return utf8.AppendRune(letters, unicode.ToLower(r))
}

// place returns the place of some characters of raw, which is empty if they are not all there.
func (t *text) place(characters srl.Span) srl.Span {
	if characters.Start < 0 || characters.End < characters.Start || characters.End >= len(t.before) {
		return srl.Span{}
	}
	return srl.Span{Start: t.before[characters.Start], End: t.before[characters.End]}
}

// covering returns the place of some tokens.
func (t *text) covering(tokens srl.Span) srl.Span {
	return srl.Span{Start: t.tokens[tokens.Start].Start, End: t.tokens[tokens.End-1].End}
}

// touched returns the tokens that overlap a place. Their Len is below 1 if there are none.
func (t *text) touched(place srl.Span) srl.Span {
	if place.Len() < 1 {
		return srl.Span{}
	}
	return srl.Span{
		Start: sort.Search(len(t.tokens), func(i int) bool { return t.tokens[i].End > place.Start }),
		End:   sort.Search(len(t.tokens), func(i int) bool { return t.tokens[i].Start >= place.End }),
	}
}

// search returns each place that has the given letters and is not part of a word, as "he" is of "the".
func (t *text) search(letters string) []srl.Span {
	var places []srl.Span
	for from := 0; letters != ""; {
		at := strings.Index(t.letters[from:], letters)
		if at < 0 {
			break
		}
		place := srl.Span{Start: from + at, End: from + at + len(letters)}
		if from = place.Start + 1; t.betweenWords(place.Start) && t.betweenWords(place.End) {
			places = append(places, place)
		}
	}
	return places
}

func (t *text) betweenWords(at int) bool {
	left, _ := utf8.DecodeLastRuneInString(t.letters[:at])
	right, _ := utf8.DecodeRuneInString(t.letters[at:])
	return t.spaced[at] || !inSpacedWord(left) || !inSpacedWord(right)
}

func inSpacedWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}
