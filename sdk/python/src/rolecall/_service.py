"""The calls of the protocol, in terms of a System."""

import json
from collections.abc import Callable, Iterable

from . import rolecall_pb2 as pb
from ._decode import decode
from ._encode import encode_answers, encode_sentences
from ._model import Layer, Sentence
from ._system import Config, FatalError, System, Training

MODEL_PIECE = 1 << 20  # bytes in a message


class Service:
    system: System

    def __init__(self, make: Callable[[Config], System], description: pb.Description) -> None:
        self.make, self.description = make, description

    def open(self, config: pb.Config) -> pb.Description:
        options = json.loads(config.options_json or "{}") or {}
        self.system = self.make(Config(config.model, config.rolesets, options))
        description = self.description
        description.fingerprint = self.system.fingerprint
        description.labels = self.has("label") or self.has("label_batch")
        description.annotates = self.has("annotate")
        description.trains = self.has("train")
        return description

    def has(self, method: str) -> bool:
        return getattr(type(self.system), method) is not getattr(System, method)

    def label(self, request: pb.LabelRequest) -> pb.LabelReply:
        if len(request.batch.indexes) != request.count:
            raise FatalError("this system reads sentences, so its split needs a corpus")
        sentences, reply = decode(request.batch), pb.LabelReply()
        if self.has("label_batch"):
            answers = self.system.label_batch(list(sentences))
        else:
            answers = map(self.system.label, sentences)
        encode_answers(request.batch, answers, reply.batch)
        return reply

    def annotate(self, request: pb.AnnotateRequest) -> pb.Batch:
        annotated = []
        for sentence in decode(request.batch):
            for piece in self.system.annotate(sentence, Layer(request.want)):
                piece.index = sentence.index
                annotated.append(piece)
        return encode_sentences(annotated)

    def train(
        self, requests: Iterable[pb.TrainRequest], send: Callable[[pb.TrainReply], None]
    ) -> None:
        train: list[Sentence] = []
        held_out: list[Sentence] = []
        seed = 0
        for request in requests:
            train += decode(request.train)
            held_out += decode(request.held_out)
            seed = seed or request.seed

        def progress(stage: str, done: int, total: int) -> None:
            send(pb.TrainReply(stage=stage, done=done, total=total))

        model = self.system.train(Training(train, held_out, seed, progress))
        for start in range(0, len(model), MODEL_PIECE):
            send(pb.TrainReply(model=model[start : start + MODEL_PIECE]))
