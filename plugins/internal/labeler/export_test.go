package labeler

import (
	"context"

	"github.com/rolecall-srl/rolecall/internal/learn/sparse"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
)

// Prepare returns what a system's classifier would learn from.
func Prepare(ctx context.Context, s plugin.System, training plugin.Training) (train, heldOut *sparse.Data, err error) {
	_, train, heldOut, err = s.(*system).prepare(ctx, training)
	return train, heldOut, err
}

// Learn trains the classifier of a system.
func Learn(ctx context.Context, s plugin.System, training plugin.Training, train, heldOut *sparse.Data) (sparse.Scorer, error) {
	var m model
	if err := s.(*system).learn(ctx, &m, training, train, heldOut); err != nil {
		return nil, err
	}
	return m.classifier().NewScorer(), nil
}
