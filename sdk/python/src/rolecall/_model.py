"""Sentences and frames. Tokens and characters count from 0, and ends are exclusive."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntFlag
from typing import NamedTuple

from . import rolecall_pb2 as pb


class Layer(IntFlag):
    """What a sentence can hold. Join layers with `|`."""

    NONE = pb.LAYER_NONE
    WORDS = pb.LAYER_WORDS
    TAGS = pb.LAYER_TAGS
    LEMMAS = pb.LAYER_LEMMAS
    CHUNKS = pb.LAYER_CHUNKS
    CLAUSES = pb.LAYER_CLAUSES
    TREES = pb.LAYER_TREES
    ENTITIES = pb.LAYER_ENTITIES
    TARGETS = pb.LAYER_TARGETS
    TEXT = pb.LAYER_TEXT
    OFFSETS = pb.LAYER_OFFSETS


class Phrase(NamedTuple):
    """A chunk, clause, entity or tree node."""

    type: str
    start: int
    end: int


@dataclass(slots=True)
class Argument:
    """A labelled span of tokens. A discontinuous argument continues with `C-` pieces.

    Give `prob` if the system has a probability, or `scores` for raw activations by label.
    Give `text` in place of a span, and the host finds the occurrence nearest the predicate.
    """

    label: str
    start: int = 0
    end: int = 0
    prob: float | None = None
    scores: Mapping[str, float] | None = None
    text: str | None = None


@dataclass(slots=True)
class Frame:
    """The arguments of the predicate at one token."""

    predicate: int
    arguments: list[Argument] = field(default_factory=list)
    lemma: str = ""
    sense: str = ""


@dataclass(slots=True)
class Sentence:
    """The layers that a system asked for. One that is absent is None.

    `frames` are the targets, and have arguments only in training. `tree` lists each phrase
    before those inside it. `origin` counts the characters before `text` in its document.
    """

    words: list[str] = field(default_factory=list)
    frames: list[Frame] | None = None
    index: int = 0
    tags: list[str] | None = None
    lemmas: list[str] | None = None
    chunks: list[Phrase] | None = None
    clauses: list[Phrase] | None = None
    tree: list[Phrase] | None = None
    entities: list[Phrase] | None = None
    text: str | None = None
    origin: int = 0
    offsets: list[tuple[int, int]] | None = None

    @property
    def predicates(self) -> list[int]:
        """The tokens of the targets."""
        return [frame.predicate for frame in self.frames or ()]

    def characters(self) -> tuple[str, list[tuple[int, int]]]:
        """Return the text, else the words joined by spaces, and each token's place in it."""
        if self.text is not None and self.offsets is not None:
            return self.text, self.offsets
        offsets, start = [], 0
        for word in self.words:
            offsets.append((start, start + len(word)))
            start += len(word) + 1
        return " ".join(self.words), offsets
