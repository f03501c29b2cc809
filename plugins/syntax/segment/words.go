package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// word measures letters and digits, and the marks that join them into one token.
func word(rest string) int {
	if !isWordPart(first(rest)) {
		return 0
	}
	inWord := func(r rune) bool { return isWordPart(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.M, unicode.Cf) }
	for end, part := 0, leading(rest, inWord); ; {
		before := rest[end : end+part]
		end += part
		mark, size := utf8.DecodeRuneInString(rest[end:])
		if !isWordPart(first(rest[end+size:])) {
			return end
		}
		part = leading(rest[end+size:], inWord)
		after := rest[end+size:][:part]
		if !joins(before, mark, after) && !numbered(rest[:end], mark, rest[end+size:]) {
			return end
		}
		end += size
	}
}

func joins(before string, mark rune, after string) bool {
	numeric := unicode.IsDigit(last(before)) && unicode.IsDigit(first(after))
	switch mark {
	case '.': // but not where the space after a sentence was left out
		return len(before) == 1 || !isCapitalized(after)
	case ',':
		return numeric && leading(after, unicode.IsDigit) == 3
	case ':':
		return numeric
	case '/':
		return numeric || len(before) == 1 && (len(after) == 1 || before == "w" && after == "out")
	case '-':
		return boundPrefixes[strings.ToLower(before)] || boundSuffixes[strings.ToLower(after)]
	case '&':
		return len(after) <= 2 && unicode.IsUpper(last(before)) && unicode.IsUpper(first(after))
	case '_':
		return true
	}
	return isApostrophe(mark) && !numeric && !clitics[strings.ToLower(after)]
}

// numbered reports whether a hyphen is inside a telephone number or a date, and not a range.
func numbered(before string, mark rune, rest string) bool {
	digits := leading(rest, unicode.IsDigit)
	if mark != '-' || digits == 0 || !unicode.IsDigit(last(before)) {
		return false
	}
	group := len(before) - len(strings.TrimRightFunc(before, unicode.IsDigit))
	more := strings.HasPrefix(rest[digits:], "-") && unicode.IsDigit(first(rest[digits+1:]))
	return more || strings.HasSuffix(before[:len(before)-group], "-") || digits == 4 && group != 4
}

func isCapitalized(word string) bool {
	initial, size := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(initial) && (word == "I" || unicode.IsLower(first(word[size:])))
}

// keepsStop reports whether a word is an abbreviation that owns the full stop after it.
func keepsStop(word, after string) bool {
	if !strings.HasPrefix(after, ".") || strings.HasPrefix(after, "..") {
		return false
	}
	lower := strings.ToLower(word)
	switch {
	case abbreviations[lower], titles[lower]:
		return true
	case capitalAbbreviations[lower]:
		return unicode.IsUpper(first(word))
	case len(word) == 1:
		return unicode.IsUpper(first(word)) && word != "I"
	}
	stop := strings.LastIndexByte(word, '.') // U.S., p.m., Ph.D.
	return stop > 0 && stop == len(word)-2 && len(word) <= len("U.S.S.R") && unicode.IsLetter(last(word)) && unicode.IsLetter(first(word))
}

// suffix is the length of the end of a word that is a token of its own.
func suffix(word string) int {
	if digits := leading(word, func(r rune) bool { return unicode.IsDigit(r) || strings.ContainsRune(".,:", r) }); digits > 0 {
		if units[strings.ToLower(word[digits:])] {
			return len(word) - digits
		}
		return 0
	}
	for _, not := range [...]string{"n't", "n’t", "n`t"} {
		if len(word) > len(not) && strings.EqualFold(word[len(word)-len(not):], not) {
			return len(not)
		}
	}
	return fused[strings.ToLower(word)]
}
