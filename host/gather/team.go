// Package gather runs the systems side by side on a corpus, and lines their
// answers up as rows.
package gather

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/rolecall-srl/rolecall/host/member"
	"github.com/rolecall-srl/rolecall/host/project"
	"github.com/rolecall-srl/rolecall/internal/syntax"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Team is a project's running systems.
type Team struct {
	Members []*member.Member // in the project's order
	Syntax  *member.Member   // nil if there is none

	Project *project.Project
	note    func(string)
}

// Start launches every system of a project, and its syntax plugin.
func Start(ctx context.Context, p *project.Project, options member.Options) (*Team, error) {
	if len(p.Systems) > project.MaxSystems {
		return nil, fmt.Errorf("%d systems is over the limit of %d in one run; choose among them with --systems", len(p.Systems), project.MaxSystems)
	}
	systems := slices.Clone(p.Systems)
	if p.Syntax != nil {
		systems = append(systems, *p.Syntax)
	}
	members, errs := make([]*member.Member, len(systems)), make([]error, len(systems))
	var starting sync.WaitGroup
	for i, system := range systems {
		starting.Go(func() { members[i], errs[i] = member.Start(ctx, system, options) })
	}
	starting.Wait()
	t := &Team{Members: members[:len(p.Systems)], Project: p, note: options.Note}
	if p.Syntax != nil {
		t.Syntax = members[len(p.Systems)]
	}
	if err := cmp.Or(errs...); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// Keep ends the members that are not named.
func (t *Team) Keep(names []string) {
	t.Members = slices.DeleteFunc(t.Members, func(m *member.Member) bool {
		if slices.Contains(names, m.Name) {
			return false
		}
		m.Close()
		return true
	})
}

// Names lists the members, in the order of Row.Answers.
func (t *Team) Names() []string {
	names := make([]string, len(t.Members))
	for i, m := range t.Members {
		names[i] = m.Name
	}
	return names
}

// Close ends every process.
func (t *Team) Close() {
	var closing sync.WaitGroup
	for _, m := range append(slices.Clone(t.Members), t.Syntax) {
		if m != nil {
			closing.Go(m.Close)
		}
	}
	closing.Wait()
}

// Complete adds the layers that members need and the sentences lack, or says which is missing.
func (t *Team) Complete(ctx context.Context, sentences []srl.Sentence) error {
	var needs srl.Layers
	for _, m := range t.Members {
		needs |= m.Needs
	}
	var lacking []int
	for i := range sentences {
		if needs&(srl.Chunks|srl.Clauses) != 0 {
			deriveChunks(&sentences[i])
		}
		// A sentence with no syntax at all gets it for the combiner's sake.
		has := sentences[i].Layers()
		bare := has&(srl.Trees|srl.Chunks) == 0
		if t.Syntax != nil && has.Has(srl.Words) && (bare || needs&^has&t.Syntax.Provides != 0) {
			lacking = append(lacking, i)
		}
	}
	if err := t.annotateSome(ctx, sentences, lacking, srl.Syntax|needs); err != nil {
		return err
	}
	for i := range sentences {
		if has := sentences[i].Layers(); !has.Has(needs) {
			return t.needsError(has, fmt.Sprint("sentence ", sentences[i].Index+1))
		}
	}
	return nil
}

// deriveChunks gives a sentence that has a tree the chunks and clauses that it lacks.
func deriveChunks(s *srl.Sentence) {
	if s.Tree != nil && s.Tags != nil && s.Chunks == nil {
		s.Chunks = syntax.DeriveChunks(s.Tree, s.Tags)
	}
	if s.Tree != nil && s.Clauses == nil {
		s.Clauses = syntax.DeriveClauses(s.Tree)
	}
}

func (t *Team) annotateSome(ctx context.Context, sentences []srl.Sentence, which []int, want srl.Layers) error {
	if which == nil {
		return nil
	}
	request := make([]srl.Sentence, len(which))
	for j, i := range which {
		request[j] = sentences[i]
	}
	annotated, err := t.Annotate(ctx, request, want)
	for j := range annotated {
		s := &sentences[which[j]]
		s.Take(&annotated[j], annotated[j].Layers()&^s.Layers())
	}
	return err
}

// Annotate calls the syntax plugin.
func (t *Team) Annotate(ctx context.Context, sentences []srl.Sentence, want srl.Layers) (annotated []srl.Sentence, err error) {
	err = t.Syntax.Retry(ctx, true, func(client *plugin.Client) (err error) {
		annotated, err = client.Annotate(ctx, sentences, want&client.Provides)
		return err
	})
	return annotated, err
}

func (t *Team) needsError(has srl.Layers, place string) error {
	m := t.Members[slices.IndexFunc(t.Members, func(m *member.Member) bool { return !has.Has(m.Needs) })]
	advice := `or put syntax = { builtin = "syntax" } in the project file`
	if !has.Has(srl.Words) {
		advice = "under corpus in the project file"
	}
	return fmt.Errorf("system %s needs %s, which %s lacks; give a corpus that has them, %s", m.Name, m.Needs&^has, place, advice)
}
