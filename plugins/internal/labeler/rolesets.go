package labeler

import (
	"encoding/xml"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/modelfile"
	"github.com/rolecall-srl/rolecall/internal/parallel"
	"github.com/rolecall-srl/rolecall/internal/syntax"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

const (
	coreRoles  = 6
	traitCount = 6
)

// CoreNumber returns n for the role An, or -1 for a role that is not core.
func CoreNumber(role *srl.Role) int {
	if !role.Core {
		return -1
	}
	return int(role.Name[1] - '0')
}

// rolesets is what PropBank's frame files say of each lemma.
type rolesets struct {
	Lemmas  *feature.Index
	Allowed []uint8 // a bit for each core role that any of its senses takes
	// Traits are hashes that describe its commonest sense, so that a rare
	// predicate can borrow from those that are like it.
	Traits modelfile.Packed[uint32]
}

func (r *rolesets) whole() bool {
	return r.Lemmas != nil && len(r.Allowed) == r.Lemmas.Len() && len(r.Traits) == traitCount*len(r.Allowed)
}

// find forbids nothing to a lemma that has no frame file.
func (r *rolesets) find(lemma feature.Key) (traits []uint32, forbidden uint8) {
	id := int(r.Lemmas.Find(lemma))
	if id < 0 {
		return nil, 0
	}
	return r.Traits[traitCount*id:][:traitCount], ^r.Allowed[id]
}

type roleset struct {
	ID      string   `xml:"id,attr"` // give_up.07
	Aliases []string `xml:"aliases>alias"`
	Roles   []struct {
		Number      string `xml:"n,attr"`
		Function    string `xml:"f,attr"`
		Description string `xml:"descr,attr"`
		VerbNet     []struct {
			Class string `xml:"vncls,attr"`
		} `xml:"vnrole"`
	} `xml:"roles>role"`
}

// describe returns the core roles that r takes, and its traits: the functions
// of those roles together, its VerbNet class, the function of A2, and the first
// word that describes each of A0 to A2.
func (r *roleset) describe() (allowed uint8, traits [traitCount]uint32) {
	var functions, descriptions [coreRoles]feature.Key
	var class string
	for _, role := range r.Roles {
		number := CoreNumber(srl.Label("A" + role.Number).Role())
		if number < 0 {
			continue
		}
		allowed |= 1 << number
		functions[number] = syntax.WordKey(role.Function)
		word, _, _ := strings.Cut(role.Description, " ")
		descriptions[number] = syntax.WordKey(strings.TrimRight(word, ",;"))
		if class == "" && len(role.VerbNet) > 0 {
			class, _, _ = strings.Cut(strings.ReplaceAll(role.VerbNet[0].Class, "-", "."), ".")
		}
	}
	for i, key := range [traitCount]feature.Key{
		syntax.Join(functions[:]), feature.Of(class), functions[2],
		descriptions[0].With(functions[1]), descriptions[1].With(functions[0]), descriptions[2],
	} {
		traits[i] = uint32(key)
	}
	return allowed, traits
}

func readFrameFiles(folder string) ([]roleset, error) {
	if folder == "" {
		return nil, nil
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, fmt.Errorf("rolesets: %w", err)
	}
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) != ".xml" })
	if len(entries) == 0 {
		return nil, fmt.Errorf("rolesets: %s has no .xml files; name the frames folder of propbank-frames", folder)
	}
	files := make([][]roleset, len(entries))
	err = parallel.Try(len(entries), func(i int) error {
		path := filepath.Join(folder, entries[i].Name())
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		var file struct {
			Rolesets []roleset `xml:"predicate>roleset"`
		}
		if err := xml.Unmarshal(data, &file); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		files[i] = file.Rolesets
		return nil
	})
	return slices.Concat(files...), err
}

// readRolesets reads a folder of frame files, if one is named. Senses counts
// the uses of each role set in training.
func readRolesets(folder string, senses map[string]int) (rolesets, error) {
	sets, err := readFrameFiles(folder)
	if err != nil {
		return rolesets{}, err
	}
	type entry struct {
		allowed uint8
		traits  [traitCount]uint32
		claim   int // of the sense that the traits are from
	}
	entries := map[feature.Key]entry{}
	for _, set := range sets {
		allowed, traits := set.describe()
		lemma, _, _ := strings.Cut(set.ID, ".")
		// Corpora differ on whether "gave up" has the lemma give_up or give, and "gift" gift or give.
		verb, _, _ := strings.Cut(lemma, "_")
		for i, name := range append([]string{lemma, verb}, set.Aliases...) {
			key, claim := syntax.WordKey(name), 1
			if i == 0 && allowed != 0 {
				claim = 2 + senses[set.ID]
			}
			e := entries[key]
			if e.allowed |= allowed; claim > e.claim {
				e.traits, e.claim = traits, claim
			}
			entries[key] = e
		}
	}
	r := rolesets{Lemmas: feature.NewIndex(slices.Sorted(maps.Keys(entries)))}
	for _, key := range r.Lemmas.Keys() {
		e := entries[key]
		r.Allowed, r.Traits = append(r.Allowed, e.allowed), append(r.Traits, e.traits[:]...)
	}
	return r, nil
}
