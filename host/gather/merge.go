package gather

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rolecall-srl/rolecall/host/align"
	"github.com/rolecall-srl/rolecall/host/member"
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A merger turns a batch's replies into rows, on one set of tokens.
type merger struct {
	*Team
	corpusPath          string
	sources             []string // by member, for messages
	realigned, unplaced []int    // by member
}

func (t *Team) newMerger(split, corpusPath string) *merger {
	m := &merger{Team: t, corpusPath: corpusPath, realigned: make([]int, len(t.Members)), unplaced: make([]int, len(t.Members))}
	for _, member := range t.Members {
		m.sources = append(m.sources, member.Source(split))
	}
	return m
}

func (m *merger) rows(b *batch) ([]pool.Row, error) {
	if err := cmp.Or(b.errs...); err != nil {
		return nil, err
	}
	count, shortErr := m.count(b)
	rows, answers := make([]pool.Row, count), make([][]srl.Frame, count*len(m.Members))
	for i := range rows {
		row := &rows[i]
		row.Answers = answers[i*len(m.Members):][:len(m.Members)]
		reference := m.corpusPath
		if b.corpus != nil {
			if row.Sentence = b.Sentences[i]; b.corpus[i].Annotated() {
				row.Gold = b.corpus[i].Frames
			}
		}
		if row.Sentence.Words == nil {
			reference = cmp.Or(reference, m.sources[m.borrowTokens(&row.Sentence, b, i)])
		}
		if err := m.place(row, b, i, reference); err != nil {
			return nil, err
		}
	}
	// A sentence that differs says more than a count that does, so this comes last.
	return rows, shortErr
}

// count returns how many sentences all sources have, and an error if some have more.
func (m *merger) count(b *batch) (int, error) {
	source := func(i int) string {
		if i == len(m.Members) {
			return m.corpusPath
		}
		return m.sources[i]
	}
	counts := make([]int, len(m.Members), len(m.Members)+1)
	for i := range counts {
		counts[i] = len(b.replies[i].Sentences)
	}
	if m.corpusPath != "" {
		counts = append(counts, len(b.corpus))
	}
	fewest, most := slices.Min(counts), slices.Max(counts)
	if fewest == most {
		return fewest, nil
	}
	shorter := slices.Index(counts, fewest)
	if m.corpusPath != "" && len(b.corpus) == fewest {
		shorter = len(m.Members)
	}
	return fewest, countError(source(shorter), source(slices.Index(counts, most)), b.First+fewest, 0)
}

// borrowTokens gives a sentence the tokens that most members have, and returns
// a member that has them. Words that a corpus lacks must fit its length.
func (m *merger) borrowTokens(s *srl.Sentence, b *batch, i int) int {
	best, bestVotes := 0, -1
	for j := range m.Members {
		answer := &b.replies[j].Sentences[i]
		if member.Failed(answer) || b.corpus != nil && answer.Length != s.Length {
			continue
		}
		if s.ID == nil {
			s.ID = answer.ID
		}
		if bestVotes >= 0 && answer.Length == b.replies[best].Sentences[i].Length && slices.Equal(answer.Words, b.replies[best].Sentences[i].Words) {
			if m.Members[j].Name < m.Members[best].Name {
				best = j
			}
			continue // the same tokens have the same votes
		}
		votes := 0
		for k := range m.Members {
			if other := &b.replies[k].Sentences[i]; other.Length == answer.Length && (other.Words == nil || slices.Equal(other.Words, answer.Words)) {
				votes++
			}
		}
		if answer.Words != nil {
			votes += len(m.Members)
		}
		// Ties go by name, so that the order of the members does not matter.
		if votes > bestVotes || votes == bestVotes && m.Members[j].Name < m.Members[best].Name {
			best, bestVotes = j, votes
		}
	}
	if answer := &b.replies[best].Sentences[i]; bestVotes >= 0 {
		s.Index, s.Length = answer.Index, answer.Length
		s.Take(answer, answer.Layers()&(srl.Words|srl.Text|srl.Offsets))
	}
	return best
}

func (m *merger) place(row *pool.Row, b *batch, i int, reference string) error {
	for j := range m.Members {
		answer := &b.replies[j].Sentences[i]
		if member.Failed(answer) {
			continue
		}
		frames, unplaced, err := align.Onto(&row.Sentence, answer)
		if err != nil {
			return mismatchError(m.sources[j], cmp.Or(reference, "the other systems"), b.First+i, err)
		}
		if row.Answers[j], m.unplaced[j] = frames, m.unplaced[j]+unplaced; answer.Words != nil && align.Needed(&row.Sentence, answer) {
			m.realigned[j]++
		}
	}
	return nil
}

// report tells the user whose answers had to be moved, or could not be.
func (m *merger) report() {
	for j, source := range m.sources {
		if m.realigned[j] > 0 {
			m.note(fmt.Sprintf("%s tokenizes %d sentences differently; its spans were mapped by characters", source, m.realigned[j]))
		}
		if m.unplaced[j] > 0 {
			m.note(fmt.Sprintf("%d predicates and arguments of %s could not be placed on the tokens, and were left out", m.unplaced[j], source))
		}
	}
}
