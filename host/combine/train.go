package combine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rolecall-srl/rolecall/host/features"
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/sdk/score"
)

// ErrNoGold is the error of a method that must learn and has nothing to learn from.
var ErrNoGold = errors.New(`there is no gold to learn from; give --gold, or set train = "SPLIT" in the project file to a split with annotated frames, or use a saved --model, or --method vote or ilp`)

// Untrained returns a model that needs no gold. The sample shows which members give probabilities.
func Untrained(members []string, sample []pool.Row, settings Settings) (*Model, error) {
	m := &Model{Members: slices.Sorted(slices.Values(members)), Settings: settings, Gamma: settings.Softmax()}
	pools, err := m.Pools(sample, members)
	if err != nil {
		return nil, err
	}
	m.Rated = profileOf(pools).rated
	if settings.Method == "" || settings.Method == Auto {
		m.Settings.Method = "vote"
		if m.Rated != 0 {
			m.Settings.Method = "ilp"
		}
	}
	if m.method = MethodNamed(m.Settings.Method); m.method.Learns {
		return nil, fmt.Errorf("--method %s: %w", m.method.Name, ErrNoGold)
	}
	_, err = m.method.fit(context.Background(), m, nil)
	m.obeyBias()
	return m, err
}

// Pools builds the model's pools of some rows.
func (m *Model) Pools(rows []pool.Row, systems []string) ([]pool.Pool, error) {
	builder, pools := m.Builder(systems), make([]pool.Pool, len(rows))
	for i := range rows {
		if err := builder.Build(&pools[i], &rows[i]); err != nil {
			return nil, err
		}
	}
	return pools, nil
}

func (m *Model) obeyBias() {
	if m.Settings.Bias != nil {
		m.Bias = *m.Settings.Bias
	}
}

// Train fits a model to annotated pools.
func Train(ctx context.Context, data *Data, settings Settings) (*Model, error) {
	if settings.Method == "" || settings.Method == Auto {
		settings.Method = "stack"
	}
	m := &Model{Members: data.Members, Settings: settings, Gamma: data.gamma, Digest: data.Digest(), method: MethodNamed(settings.Method)}
	m.PassedOver = slices.DeleteFunc(slices.Sorted(slices.Values(data.systems)), func(name string) bool { return slices.Contains(m.Members, name) })
	for member := range m.Members {
		m.MemberF1 = append(m.MemberF1, score.Sum(data.memberCounts(member)).F1())
	}
	has := profileOf(data.Pools)
	if m.Rated = has.rated; m.method.Learns {
		if !slices.ContainsFunc(data.Keys, func(k pool.Key) bool { return slices.Contains(k.Correct, true) }) {
			return nil, errors.New("no system finds any gold argument in the training sentences, so there is nothing to learn from; check that gold covers the same sentences and uses the same labels")
		}
		m.Features = settings.featureSets() & has.available
		if m.Words = has.words && m.Features&(features.Lexical|features.FullSyntax) != 0; m.Features&features.Probabilities == 0 {
			m.Rated = 0
		}
	}
	heldOut, err := m.method.fit(ctx, m, data)
	if err != nil {
		return nil, err
	}
	if m.Calibration == nil {
		m.Calibration = calibrate(data, heldOut)
	}
	if m.method.tuned && !settings.paper() && settings.Bias == nil {
		if m.Bias, _, err = tuneBias(m, data, heldOut); err != nil {
			return nil, err
		}
	}
	m.obeyBias()
	counts, err := outcomes(m, data, heldOut, m.Bias)
	m.HeldOutF1 = score.Sum(counts).F1()
	return m, err
}

// Dropped describes the feature sets that were asked for but had no input, or is empty.
func (m *Model) Dropped() string {
	if dropped := m.Settings.featureSets() &^ m.Features; m.method.Learns && dropped != 0 {
		return describeSets(dropped)
	}
	return ""
}
