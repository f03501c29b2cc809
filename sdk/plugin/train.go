package plugin

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/rolecall-srl/rolecall/sdk/proto"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

const (
	trainingBatch = 256     // sentences in a message
	modelPiece    = 1 << 20 // bytes in a message
)

// Train sends sentences with their gold frames, and copies the model that the
// system learns to model. The timeout applies to each silence, not to the whole.
func (c *Client) Train(ctx context.Context, training Training, model io.Writer) error {
	return c.call(ctx, func(ctx context.Context, alive func()) error {
		stream, err := c.rpc.Train(ctx)
		if err != nil {
			return err
		}
		// A failed send gives io.EOF; the cause comes with the next receive.
		if err := sendTraining(stream, training, alive); err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		for {
			reply, err := stream.Recv()
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			alive()
			if reply.Stage != "" && training.Progress != nil {
				training.Progress(reply.Stage, int(reply.Done), int(reply.Total))
			}
			if _, err := model.Write(reply.Model); err != nil {
				return err
			}
		}
	})
}

func sendTraining(stream proto.System_TrainClient, training Training, alive func()) error {
	if err := stream.Send(&proto.TrainRequest{Seed: training.Seed}); err != nil {
		return err
	}
	for batch := range slices.Chunk(training.Train, trainingBatch) {
		if err := stream.Send(&proto.TrainRequest{Train: encode(batch, srl.AllLayers)}); err != nil {
			return err
		}
		alive()
	}
	for batch := range slices.Chunk(training.HeldOut, trainingBatch) {
		if err := stream.Send(&proto.TrainRequest{HeldOut: encode(batch, srl.AllLayers)}); err != nil {
			return err
		}
		alive()
	}
	return stream.CloseSend()
}

func (s *server) Train(stream proto.System_TrainServer) error {
	return with(s, "be trained", func(trainer Trainer) error {
		training, err := receiveTraining(stream)
		if err != nil {
			return err
		}
		replies := &trainReplies{stream: stream}
		training.Progress = replies.progress
		return trainer.Train(stream.Context(), training, replies)
	})
}

func receiveTraining(stream proto.System_TrainServer) (Training, error) {
	var training Training
	for {
		request, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return training, nil
		} else if err != nil {
			return training, err
		}
		train, trainErr := decode(request.Train)
		heldOut, heldOutErr := decode(request.HeldOut)
		if err := errors.Join(trainErr, heldOutErr); err != nil {
			return training, err
		}
		training.Seed = max(training.Seed, request.Seed)
		training.Train, training.HeldOut = append(training.Train, train...), append(training.HeldOut, heldOut...)
	}
}

// trainReplies sends progress and model bytes from any goroutine.
type trainReplies struct {
	mu     sync.Mutex
	stream proto.System_TrainServer
}

func (r *trainReplies) send(reply *proto.TrainReply) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.stream.Send(reply)
}

func (r *trainReplies) progress(stage string, done, total int) {
	_ = r.send(&proto.TrainReply{Stage: stage, Done: uint64(done), Total: uint64(total)}) // a broken stream also ends the context
}

func (r *trainReplies) Write(model []byte) (int, error) {
	for piece := range slices.Chunk(model, modelPiece) {
		if err := r.send(&proto.TrainReply{Model: piece}); err != nil {
			return 0, err
		}
	}
	return len(model), nil
}
