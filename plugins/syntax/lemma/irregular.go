package lemma

import "strings"

// irregular gives, for each class of tags, the lemma of the forms that no rule covers.
var irregular = map[class]map[string]string{
	verb: forms(`be:am,is,are,was,were,been,being,'m,'re,'s,m,s,re,r,ai have:has,had,'ve,'d,ve do:does,did,done go:goes,went,gone,gon
		arise:arose,arisen awake:awoke,awoken bear:bore,borne,born beat:beaten become:became begin:began,begun bend:bent
		bind:bound bite:bit,bitten bleed:bled blow:blew,blown break:broke,broken breed:bred bring:brought build:built
		burn:burnt buy:bought catch:caught choose:chose,chosen cling:clung come:came creep:crept deal:dealt die:dying
		dig:dug draw:drew,drawn dream:dreamt drink:drank,drunk drive:drove,driven eat:ate,eaten fall:fell,fallen
		feed:fed feel:felt fight:fought find:found flee:fled fling:flung fly:flew,flown forbid:forbade,forbidden
		freeze:froze,frozen get:got,gotten give:gave,given grind:ground grow:grew,grown hang:hung hear:heard
		hide:hid,hidden hold:held keep:kept kneel:knelt know:knew,known lay:laid lead:led leap:leapt learn:learnt
		leave:left lend:lent lie:lay,lain,lying light:lit lose:lost make:made mean:meant meet:met pay:paid prove:proven
		ride:rode,ridden ring:rang,rung rise:rose,risen run:ran say:said see:saw,seen seek:sought sell:sold send:sent
		sew:sewn shake:shook,shaken shed:shed shine:shone shoot:shot show:shown shrink:shrank,shrunk sing:sang,sung
		sink:sank,sunk sit:sat slay:slew,slain sleep:slept slide:slid sow:sown speak:spoke,spoken speed:sped
		spend:spent spin:spun spit:spat spring:sprang,sprung stand:stood steal:stole,stolen stick:stuck sting:stung
		stink:stank,stunk stride:strode strike:struck,stricken string:strung strive:strove,striven swear:swore,sworn
		sweep:swept swell:swollen swim:swam,swum swing:swung take:took,taken teach:taught tear:tore,torn tell:told
		think:thought throw:threw,thrown tie:tying tread:trod,trodden wake:woke,woken want:wan wear:wore,worn
		weave:wove,woven weep:wept win:won wind:wound write:wrote,written`),
	noun: forms(`child:children foot:feet tooth:teeth goose:geese mouse:mice ox:oxen life:lives wife:wives knife:knives
		leaf:leaves half:halves shelf:shelves wolf:wolves thief:thieves calf:calves loaf:loaves self:selves hoof:hooves
		crisis:crises analysis:analyses thesis:theses hypothesis:hypotheses criterion:criteria phenomenon:phenomena
		index:indices matrix:matrices series:series species:species news:news`),
	adjective: forms(`good:better,best bad:worse,worst far:farther,farthest,further,furthest`),
	other:     forms(`not:n't,nt will:'ll,wo,ll can:ca would:'d shall:sha to:na,ta a:an well:better,best`),
}

// verbPrefixes leave a verb's irregular forms as they are: "overtook", "withheld".
var verbPrefixes = strings.Fields("re un mis out over under up with for fore")

func forms(table string) map[string]string {
	lemmas := map[string]string{}
	for entry := range strings.FieldsSeq(table) {
		lemma, inflected, _ := strings.Cut(entry, ":")
		for form := range strings.SplitSeq(inflected, ",") {
			lemmas[form] = lemma
		}
	}
	return lemmas
}

func irregularLemma(word, tag string) (string, bool) {
	if tag == "VB" || tag == "VBP" && len(word) > len("are") && word[0] != '\'' {
		return "", false // to found, to lay
	}
	lemmas := irregular[classOf(tag)]
	if lemma, found := lemmas[word]; found || tag != "VBD" && tag != "VBN" {
		return lemma, found
	}
	for _, prefix := range verbPrefixes {
		if rest, cut := strings.CutPrefix(word, prefix); cut && len(rest) > 2 && lemmas[rest] != "" {
			return prefix + lemmas[rest], true
		}
	}
	return "", false
}
