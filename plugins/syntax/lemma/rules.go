package lemma

import (
	"slices"
	"strings"
)

// candidates lists what a regular form could come from, the likeliest first.
func candidates(word, tag string) []string {
	switch tag {
	case "NNS", "NNPS", "VBZ":
		return withoutS(word)
	case "VBD", "VBN":
		return without(word, "ed")
	case "VBG":
		return without(word, "ing")
	case "JJR", "RBR":
		return without(word, "er")
	case "JJS", "RBS":
		return without(word, "est")
	}
	return nil
}

func endsIn(word string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

func withoutS(word string) []string {
	if stem, found := strings.CutSuffix(word, "men"); found {
		return []string{stem + "man"}
	}
	if len(word) < 3 || !endsIn(word, "s") || endsIn(word, "ss", "is") {
		return nil
	}
	short, shorter := word[:len(word)-1], word[:len(word)-2]
	switch {
	case endsIn(word, "ies") && len(word) > len("ties"):
		return []string{word[:len(word)-3] + "y", short}
	case endsIn(word, "sses", "shes", "ches", "xes", "zzes", "oes"):
		return []string{shorter, short}
	case endsIn(word, "ses"):
		return []string{short, shorter, shorter + "is"}
	case endsIn(word, "'s"):
		return []string{shorter}
	}
	return []string{short}
}

// without takes off an ending that starts with a vowel, and undoes the respelling that it caused.
func without(word, ending string) []string {
	stem, found := strings.CutSuffix(word, ending)
	n := len(stem)
	switch {
	case !found || n < 2:
		return nil
	case stem[n-1] == 'i' && ending != "ing" && n > 2:
		return []string{stem[:n-1] + "y", stem + "e", stem}
	case stem[n-1] == stem[n-2] && !isVowel(stem[n-1]) && n > 3:
		if endsIn(stem, "ll", "ss", "ff", "zz") {
			return []string{stem, stem[:n-1]}
		}
		return []string{stem[:n-1], stem}
	case lostE(stem):
		return []string{stem + "e", stem}
	}
	return []string{stem, stem + "e"}
}

func isVowel(letter byte) bool { return strings.IndexByte("aeiou", letter) >= 0 }

// lostE guesses whether a stem of two letters or more had a silent e.
func lostE(stem string) bool {
	n := len(stem)
	switch {
	case endsIn(stem, "e", "i", "u", "v", "c", "z", "dg", "rg", "ang", "eng", "iat", "uat", "uir", "uid") || endsIn(stem, "s") && !endsIn(stem, "ss"):
		return true
	case endsIn(stem, "l") && !isVowel(stem[n-2]):
		return !endsIn(stem, "rl", "wl", "ll")
	case isVowel(stem[n-1]) || !isVowel(stem[n-2]) || n > 2 && isVowel(stem[n-3]) || endsIn(stem, "w", "x", "y"):
		return false
	}
	// One vowel and one consonant, which was not doubled: "hoped", unless the syllable is weak, as in "opened".
	return !strings.ContainsAny(stem[:n-2], "aeiou") || !endsIn(stem, "er", "en", "el", "et", "on", "or", "it", "op", "om", "al", "ol")
}

// derivations pairs the endings of nouns and adjectives with those of the verbs that they come from.
var derivations = [][2]string{
	{"ication", "y"}, {"ation", "e"}, {"ation", ""}, {"ion", "e"}, {"ion", ""}, {"ment", ""},
	{"ance", ""}, {"ance", "e"}, {"ence", ""}, {"al", ""}, {"al", "e"},
}
