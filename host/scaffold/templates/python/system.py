"""An SRL system for rolecall. Change `label`. The folder `rolecall` is a copy of the SDK."""

from rolecall import Argument, Frame, Layer, Sentence, serve


def label(sentence: Sentence) -> list[Frame]:
    """Call the word before each predicate its agent, and the two after it its theme.

    Tokens count from 0, and a span's end is exclusive. For a tagger, see `rolecall.from_bio`.
    """
    frames = []
    length = len(sentence.words)
    for p in sentence.predicates:
        frame = Frame(p)
        if p > 0:
            frame.arguments.append(Argument("A0", p - 1, p, prob=0.4))
        if p + 1 < length:
            frame.arguments.append(Argument("A1", p + 1, min(p + 3, length), prob=0.2))
        frames.append(frame)
    return frames


if __name__ == "__main__":
    # Add Layer.TAGS or Layer.TREES to be sent syntax too.
    # To load a model, serve a subclass of rolecall.System.
    serve(label, name="neighbors", needs=Layer.WORDS | Layer.TARGETS)
