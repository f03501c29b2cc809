"""The plugin that the Go tests drive. A sentence's first word tells it what to do."""

import os
import sys
import threading
import time
from collections.abc import Iterator

from rolecall import Argument, Config, FatalError, Frame, Layer, Sentence, System, Training, serve

print("a library announces itself", flush=True)
os.write(1, b"and so does its C code\n")


class Fake(System):
    def __init__(self, config: Config) -> None:
        if "exit" in config.options:
            sys.exit(config.options["exit"])
        self.fingerprint = config.model + config.rolesets + sys.stdin.read()

    def label(self, sentence: Sentence) -> Iterator[Frame]:
        assert threading.current_thread() is threading.main_thread()
        arguments = []
        match sentence.words[0]:
            case "raise":
                raise KeyError("é" * 100_000)
            case "fatal":
                raise FatalError("no GPU")
            case "crash":
                print("last words")
                if os.fork() == 0:
                    time.sleep(3600)
                os._exit(9)
            case "flood":
                print("x" * (8 << 20))
            case "nan":
                arguments = [Argument("A0", 0, 1, float("nan"))]
            case "negative":
                arguments = [Argument("A0", 0, 1, -1)]
            case "kinds":
                arguments = [
                    Argument("A0", 0, 1, prob=0.5),
                    Argument("A1", 0, 1, scores={"A1": 2.5}),
                    Argument("A2", text="kinds"),
                ]
        yield Frame(0, arguments, "lemma", "01")

    def annotate(self, sentence: Sentence, want: Layer) -> Iterator[Sentence]:
        if sentence.words:
            yield sentence
        else:
            yield from (Sentence(piece.split()) for piece in (sentence.text or "").split("|"))

    def train(self, training: Training) -> bytes:
        training.progress("counting", len(training.train), len(training.held_out))
        return f"{training.seed} {training.train[-1].frames}".encode() + b"." * (5 << 20)


serve(Fake, version="3", provides=Layer.WORDS)
