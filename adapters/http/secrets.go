package http

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
)

// secrets are the values that no message may show, even where a service repeats them.
type secrets struct {
	spellings []string // the longest first, since one may hold another
	missing   []string // variables that are not set
}

var (
	reference    = regexp.MustCompile(`\$\{\w+\}`)
	variableName = regexp.MustCompile(`^\w+$`)
)

// expand replaces each ${NAME}.
func (s *secrets) expand(template string) string {
	return reference.ReplaceAllStringFunc(template, func(match string) string { return s.variable(match[2 : len(match)-1]) })
}

func (s *secrets) variable(name string) string {
	value := strings.TrimSpace(os.Getenv(name))
	if value == "" {
		s.missing = append(s.missing, name)
	} else {
		s.add(value)
	}
	return value
}

// suspect hides values written in the project file that are long enough to be keys.
func (s *secrets) suspect(values ...string) {
	const shortestKey = 8
	for _, value := range values {
		if len(value) >= shortestKey {
			s.add(value)
		}
	}
}

func (s *secrets) suspectURL(address *url.URL) {
	for _, values := range address.Query() {
		s.suspect(values...)
	}
	if user := address.User; user != nil {
		password, _ := user.Password()
		s.suspect(user.Username(), password, base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
}

func (s *secrets) add(value string) {
	quoted, _ := json.Marshal(value)
	s.spellings = append(s.spellings, value, url.QueryEscape(value), string(quoted[1:len(quoted)-1]))
	slices.SortStableFunc(s.spellings, func(a, b string) int { return len(b) - len(a) })
}

func (s *secrets) hide(message string) string {
	for _, spelling := range s.spellings {
		message = strings.ReplaceAll(message, spelling, "***")
	}
	return message
}
