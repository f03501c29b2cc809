"""Serve a semantic role labeler as a rolecall plugin. An author writes one function:

def label(sentence: rolecall.Sentence) -> list[rolecall.Frame]: ...

rolecall.serve(label)
"""

from ._helpers import from_bio, from_characters
from ._model import Argument, Frame, Layer, Phrase, Sentence
from ._serve import serve
from ._system import Config, FatalError, System, Training

__all__ = [
    "Argument",
    "Config",
    "FatalError",
    "Frame",
    "Layer",
    "Phrase",
    "Sentence",
    "System",
    "Training",
    "from_bio",
    "from_characters",
    "serve",
]
