package segment_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/rolecall-srl/rolecall/plugins/syntax/segment"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// Each case is a text, then its tokens with a bar between sentences.
var cases = [][2]string{
	{`She didn't pay Ann's $1,200.50 (5%).`, `She did n't pay Ann 's $ 1,200.50 ( 5 % ) .`},
	{`I cannot, dont, won’t; we're gonna`, `I can not , do nt , wo n’t ; we 're gon na`},
	{`a well-known e-mail, non-stop and/or AT&T`, `a well - known e-mail , non-stop and / or AT&T`},
	{`Call 555-0100 at 5:30pm on 01/02/2003, 10-12 times in the '90s`, `Call 555-0100 at 5:30 pm on 01/02/2003 , 10 - 12 times in the '90s`},
	{`See (http://example.org/a-b?c=d), or <a.b-c@example.org>.`, `See ( http://example.org/a-b?c=d ) , or < a.b-c@example.org > .`},
	{`The dogs' 'bowl' is O'Neil's`, `The dogs ' ' bowl ' is O'Neil 's`},
	{`Dr. Lee met J. Roe in the U.S. on Monday. It rained.`, `Dr. Lee met J. Roe in the U.S. on Monday . | It rained .`},
	{`Is it No. 5? No. It is 6.`, `Is it No . 5 ? | No . | It is 6 .`},
	{`He left the U.S. They stayed, etc.`, `He left the U.S . | They stayed , etc .`},
	{`"Why?" she asked. "Go." He went.`, `" Why ? " she asked . | " Go . " | He went .`},
	{`well... maybe... No!!! ok. :) Fine.Thanks`, `well ... maybe ... | No !!! | ok . :) | Fine . | Thanks`},
	{"I met\nAnn in\r\nRome\n \nnext one", `I met Ann in Rome | next one`},
	{"Results\nThe plan\n- one\n2. Two", `Results | The plan | - one | 2 . Two`},
	{"ok👩‍👩‍👧🇫🇷 nai\u0308ve", "ok 👩‍👩‍👧 🇫🇷 nai\u0308ve"},
}

func TestSplit(t *testing.T) {
	for _, c := range cases {
		var sentences []string
		for _, s := range segment.Split(c[0]) {
			sentences = append(sentences, strings.Join(s.Words, " "))
		}
		if got := strings.Join(sentences, " | "); got != c[1] {
			t.Errorf("%q:\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

// checkSplit requires that offsets find each token in the text, and that only invisible characters are left over.
func checkSplit(t *testing.T, text string) {
	characters, done := []rune(text), 0
	skip := func(to int) {
		if slices.ContainsFunc(characters[done:to], func(r rune) bool { return unicode.IsGraphic(r) && !unicode.IsSpace(r) }) {
			t.Fatalf("%q is in no token", string(characters[done:to]))
		}
	}
	for _, s := range segment.Split(text) {
		if err := s.Check(); err != nil || s.Length == 0 || s.Length > segment.MaxTokens {
			t.Fatalf("a sentence of %d tokens: %v", s.Length, err)
		}
		for i, offset := range s.Offsets {
			skip(s.Origin + offset.Start)
			done = s.Origin + offset.End
			if there := characters[s.Origin+offset.Start : done]; len(there) == 0 || !slices.Equal(there, []rune(s.Words[i])) {
				t.Fatalf("token %q has the offsets of %q", s.Words[i], string(there))
			}
		}
		if !slices.Equal(characters[s.Origin:done], []rune(s.Text)) {
			t.Fatalf("the text %q is not at its origin", s.Text)
		}
	}
	skip(len(characters))
}

func FuzzSplit(f *testing.F) {
	for _, c := range cases {
		f.Add(c[0])
	}
	f.Add("\xe2\x80 www. a@b. \x80")
	f.Fuzz(checkSplit)
}

// A rule that rescanned its input would take minutes on these.
func TestLongRuns(t *testing.T) {
	for _, unit := range []string{"word ", "a", "a.", "1-", "a-", "a@", "'a", ".1", "www.", ") ", "🇫", "\u0301", "\xff", "\n"} {
		checkSplit(t, strings.Repeat(unit, 1<<18/len(unit)))
	}
}

func TestPiecesEndAtTheStrongestBreak(t *testing.T) {
	words := slices.Repeat([]string{"word"}, 400)
	words[10], words[120], words[180], words[300] = ".", ";", ",", ","
	want := []srl.Span{{End: 121}, {Start: 121, End: 301}, {Start: 301, End: 400}}
	if got := segment.Pieces(words); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLocate(t *testing.T) {
	want := []srl.Span{{End: 3}, {Start: 4, End: 4}, {Start: 5, End: 8}}
	if got := segment.Locate([]string{"Zoë", "-LRB-", "ran"}, "Zoë (ran"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
