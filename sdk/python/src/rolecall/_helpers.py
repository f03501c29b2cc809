"""Frames from what models usually return."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from ._model import Argument, Frame, Sentence


def from_bio(
    tags: Sequence[str], predicate: int | None = None, probs: Sequence[float] | None = None
) -> Frame:
    """Make a frame of one BIO or IOBES tag for each token.

    An `I-` that continues nothing starts a span. The predicate is by default the first token
    of `V`. With a probability for each tag, an argument gets the mean of its tokens'.
    """
    if probs is not None and len(probs) != len(tags):
        raise ValueError(f"{len(probs)} probabilities for {len(tags)} tags")
    arguments: list[Argument] = []
    inside = None
    for token, tag in enumerate(tags):
        if tag == "O":
            inside = None
            continue
        prefix, label = tag[:2], tag[2:]
        if prefix not in ("B-", "I-", "E-", "S-") or not label:
            raise ValueError(f"token {token} has the tag {tag!r}, not O, B-LABEL or I-LABEL")
        if prefix in ("I-", "E-") and label == inside:
            arguments[-1].end = token + 1
        else:
            arguments.append(Argument(label, token, token + 1))
        inside = label if prefix in ("B-", "I-") else None
    if probs is not None:
        for a in arguments:
            a.prob = float(sum(probs[a.start : a.end])) / (a.end - a.start)
    if predicate is None:
        predicate = next((a.start for a in arguments if a.label == "V"), None)
    if predicate is None:
        raise ValueError("no tag is B-V, so say which token is the predicate")
    return Frame(predicate, arguments)


def from_characters(
    sentence: Sentence, predicate: tuple[int, int], arguments: Iterable[Argument]
) -> Frame:
    """Make a frame of spans that count the characters of `sentence.characters()`.

    Each span grows to the whole tokens that it touches. One that touches none is an error.
    """
    text, offsets = sentence.characters()
    starts, ends = [start for start, _ in offsets], [end for _, end in offsets]

    def tokens(start: int, end: int) -> tuple[int, int]:
        first, last = bisect_right(ends, start), bisect_left(starts, end)
        if not 0 <= start < end <= len(text) or first >= last:
            raise ValueError(f"characters {start} to {end} are no words of the text of {len(text)}")
        return first, last

    return Frame(
        tokens(*predicate)[0],
        [Argument(a.label, *tokens(a.start, a.end), a.prob, a.scores) for a in arguments],
    )
