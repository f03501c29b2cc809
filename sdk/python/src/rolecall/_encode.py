"""From answers to the columns of a batch. The host checks their spans and scores."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sized
from itertools import count

from . import rolecall_pb2 as pb
from ._decode import PHRASE_LAYERS, TOKEN_LAYERS
from ._model import Argument, Frame, Sentence

NO_PROB = -1.0


def encode_answers(asked: pb.Batch, answers: Iterable[Iterable[Frame]], batch: pb.Batch) -> None:
    """Write into batch the frames of each sentence that was asked."""
    encoder = _Encoder(batch)
    answered = encoder.frames(answers)
    if answered != len(asked.indexes):
        raise ValueError(f"label_batch gave {answered} answers for {len(asked.indexes)} sentences")
    batch.indexes.MergeFrom(asked.indexes)
    batch.lengths.MergeFrom(asked.lengths)
    batch.layers.extend([pb.LAYER_TARGETS | pb.LAYER_ROLES] * answered)
    encoder.finish()


def encode_sentences(sentences: Iterable[Sentence]) -> pb.Batch:
    """Write every layer of sentences, with their frames as targets."""
    encoder = _Encoder(pb.Batch())
    for sentence in sentences:
        encoder.sentence(sentence)
    return encoder.finish()


class _Encoder:
    def __init__(self, batch: pb.Batch) -> None:
        self.batch = batch
        self.names: dict[str, int] = defaultdict(count().__next__)
        self.numbers: list[int] = []
        self.probs: list[float] = []
        self.tokens: dict[str, list[str]] = defaultdict(list)

    def frames(self, answers: Iterable[Iterable[Frame]]) -> int:
        """Write the frames of sentences, and return how many sentences there were."""
        names, numbers, probs = self.names, self.numbers, self.probs
        answered = 0
        for answer in answers:
            if answer is None:
                raise TypeError("label returned None; return a list of frames, empty if need be")
            frames = answer if isinstance(answer, list) else list(answer)
            answered += 1
            numbers.append(len(frames))
            for f in frames:
                numbers += (f.predicate, names[f.lemma], names[f.sense], len(f.arguments))
                for a in f.arguments:
                    numbers += (names[a.label], a.start, a.end)
                    if a.scores or a.text:
                        self.detail(a)
                    # A probability of -1 must stay wrong, for the host to say so.
                    prob = math.nextafter(NO_PROB, 0) if a.prob == NO_PROB else a.prob
                    probs.append(NO_PROB if prob is None else prob)
        return answered

    def detail(self, argument: Argument) -> None:
        self.batch.argument_details.add(
            position=len(self.probs),
            scores=argument.scores,
            text=argument.text if argument.start == argument.end == 0 else None,
        )

    def sentence(self, s: Sentence) -> None:
        batch, layers = self.batch, int(pb.LAYER_WORDS)
        self.tokens["words"] += s.words
        if s.text:
            layers |= pb.LAYER_TEXT
            batch.texts.append(s.text)
            batch.origins.append(s.origin)
        if s.offsets is not None:
            layers |= pb.LAYER_OFFSETS
            _check_length(s, "offsets", s.offsets)
            batch.offsets.extend(bound for offset in s.offsets for bound in offset)
        for layer, name in TOKEN_LAYERS:
            if (values := getattr(s, name)) is not None:
                layers |= layer
                _check_length(s, name, values)
                self.tokens[name] += values
        for layer, name in PHRASE_LAYERS:
            if (phrases := getattr(s, name)) is not None:
                layers |= layer
                batch.phrases.append(len(phrases))
                for kind, start, end in phrases:
                    batch.phrases.extend((self.names[kind], start, end))
        if s.frames is not None:
            layers |= pb.LAYER_TARGETS
            self.frames([[Frame(f.predicate, [], f.lemma) for f in s.frames]])
        batch.indexes.append(s.index)
        batch.lengths.append(len(s.words))
        batch.layers.append(layers)

    def finish(self) -> pb.Batch:
        for name, tokens in self.tokens.items():
            setattr(self.batch, name, b"".join(token.encode() + b"\xff" for token in tokens))
        try:
            self.batch.names.extend(self.names)
            self.batch.frames.extend(self.numbers)
            if self.probs.count(NO_PROB) < len(self.probs):
                self.batch.probs.extend(self.probs)
        except (TypeError, ValueError) as error:
            raise TypeError(
                f"labels, lemmas and senses must be strings, token positions integers, "
                f"and probabilities numbers: {error}"
            ) from None
        return self.batch


def _check_length(sentence: Sentence, name: str, layer: Sized) -> None:
    if len(layer) != len(sentence.words):
        raise ValueError(
            f"sentence {sentence.index + 1} has {len(layer)} {name} for {len(sentence.words)} words"
        )
