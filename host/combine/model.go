package combine

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/fxamacker/cbor/v2"

	"github.com/rolecall-srl/rolecall/host/features"
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/internal/modelfile"
)

// Kind is the kind of a combiner's model file.
var Kind = modelfile.Kind{Name: "combiner", Version: 1}

// A Model is a combiner that is ready to use. Its exported fields are its file format.
type Model struct {
	Members  []string // in order of name
	Settings Settings
	Bias     float64
	Gamma    float64

	// What training found. Without gold, these are zero.
	MemberF1    []float64
	HeldOutF1   float64
	PassedOver  []string // the systems that were not chosen as members
	Calibration *Calibration
	Digest      uint64 // of the training data

	// What it relies on its input to have.
	Features features.Sets
	Rated    pool.Members
	Words    bool

	method *Method
	scorer scorer
}

// storedModel puts the scorer, whose type depends on the method, beside the rest.
type storedModel struct {
	*Model
	Scorer cbor.RawMessage
}

// Write stores the model.
func (m *Model) Write(w io.Writer) error {
	scorer, err := modelfile.Marshal(m.scorer)
	if err != nil {
		return err
	}
	return Kind.Write(w, storedModel{m, scorer})
}

// Read loads a model from the bytes of its file.
func Read(data []byte) (*Model, error) {
	stored := storedModel{Model: &Model{}}
	if err := Kind.Read(data, &stored); err != nil {
		return nil, err
	}
	m := stored.Model
	if m.method = MethodNamed(m.Settings.Method); m.method == nil {
		return nil, fmt.Errorf("the model's method, %q, is newer than this rolecall; upgrade it", m.Settings.Method)
	}
	m.scorer = m.method.blank()
	return m, modelfile.Unmarshal(stored.Scorer, m.scorer)
}

// With returns the model with those settings changed that need no training:
// the bias and the constraints. It refuses any other that differs from the model's.
func (m *Model) With(settings Settings) (*Model, error) {
	changed := *m
	if settings.Bias != nil {
		changed.Settings.Bias, changed.Bias = settings.Bias, *settings.Bias
	}
	if settings.Constraints != "" {
		changed.Settings.Constraints = settings.Constraints
	}
	if settings.Inference != "" {
		changed.Settings.Inference = settings.Inference
	}
	own := changed.Settings.Flags()
	for _, flag := range settings.Flags() {
		if !slices.Contains(own, flag) && flag != "--method="+Auto {
			return nil, fmt.Errorf("%s cannot change a model, which was trained with %s; leave it out, or train again", flag, strings.Join(m.Settings.Flags(), " "))
		}
	}
	return &changed, nil
}

// CheckMembers reports how a list of systems differs from the model's members.
func (m *Model) CheckMembers(names []string) error {
	var differences []string
	for _, side := range []struct {
		from, lacking []string
		message       string
	}{{m.Members, names, "missing here: "}, {names, m.Members, "not in the model: "}} {
		if extra := slices.DeleteFunc(slices.Clone(side.from), func(name string) bool { return slices.Contains(side.lacking, name) }); len(extra) > 0 {
			differences = append(differences, side.message+strings.Join(extra, ", "))
		}
	}
	if differences != nil {
		return fmt.Errorf("the model was trained for other systems (%s); combine exactly %s, or train again", strings.Join(differences, "; "), strings.Join(m.Members, ", "))
	}
	return nil
}

// CheckInput makes sure that a sample of pools has what the model was trained with.
func (m *Model) CheckInput(pools []pool.Pool) error {
	has := profileOf(pools)
	var voted pool.Members
	for i := range pools {
		for _, votes := range pools[i].Votes {
			voted |= votes
		}
	}
	if lost := m.Rated & voted &^ has.rated; lost != 0 {
		return fmt.Errorf("the model was trained on the probabilities of %s, which this input lacks; give their JSON Lines output, or train on files like these", strings.Join(m.Names(lost), ", "))
	}
	if lost := m.Features & (features.PartialSyntax | features.FullSyntax) &^ has.available; lost != 0 {
		return fmt.Errorf("the model was trained with %s, which this corpus lacks; give a corpus that has it, or train with --features 1-3,6,7", describeSets(lost))
	}
	return nil
}

func describeSets(sets features.Sets) string {
	var names []string
	for i, set := range features.Table {
		if sets>>i&1 == 1 {
			names = append(names, fmt.Sprintf("%d (%s)", i+1, set.Name))
		}
	}
	if len(names) == 1 {
		return "feature set " + names[0]
	}
	return "feature sets " + strings.Join(names, ", ")
}

// Names lists a set of the model's members.
func (m *Model) Names(members pool.Members) []string {
	names := make([]string, 0, members.Len())
	for member := range members.All() {
		names = append(names, m.Members[member])
	}
	return names
}

// Confidence is the probability that a candidate with this score is right. A
// model that had no gold can only give the share of the members' support.
func (m *Model) Confidence(score float64) float64 {
	if m.Calibration == nil {
		return min(score/m.scorer.(*tally).total(), 1)
	}
	return sigmoid(m.Calibration.Slope*score + m.Calibration.Offset)
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
