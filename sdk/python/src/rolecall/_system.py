"""What an author implements."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from ._model import Frame, Layer, Sentence


class FatalError(Exception):
    """A failure that no other batch would avoid. The host looks for no sentence to blame."""


@dataclass(frozen=True)
class Config:
    """What the project file says about a system."""

    model: str = ""  # the path of a model that train made
    rolesets: str = ""  # the path of a folder of PropBank frame files
    options: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Training:
    """What a system learns from. Each call of `progress` restarts the host's timeout."""

    train: list[Sentence]
    held_out: list[Sentence]  # for tuning and early stopping; there may be none
    seed: int
    progress: Callable[[str, int, int], None]  # a stage, how much is done, and of how much


class System:
    """A system with a model to load. Override the methods that it has.

    It is made after the handshake, so loading may be slow. Every method runs on the main thread.
    """

    fingerprint = ""
    """If set, answers are cached until it changes."""

    def __init__(self, config: Config) -> None:
        self.config = config

    def label(self, sentence: Sentence) -> Iterable[Frame]:
        """Find the frames of a sentence. To leave a target out is to abstain on it."""
        raise FatalError("this system cannot label")

    def label_batch(self, sentences: list[Sentence]) -> Iterable[Iterable[Frame]]:
        """Find the frames of each sentence, for a model that is faster on many at once."""
        return map(self.label, sentences)

    def annotate(self, sentence: Sentence, want: Layer) -> Iterable[Sentence]:
        """Add layers. Yield one sentence for one that has words, and any number for text."""
        raise FatalError("this system cannot annotate")

    def train(self, training: Training) -> bytes:
        """Learn a model. The host stores it, and later names its file in `Config.model`."""
        raise FatalError("this system cannot be trained")
