package segment

import (
	"maps"
	"strings"
)

func set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}

var (
	// titles come before what they belong to, so they never end a sentence.
	titles = set(`mr mrs ms messrs dr drs prof gov sen rev lt sgt capt cmdr adm maj col pres hon mt vs v cf viz
		e.g i.e eg ie p.s approx attn esp incl`)
	abbreviations = set(`etc inc corp ltd co bros jr sr st ave blvd rd dept univ assn ft oz lb lbs yrs hrs ext tel vol pp
		jan feb apr jun jul aug sep sept oct nov dec tue tues thu thur thurs fri calif fla conn mich minn okla`)
	// capitalAbbreviations are ordinary words in small letters.
	capitalAbbreviations = set(`gen rep reps mar mon wed sat fig sec va ga pa`)

	// The treebank splits words at hyphens, but not at these.
	boundPrefixes = set(`e x anti arch bi co counter cross de eco ex extra hyper inter intra macro mega micro mid mini mis
		multi neo non over pan post pre pro pseudo psycho quasi re semi socio sub super tri ultra un uni vice`)
	boundSuffixes = set(`esque wise ish fold`)

	clitics = set(`s m d ll re ve`)
	elided  = func() map[string]bool {
		words := set(`em til tis`)
		maps.Copy(words, clitics)
		return words
	}()
	units = set(`am pm a.m p.m k m mm cm km kg g mg ml lb lbs oz ft mph hr hrs min mins yr yrs bn mb gb mw p
		day days week weeks month months year years hours minutes million billion`)

	emoticons = strings.Fields(`:-) :-( ;-) :-D :-P :-/ :) :( ;) :D :P :p :/ =) =( (: ^_^ <3`)

	// starters are words that, with a capital, are good evidence of a new sentence.
	starters = set(`the a an this that these those there here he she it we they you his her its our their my your
		but and so yet however also then if when while what why how who where in on at for as after some
		please thanks thank do does did is are was were can could would`)
	conjunctions = set(`and but or so because while although`)
	bullets      = set(`* - • ·`)
)

// fused gives, for two words written as one, the length of the second.
var fused = func() map[string]int {
	lengths := map[string]int{}
	for pair := range strings.FieldsSeq(`can|not gon|na wan|na got|ta out|ta lem|me gim|me a|lot
		do|nt does|nt did|nt ca|nt wo|nt is|nt are|nt was|nt were|nt has|nt have|nt had|nt ai|nt would|nt could|nt should|nt
		i|m i|ve you|re you|ve they|re that|s there|s what|s he|s she|s`) {
		before, after, _ := strings.Cut(pair, "|")
		lengths[before+after] = len(after)
	}
	return lengths
}()
