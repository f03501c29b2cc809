package host_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rolecall-srl/rolecall/host"
)

func passages(t *testing.T, text string) (pieces []string) {
	t.Helper()
	characters, covered := []rune(text), 0
	for passage, err := range host.Passages(strings.NewReader(text), "text", false) {
		if err != nil {
			t.Fatal(err)
		}
		end := passage.Origin + utf8.RuneCountInString(passage.Text)
		if strings.TrimSpace(string(characters[covered:passage.Origin])) != "" || string(characters[passage.Origin:end]) != passage.Text {
			t.Fatalf("%.40q is not at %d, or text before it was lost", passage.Text, passage.Origin)
		}
		pieces, covered = append(pieces, passage.Text), end
	}
	if rest := strings.TrimSpace(string(characters[covered:])); rest != "" {
		t.Fatalf("%.40q was lost", rest)
	}
	return pieces
}

func TestPassagesEndOnlyWhereSentencesDo(t *testing.T) {
	want := []string{"We saw it.\n", "A wrapped\nline about Mr.\nBlue in the U.S.\ntoday!\r\n", "A title\n\n", "The end"}
	if got := passages(t, strings.Join(want, "")); !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
	for _, unit := range []string{"Déjà vu again. ", "猫"} {
		if got := passages(t, strings.Repeat(unit, 3<<20/len(unit))); len(got) < 3 || !strings.HasSuffix(got[0], strings.TrimSpace(unit)) {
			t.Errorf("a line of 3 MiB is cut into %d passages, or not after %q", len(got), unit)
		}
	}
}

func FuzzPassages(f *testing.F) {
	f.Add("One.\n\n  Two é\r\nthree?”\n")
	f.Fuzz(func(t *testing.T, text string) {
		if utf8.ValidString(text) && !strings.HasPrefix(text, "\ufeff") {
			passages(t, text)
		}
	})
}
