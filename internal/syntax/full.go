package syntax

import (
	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Features list is being filled with the features of one group. Each is
// named by the number of its template, which is part of any stored model.
type Features struct {
	Keys  []feature.Key
	Group feature.Key
}

// Add appends a feature.
func (f *Features) Add(template int, value feature.Key) {
	f.Keys = append(f.Keys, (f.Group + feature.Key(template)).With(value))
}

// Number appends a feature whose value is a count, bucketed.
func (f *Features) Number(template, n int) { f.Add(template, feature.Key(feature.Bucket(n))) }

var (
	mappingFeature   = feature.Of("maps to a constituent")
	constituentGroup = feature.Of("constituent")
	wordsGroup       = feature.Of("constituent words")
	predicateGroup   = feature.Of("predicate")
	relationGroup    = feature.Of("predicate and constituent")
)

// FullFeatures appends the full-syntax features of section 6 for a span. One
// that is not a constituent takes those of the largest phrase inside it with
// the same start. It appends nothing if the sentence has no tree.
func (v *View) FullFeatures(dst []feature.Key, predicate int, span srl.Span) []feature.Key {
	full := v.Full()
	if full == nil {
		return dst
	}
	n := full.Largest(span)
	v.path.Find(n, &full.Words[predicate])
	return v.ConstituentFeatures(append(dst, mappingFeature.Bool(n.Span == span)), v.Predicate(predicate), n, &v.path)
}

// ConstituentFeatures appends the features of section 4.2.1 for a node of the
// full parse, given its path to the predicate.
func (v *View) ConstituentFeatures(dst []feature.Key, p *Predicate, n *Node, path *Path) []feature.Key {
	dst = v.structureFeatures(dst, n)
	if v.Sentence.Words != nil {
		dst = v.wordFeatures(dst, n)
	}
	dst = v.EntityFeatures(dst, n.Span)
	dst = v.PredicateFeatures(dst, p, &v.full)
	return v.relationFeatures(dst, p, n, path)
}

func (v *View) structureFeatures(dst []feature.Key, n *Node) []feature.Key {
	f := Features{dst, constituentGroup}
	f.Add(0, n.Type)
	f.Add(1, v.Tag(n.Head))
	f.Add(2, v.Tag(n.Content))
	f.Add(3, v.Tag(n.Start))
	f.Add(4, v.Tag(n.End-1))
	f.Add(5, n.Type.With(n.Expansion()))
	if entity := v.entities[n.Content]; entity != 0 {
		f.Add(6, entity)
	}
	if v.Count(n.Span).Cues > 0 {
		f.Add(7, n.Type.Int(feature.Bucket(n.Len()/3)))
	}
	for i, relative := range [...]*Node{n.Parent, n.Prev, n.Next} {
		if relative == nil {
			f.Add(8+i, 0)
			continue
		}
		f.Add(8+i, relative.Type)
		f.Add(11+i, v.Tag(relative.Head))
	}
	if n.IsWord() {
		return f.Keys
	}
	var counts [maxCategories]uint8
	inside := v.full.Phrases[n.index+1:]
	size := 0
	for ; size < min(len(inside), maxScan) && inside[size].Start < n.End; size++ {
		counts[inside[size].id]++
	}
	for i := range size {
		if count := &counts[inside[i].id]; *count > 0 {
			f.Add(14, inside[i].Type.Int(min(int(*count), 3)))
			*count = 0
		}
	}
	return f.Keys
}

func (v *View) wordFeatures(dst []feature.Key, n *Node) []feature.Key {
	f := Features{dst, wordsGroup}
	f.Add(0, v.Words[n.Start])
	f.Add(1, v.Words[n.End-1])
	for i, token := range [...]int{n.Head, n.Content} {
		f.Add(2+i, v.Words[token])
		f.Add(4+i, v.Lemmas[token])
		for length := 2; length <= 4 && (i == 0 || token != n.Head); length++ {
			f.Add(6+i, v.Suffix(token, length).Int(length))
		}
	}
	for i, relative := range [...]*Node{n.Parent, n.Prev, n.Next} {
		if relative != nil {
			f.Add(8+i, v.Words[relative.Head])
		}
	}
	return f.Keys
}

// PredicateFeatures appends what a parse, full or partial, shows of the predicate alone.
func (v *View) PredicateFeatures(dst []feature.Key, p *Predicate, parse *Parse) []feature.Key {
	f := Features{dst, predicateGroup}
	if v.Sentence.Words != nil {
		f.Add(0, p.Word)
	}
	f.Add(1, p.Lemma)
	f.Add(2, p.Tag.Type.Int(int(p.Voice)))
	parent := parse.Words[p.Token].Parent
	f.Add(3, parent.Type.With(parent.Expansion()))
	return f.Keys
}

func (v *View) relationFeatures(dst []feature.Key, p *Predicate, n *Node, path *Path) []feature.Key {
	f := Features{dst, relationGroup}
	gap, side := Between(p.Token, n.Span)
	exact, _ := path.Keys()
	f.Add(0, exact.Int(side))
	f.Number(1, path.Len())
	for i, kind := range [...]Kind{Clause, VerbPhrase} {
		up, down := path.Count(kind)
		f.Number(2+i, up+down)
		f.Add(4+i, feature.Key(up).Int(down))
	}
	if path.Len() > 2 {
		ends := n.Type.With(path.Ancestor.Type).Int(side)
		for i, leg := range [...][]*Node{path.Up, path.Down} {
			for j := 1; j < min(len(leg), maxSequence); j++ {
				if leg[j].Type != leg[j-1].Type {
					f.Add(6+i, ends.With(leg[j].Type))
				}
			}
		}
	}
	f.Number(8, len(path.Down)-len(path.Up))
	f.Add(9, n.Governor().With(n.Type))
	between := v.Count(gap)
	f.Number(10, side*(1+gap.Len())) // ±1 is adjacent
	f.Number(11, between.Verbs)
	f.Number(12, between.Commas)
	f.Number(13, between.Conjunctions)
	return f.Keys
}
