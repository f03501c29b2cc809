package syntax

import "strings"

// A headRule ranks the children of a phrase; the lowest rank is the head.
type headRule struct {
	rank      []int  // by category id
	fromRight []bool // by rank: whether the last of equals wins
}

// headRules follows Collins (1999), with the tags of later treebanks added. A
// rule lists groups in order of preference. "<" takes the leftmost match from
// then on, and ">" the rightmost. The last direction also serves when nothing matches.
var headRules = func() []headRule {
	const noun = "> NN|NNP|NNPS|NNS|NX|NML|POS|JJR < NP|WHNP > $|ADJP|PRN CD JJ|JJS|RB|QP"
	written := map[string]string{
		"ADJP":   "< NNS QP NN $ JJ VBN VBG ADJP JJR JJS ADVP NP DT FW RBR RBS SBAR RB",
		"ADVP":   "> RB RBR RBS FW ADVP TO CD JJR JJ IN NP JJS NN",
		"CONJP":  "> CC RB IN",
		"FRAG":   ">",
		"LST":    "> LS :",
		"NAC":    "< NN NNS NNP NNPS NP NAC EX $ CD QP PRP VBG JJ JJS JJR ADJP FW",
		"NML":    noun,
		"NP":     noun,
		"NX":     noun,
		"PP":     "> IN TO VBG VBN RP FW < PP",
		"PRT":    "> RP",
		"QP":     "< $ IN NNS NN JJ RB DT CD QP JJR JJS",
		"RRC":    "> VP NP ADVP ADJP PP",
		"S":      "< TO VP S SBAR ADJP UCP NP",
		"SBAR":   "< WHNP WHPP WHADVP WHADJP IN DT S SQ SINV SBAR FRAG",
		"SBARQ":  "< SQ S SINV SBARQ FRAG",
		"SINV":   "< VBZ VBD VBP VB AUX MD VP S SINV ADJP NP",
		"SQ":     "< VBZ VBD VBP VB AUX MD VP SQ",
		"UCP":    ">",
		"VP":     "< TO VBD VBN MD VBZ VB VBG VBP AUX AUXG VP ADJP NN NNS NP",
		"WHADJP": "< CC WRB JJ ADJP",
		"WHADVP": "> CC WRB",
		"WHNP":   "< WDT WP WP$ WHADJP WHPP WHNP",
		"WHPP":   "> IN TO FW",
	}
	rules := make([]headRule, len(categories)+1)
	rules[0] = compileHeadRule("<")
	for _, c := range categories {
		rules[c.id] = compileHeadRule(written[c.Name])
	}
	return rules
}()

func compileHeadRule(written string) headRule {
	rule := headRule{rank: make([]int, len(categories)+1), fromRight: []bool{false}}
	fromRight := false
	for group := range strings.FieldsSeq(written) {
		if group == "<" || group == ">" {
			fromRight = group == ">"
			continue
		}
		for name := range strings.SplitSeq(group, "|") {
			rule.rank[categories[name].id] = len(rule.fromRight)
		}
		rule.fromRight = append(rule.fromRight, fromRight)
	}
	unlisted := len(rule.fromRight)
	rule.fromRight = append(rule.fromRight, fromRight, fromRight)
	rule.rank[0] = unlisted
	for _, c := range categories {
		switch {
		case rule.rank[c.id] != 0:
		case c.Is(Punctuation):
			rule.rank[c.id] = unlisted + 1
		default:
			rule.rank[c.id] = unlisted
		}
	}
	return rule
}

// prefers reports whether a later child is a better head than an earlier one.
func (r *headRule) prefers(later, earlier *Category) bool {
	a, b := r.rank[later.id], r.rank[earlier.id]
	return a < b || a == b && r.fromRight[a]
}

// HeadChild returns which of a phrase's children, given by their labels and
// tags, is its head. There must be at least one.
func HeadChild(parent string, children []string) int {
	rule := &headRules[categoryOf(parent).id]
	head, best := 0, categoryOf(children[0])
	for i, child := range children[1:] {
		if c := categoryOf(child); rule.prefers(c, best) {
			head, best = i+1, c
		}
	}
	return head
}

// findHead sets the head and content word of a phrase whose children have theirs.
func (n *Node) findHead() {
	rule := &headRules[n.id]
	head := n.First
	for child := head.Next; child != nil; child = child.Next {
		if rule.prefers(child.Category, head.Category) {
			head = child
		}
	}
	n.Head, n.Content = head.Head, n.contentChild(head).Content
}

// contentChild looks past a head that is a function word, as Surdeanu et al. (2003) do.
func (n *Node) contentChild(head *Node) *Node {
	var wanted Kind
	switch {
	case head.Name == "POS" && head.Prev != nil:
		return head.Prev
	case n.Is(PrepPhrase):
		wanted = NounPhrase | Clause | PrepPhrase
	case n.Name == "SBAR":
		wanted = Clause
	case n.Is(VerbPhrase) && head.IsWord():
		wanted = VerbPhrase
	default:
		return head
	}
	for child := head.Next; child != nil; child = child.Next {
		if child.Is(wanted) {
			return child
		}
	}
	return head
}
