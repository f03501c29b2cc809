// Package segment cuts English text into sentences and into tokens as the
// English Web Treebank does, by rule and in linear time.
package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// A token is a stretch of the text.
type token struct {
	text     string
	at       int  // in bytes
	spaced   bool // white space comes before it
	newlines int  // in that white space
}

func isSpace(r rune) bool {
	const zeroWidthSpace, byteOrderMark = '\u200b', '\ufeff'
	return unicode.IsSpace(r) || unicode.IsControl(r) || r == zeroWidthSpace || r == byteOrderMark
}

func lineBreaks(space string) int {
	const paragraph = 2
	count := 0
	for i, r := range space {
		switch {
		case r == '\n', r == '\u0085', r == '\u2028', r == '\r' && !strings.HasPrefix(space[i+1:], "\n"):
			count++
		case r == '\f', r == '\u2029':
			count += paragraph
		}
	}
	return count
}

func tokenize(text string) []token {
	tokens := make([]token, 0, len(text)/4)
	for at := 0; ; {
		space := text[at : at+leading(text[at:], isSpace)]
		if at += len(space); at == len(text) {
			return tokens
		}
		field, first := text[at:at+leading(text[at:], func(r rune) bool { return !isSpace(r) })], len(tokens)
		for done := 0; done < len(field); {
			length, tail := measure(field, done)
			for _, size := range [...]int{length - tail, tail} {
				if size > 0 {
					tokens, done = append(tokens, token{text: field[done : done+size], at: at + done}), done+size
				}
			}
		}
		tokens[first].spaced, tokens[first].newlines = true, lineBreaks(space)
		at += len(field)
	}
}

// measure returns the length of what starts at field[at], and how much of the
// end of that is a token of its own, as in "don't".
func measure(field string, at int) (length, tail int) {
	rest := field[at:]
	if n := max(address(rest), emoticon(rest), elision(field, at)); n > 0 {
		return n, 0
	}
	if n := word(rest); n > 0 {
		if keepsStop(rest[:n], rest[n:]) {
			return n + 1, 0
		}
		return n, suffix(rest[:n])
	}
	return marks(rest), 0
}

// leading is the length of the longest prefix whose characters all pass.
func leading(text string, passes func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, passes))
}

func first(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func last(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

func isWordPart(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// address measures a URL or an e-mail address.
func address(rest string) int {
	for _, scheme := range [...]string{"http://", "https://", "ftp://", "www.", "mailto:"} {
		if rest[0]|' ' != scheme[0] || !hasPrefixFold(rest, scheme) {
			continue
		}
		url := rest[:leading(rest, func(r rune) bool { return !strings.ContainsRune(`<>"“”[]`, r) })]
		closers := ".,;:!?'’)"
		if strings.Contains(url, "(") {
			closers = strings.TrimSuffix(closers, ")")
		}
		return len(strings.TrimRight(url, closers))
	}
	const maxMailbox = 64
	inAddress := func(r rune) bool { return isWordPart(r) || strings.ContainsRune("._-+", r) }
	at := strings.IndexByte(rest[:min(len(rest), maxMailbox)], '@')
	if at < 1 || !isWordPart(first(rest)) || leading(rest[:at], inAddress) < at || !isWordPart(first(rest[at+1:])) {
		return 0
	}
	return len(strings.TrimRight(rest[:at+1+leading(rest[at+1:], inAddress)], ".-"))
}

func emoticon(rest string) int {
	if !strings.ContainsRune(":;=^<(", rune(rest[0])) {
		return 0
	}
	for _, face := range emoticons {
		if after, found := strings.CutPrefix(rest, face); found && !isWordPart(first(after)) {
			return len(face)
		}
	}
	return 0
}

// elision measures what starts with a mark and goes on as a word: '90s, .45, or 's after "Inc.".
func elision(field string, at int) int {
	mark, size := utf8.DecodeRuneInString(field[at:])
	if mark != '.' && !isApostrophe(mark) {
		return 0
	}
	after := field[at+size:]
	after = after[:leading(after, isWordPart)]
	digits := leading(after, unicode.IsDigit)
	switch {
	case mark == '.':
		if digits > 0 && !isWordPart(last(field[:at])) {
			return size + digits
		}
	case elided[strings.ToLower(after)], at == 0 && digits == 2 && len(after) <= len("90s"):
		return size + len(after)
	}
	return 0
}

// marks measures punctuation or a symbol. Runs such as "?!" and "---" are one token.
func marks(rest string) int {
	mark := first(rest)
	switch {
	case isStop(mark):
		return leading(rest, isStop)
	case strings.ContainsRune("-=*_+~#<>$'`^", mark):
		return leading(rest, func(r rune) bool { return r == mark || mark == '-' && r == '=' })
	case mark < utf8.RuneSelf:
		return 1
	}
	cluster, _, _, _ := uniseg.FirstGraphemeClusterInString(rest, -1) // an emoji may be many code points
	return len(cluster)
}

func isStop(r rune) bool { return strings.ContainsRune(".?!…。？！؟।", r) }

func isApostrophe(r rune) bool { return r == '\'' || r == '’' || r == '`' }
