package format_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func TestSamples(t *testing.T) {
	const (
		spans  = "@1 A0:0-1 V:1-2 A1:2-6 @3 A0:0-1 V:3-4 A1:4-6"
		noVerb = "@1 A0:0-1 A1:2-6 @3 A0:0-1 A1:4-6"
		heads  = "@1 A0:0-1 A1:3-4 @3 A0:0-1 A1:5-6"
	)
	wants := map[*format.Format]struct{ roles, roleSet, layers string }{
		format.JSONL:     {spans, "try.01", "words, targets, roles"},
		format.AllenNLP:  {spans, "try.01", "words, targets, roles"},
		format.HanLP:     {spans, ".", "words, targets, roles"},
		format.LTP:       {noVerb, ".", "words, targets, roles"},
		format.UP2:       {noVerb, "try.01", "targets, roles, id"},
		format.UP1:       {heads, "try.01", "words, tags, lemmas, targets, roles, id"},
		format.CoNLL2009: {heads, "try.01", "words, tags, lemmas, targets, roles"},
		format.CoNLL2012: {spans, "try.01", "words, tags, trees, entities, targets, roles"},
		format.CoNLL2005: {spans, "try.01", "words, tags, trees, entities, targets, roles"},
		format.SENNA:     {spans, ".", "words, tags, chunks, trees, entities, targets, roles"},
		format.Props:     {spans, "try.", "targets, roles"},
	}
	for _, f := range format.Formats {
		t.Run(f.Name, func(t *testing.T) {
			r := reader(t, strings.NewReader(sample(t, f)), format.Options{})
			all, err := r.ReadAll()
			must(t, err)
			if r.Format != f || len(all) != 2 || all[0].Length != 2 || !all[0].Annotated() || len(all[0].Frames) > 0 {
				t.Fatalf("read as %s: %+v", r.Format.Name, all)
			}
			s, want := &all[1], wants[f]
			if roles(s) != want.roles || s.Frames[0].Lemma+"."+s.Frames[0].Sense != want.roleSet || s.Layers().String() != want.layers || s.Index != 1 || f.Heads != (want.roles == heads) {
				t.Errorf("got %s", write(t, format.JSONL, *s))
			}
			if s.Words != nil && strings.Join(s.Words, " ") != "Zoë tried to sell the boat" || s.Tags != nil && s.Tags[1] != "VBD" ||
				s.Entities != nil && fmt.Sprint(s.Entities) != "[{PER {0 1}}]" || s.Tree != nil && fmt.Sprint(s.Tree[7]) != "{NP {4 6}}" {
				t.Errorf("got %s", write(t, format.JSONL, *s))
			}
		})
	}
}

// In these tables "/" ends a line of a column format.
func lines(text string) string {
	if strings.Contains(text, `"`) {
		return text
	}
	return strings.ReplaceAll(text, "/", "\n")
}

func TestTraps(t *testing.T) {
	for name, c := range map[string]struct{ in, format, roles, layers string }{
		"a spare column of stars":       {"- */- *", "props", "", "targets, roles"},
		"a lemma like a number":         {"1 (V*)", "props", "@0 V:0-1", "targets, roles"},
		"words before props":            {"{ - (A1*)/rose rise (V*)", "conll2005", "@1 A1:0-1 V:1-2", "words, targets, roles"},
		"the shared task's order":       {"It * PRP (NP*) (S* (S(NP*) - - (A1*)/rose * VBD (VP*) *S) (VP*)) 01 rise (V*)", "conll2005", "@1 A1:0-1 V:1-2", "words, tags, chunks, clauses, trees, entities, targets, roles"},
		"targets with no arguments":     {"It -/rose rise", "conll2005", "@1", "words, targets"},
		"a skeleton":                    {"d 0 0 [WORD] VB (TOP*) go go.02 (V*)", "conll2012", "@0 V:0-1", "tags, trees, targets, roles"},
		"a numbered document":           {"1 0 0 Go VB * go 02 - - * (V*) -", "conll2012", "@0 V:0-1", "words, tags, entities, targets, roles"},
		"SENNA with roles alone":        {"O - S-A1/rose rose S-V", "senna", "@1 A1:0-1 V:1-2", "words, targets, roles"},
		"SENNA with offsets and IOB":    {"It 0 2 B-NP - B-A1/rose 3 7 B-VP rose B-V", "senna", "@1 A1:0-1 V:1-2", "words, chunks, targets, roles"},
		"SENNA with no words":           {"- S-A1/- S-A1/rose S-V", "senna", "@2 A1:0-1 A1:1-2 V:2-3", "targets, roles"},
		"UP 1.0 outside English":        {"1\tNew York\t_\tX\t_\t_\t2\tnsubj\t_\t_\tA1/2\twuchs\t_\tX\t_\t_\t0\troot\tY\tgrow.01\t_/3 . _ X _ _ 2 punct _ _ _", "up1", "@1 A1:0-1", "words, tags, targets, roles"},
		"UP 1.0 with no annotation":     {"# propbank = no-up/1 Hi _ X _ _ 0 root _ _ _", "up1", "", "words, tags"},
		"UP 2.0 merged":                 {"# global.columns = ID FORM UP:PRED UP:ARGHEADS UP:ARGSPANS/1 It _ _ _/2 rose rise.01 A1:1 _", "up2", "@1 A1:0-1", "words, targets, roles"},
		"UP 2.0 with no header":         {"1 _ _ _/2 rise.01 A1:1 A1:1-1", "up2", "@1 A1:0-1", "targets, roles"},
		"CoNLL-2009 with two roles":     {"1 It _ _ _ _ _ _ 2 2 S S _ _ A0|A1/2 rose _ _ _ _ _ _ 0 0 R R Y v-w1f1 _", "conll2009", "@1 A0:0-1 A1:0-1", "words, targets, roles"},
		"CoNLL-2009 test input":         {"1 Go _ _ _ _ _ _ _ 0 _ R Y", "conll2009", "@0", "words, targets"},
		"invalid BIO":                   {`{"words":["a","b","c","d"],"verbs":[{"verb":"d","tags":["I-A0","I-A1","B-A1","I-V"]}]}`, "allennlp", "@3 A0:0-1 A1:1-2 A1:2-3 V:3-4", "words, targets, roles"},
		"a repeated verb with no B-V":   {`{"words":["is","is","is"],"verbs":[{"verb":"is","tags":["O","B-V","O"]},{"verb":"is","tags":["B-A1","O","O"]}]}`, "allennlp", "@1 V:1-2 @2 A1:0-1", "words, targets, roles"},
		"B-V on another word":           {`{"words":["has","run"],"verbs":[{"verb":"has","tags":["O","B-V"]},{"verb":"run","tags":["O","B-V"]}]}`, "allennlp", "@0 V:1-2 @1 V:1-2", "words, targets, roles"},
		"CogComp's nominals":            {`{"words":["a","sale"],"nominals":[{"nominal":"sale","sense":"01","predicate_index":[1],"tags":["B-A1","O"]}]}`, "allennlp", "@1 A1:0-1", "words, targets, roles"},
		"one HanLP sentence":            {`{"tok":["他","走"],"pos/ctb":["PN","VV"],"srl":[[["他","ARG0",0,1],["走","PRED",1,2]]]}`, "hanlp", "@1 ARG0:0-1 V:1-2", "words, tags, targets, roles"},
		"HanLP on coarse tokens":        {`{"tok/fine":["a","b","c"],"tok/coarse":["ab","c"],"srl":[[["c","PRED",1,2]]]}`, "hanlp", "@1 V:1-2", "words, targets, roles"},
		"one LTP sentence":              {`{"cws":["他","走"],"srl":[{"index":1,"predicate":"走","arguments":[["A0","他",0,0]]}]}`, "ltp", "@1 A0:0-1", "words, targets, roles"},
		"a data frame's numbers":        {`{"length":2.0,"words":null,"frames":[{"predicate":1.0,"arguments":[]}]}`, "jsonl", "@1", "targets, roles"},
		"targets alone":                 {`{"words":["Go"],"frames":[{"predicate":0}]}`, "jsonl", "@0", "words, targets"},
		"a key that others use as well": {`{"text":"Go","verbs":["go"]}`, "jsonl", "", "text"},
	} {
		t.Run(name, func(t *testing.T) {
			r := reader(t, strings.NewReader(lines(c.in)), format.Options{})
			s, err := r.Read()
			must(t, err)
			if r.Format.Name != c.format || roles(&s) != c.roles || s.Layers().String() != c.layers {
				t.Errorf("read as %s: %s", r.Format.Name, write(t, format.JSONL, s))
			}
		})
	}
}

func TestBadInput(t *testing.T) {
	for in, want := range map[string]string{
		"":                                "in: the file is empty",
		" //":                             "in: the file is empty",
		"[]":                              "in: the file is empty",
		"-\r-\r":                          "in:1: its lines end in a bare carriage return",
		"PRP - S-A1/VBD rose S-V":         "-notokentags",
		"Sales rose today.":               "in:1: this is no format",
		"-\x00\n\x00":                     "in:1: the text is not UTF-8",
		"/go (V*)/- \xe9":                 "in:3: the text is not UTF-8",
		"go (V*)/- (A1*":                  "in:2: column 2: the bracket (A1 is never closed",
		"go (V*)/- *)":                    "in:2: column 2: \"*)\" closes a bracket that is not open",
		"go (V*A0)":                       "closes A0, but the open bracket is V",
		"go (V*)/- (A1/- *":               "in:2: column 2: \"(A1\" is not a bracket",
		"go (V*)/-":                       "in:2: 1 columns, but the sentence began on line 1 with 2",
		"go (V*)/go *":                    "2 predicates but 1 argument columns",
		"go (V*) (V*)":                    "1 predicates but 2 argument columns",
		"1 Hi _ X _ _ 0 root _ _":         "CoNLL-U with no semantic roles",
		"- S-A1/go S-V/- A1":              "in:3: column 2: \"A1\" is not a tag",
		"1 go.01 A1:1 A1:0-1":             "they count from 1",
		"d 0 0 a X * - -/d 0 0 b X * - -": "in:2: column 3: token number \"0\" should be 1",

		// Columns in another order are refused, not misread.
		"It PRP * (S(NP*) - - */rose VBD * (VP*)) 01 rise (V*)":  "--columns",
		"It PRP (NP*) * - - */rose VBD (VP*) * 01 rise (V*)":     "--columns",
		"It PRP (S* * - - */rose VBD *) * rise 01 (V*)":          "--columns",
		"It PRP (S* * it - */rose VBD *) * rise rise (V*)":       "--columns",
		"DT a (S* * - -/NN b * * - -/IN c * * - -/NN d *) * - -": "--columns",
		"It PRP - */rose VBD rise (V*)":                          "--columns",

		`{"words":["a"]`:                           "in:1: this is not a whole JSON object",
		`{'words': ["a"]}`:                         "json.dumps",
		`{"sentence":"a"}`:                         `needs "words", "length" or "text"`,
		`{"version":2,"length":1}`:                 "version 2 is newer",
		`{"length":-1}`:                            "the length is -1",
		`{"length":1.5}`:                           "whole number",
		`{"words":"a b"}`:                          "words must be a list",
		`{"id":NaN,"length":1}`:                    "not valid JSON",
		`{"length":1,"frames":[{"predicate":1}]}`:  "predicate 1 is outside",
		`{"length":1,"frames":[{"arguments":[]}]}`: `a frame needs "predicate"`,
		`{"length":1,"frames":[{"predicate":0,"args":[{"label":"V"}]}]}`:                                   `has "args" but no "arguments"`,
		`{"length":1,"frames":[{"predicate":0,"arguments":[{"label":"V","start":0}]}]}`:                    `needs "start" and "end"`,
		`{"length":1,"frames":[{"predicate":0,"arguments":[{"label":"V","start":0,"end":1,"prob":NaN}]}]}`: "not between 0 and 1",
		"{\"length\":1}\n{\"words\":[\"a\"],\"verbs\":[]}":                                                 "in:2: this record is allennlp, not jsonl",
		"[\n{\"length\":1},\n":                                               "in:1: the list that starts here is never closed",
		"{\n \"length\": 1\n}\n{\n \"length\":":                              "in:4: the object that starts here is never closed",
		`[[["a","PRED",0,1]]]`:                                               "save the whole result",
		`{"words":["a"],"verbs":[{"verb":"a","tags":[]}]}`:                   "0 tags for 1 words",
		`{"words":["a"],"verbs":[{"verb":"a","tags":["V"]}]}`:                `"V" is not a tag`,
		`{"words":["a"],"verbs":[{"verb":"b","tags":["O"]}]}`:                `"b" has no word of its own`,
		`{"tok":["a","b"],"srl":[[["ab","PRED",0,1]]]}`:                      "end is exclusive",
		`{"tok":["a"],"srl":[[["a","ARG0",0,1]]]}`:                           "no PRED",
		`{"tok":[["a"],["b"]],"srl":[[]]}`:                                   "covers 1 sentences, but there are 2",
		`{"cws":["a","b"],"srl":[{"index":1,"arguments":[["A0","a",0,1]]}]}`: "end is inclusive",
		`{"cws":["a"],"srl":[{"predicate":"a","arguments":[["A0","a"]]}]}`:   `needs "index"`,
	} {
		t.Run(want, func(t *testing.T) {
			_, err := read(t, lines(in), format.Options{})
			wantError(t, err, want)
		})
	}
}

func TestLimits(t *testing.T) {
	for want, in := range map[string]string{
		"limit of 10000 tokens": strings.Repeat("-\n", srl.MaxTokens+1),
		"columns is over":       "go" + strings.Repeat(" *", 2*srl.MaxFrames),
		"nest deeper":           "go " + strings.Repeat("(V", srl.MaxTreeDepth+1) + "*",
		"object that starts here is over the limit": `[{"text":"` + strings.Repeat("a", format.MaxLine),
	} {
		_, err := read(t, in, format.Options{})
		wantError(t, err, want)
	}
}

func TestNamedColumns(t *testing.T) {
	in := lines("1 PRP it It - (A1*)/2 VBD rise rose rise (V*)")
	s := mustRead(t, in, format.Options{Columns: strings.Split("skip,POS,lemma,word,target,arguments", ",")})[0]
	if got := fmt.Sprint(s.Words, s.Tags, s.Lemmas, roles(&s)); got != "[It rose] [PRP VBD] [it rise]@1 A1:0-1 V:1-2" {
		t.Error(got)
	}
	_, err := read(t, in, format.Options{Columns: []string{"skip", "pos"}})
	wantError(t, err, "none is the target")
	for want, options := range map[string]format.Options{
		"unknown column":     {Columns: []string{"tag"}},
		"named twice":        {Columns: []string{"word", "word"}},
		"only for conll2005": {Columns: []string{"word"}, Format: "props"},
		"choose from jsonl":  {Format: "xml"},
	} {
		_, err := format.NewReader(nil, "in", options)
		wantError(t, err, want)
	}
}

// Naming the wrong format must fail, rather than give other sentences.
func TestWrongFormatIsRefused(t *testing.T) {
	for _, actual := range format.Formats {
		for _, named := range format.Formats {
			if all, err := read(t, sample(t, actual), format.Options{Format: named.Name}); (err == nil) != (named == actual) {
				t.Errorf("%s as %s: %v, %d sentences", actual.Name, named.Name, err, len(all))
			}
		}
	}
}
