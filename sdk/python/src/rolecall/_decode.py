"""From the columns of a batch to sentences. The host has checked them."""

from collections.abc import Iterator
from itertools import islice

from . import rolecall_pb2 as pb
from ._model import Argument, Frame, Phrase, Sentence

# The loop tests plain integers: an IntFlag costs a microsecond each time.
WORDS, TARGETS = int(pb.LAYER_WORDS), int(pb.LAYER_TARGETS)
RARER = ~(WORDS | TARGETS | pb.LAYER_ROLES)

TOKEN_LAYERS = ((pb.LAYER_TAGS, "tags"), (pb.LAYER_LEMMAS, "lemmas"))
PHRASE_LAYERS = (
    (pb.LAYER_CHUNKS, "chunks"),
    (pb.LAYER_CLAUSES, "clauses"),
    (pb.LAYER_TREES, "tree"),
    (pb.LAYER_ENTITIES, "entities"),
)


def tokens(column: bytes) -> list[str]:
    """Split at the byte 0xFF that ends each token, which this error handler reads as U+DCFF."""
    return column.decode(errors="surrogateescape").split("\udcff")[:-1]


def decode(batch: pb.Batch) -> Iterator[Sentence]:
    """Yield one at a time: a whole batch of live objects would wake the garbage collector."""
    # A slice copies a column out of protobuf in one call.
    names, words, numbers = batch.names[:], tokens(batch.words), batch.frames[:]
    rarer = _RarerLayers(batch, names)
    word = at = 0
    for index, length, layers in zip(
        batch.indexes[:], batch.lengths[:], batch.layers[:], strict=True
    ):
        frames: list[Frame] | None = None
        if layers & TARGETS:
            frames = []
            count = numbers[at]
            at += 1
            for _ in range(count):
                frame = Frame(numbers[at], [], names[numbers[at + 1]], names[numbers[at + 2]])
                frames.append(frame)
                at += 4
                if arguments := numbers[at - 1]:
                    for _ in range(arguments):
                        label, start, end = numbers[at : at + 3]
                        frame.arguments.append(Argument(names[label], start, end))
                        at += 3
        first = word
        if layers & WORDS:
            word += length
        sentence = Sentence(words[first:word], frames, index)
        if layers & RARER:
            rarer.add(sentence, length, layers)
        yield sentence


class _RarerLayers:
    """Hands out the layers other than words and frames, a sentence at a time."""

    def __init__(self, batch: pb.Batch, names: list[str]) -> None:
        self.names = names
        self.texts = zip(batch.texts[:], batch.origins[:], strict=True)
        self.offsets = zip(batch.offsets[::2], batch.offsets[1::2], strict=True)
        self.tokens = {"tags": iter(tokens(batch.tags)), "lemmas": iter(tokens(batch.lemmas))}
        self.phrases: Iterator[int] = iter(batch.phrases[:])

    def add(self, sentence: Sentence, length: int, layers: int) -> None:
        if layers & pb.LAYER_TEXT:
            sentence.text, sentence.origin = next(self.texts)
        if layers & pb.LAYER_OFFSETS:
            sentence.offsets = list(islice(self.offsets, length))
        for layer, name in TOKEN_LAYERS:
            if layers & layer:
                setattr(sentence, name, list(islice(self.tokens[name], length)))
        for layer, name in PHRASE_LAYERS:
            if layers & layer:
                setattr(sentence, name, [self.phrase() for _ in range(next(self.phrases))])

    def phrase(self) -> Phrase:
        return Phrase(self.names[next(self.phrases)], next(self.phrases), next(self.phrases))
