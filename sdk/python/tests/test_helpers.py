import pytest

from rolecall import Argument, Frame, Sentence, from_bio, from_characters


def spans(frame: Frame) -> list[tuple[str, int, int]]:
    return [(a.label, a.start, a.end) for a in frame.arguments]


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ("B-ARG0 I-ARG0 O B-ARGM-TMP", [("ARG0", 0, 2), ("ARGM-TMP", 3, 4)]),
        ("B-A0 B-A0", [("A0", 0, 1), ("A0", 1, 2)]),
        ("I-A0 I-A1 I-A1 O I-A1", [("A0", 0, 1), ("A1", 1, 3), ("A1", 4, 5)]),
        ("S-A0 B-C-A1 E-C-A1 I-C-A1", [("A0", 0, 1), ("C-A1", 1, 3), ("C-A1", 3, 4)]),
        ("O O", []),
    ],
)
def test_bio(tags: str, expected: list[tuple[str, int, int]]) -> None:
    assert spans(from_bio(tags.split(), 0)) == expected


def test_bio_finds_the_predicate_and_averages() -> None:
    frame = from_bio(["B-A0", "I-A0", "B-V"], probs=[0.5, 1, 0.25])
    assert frame.predicate == 2
    assert [a.prob for a in frame.arguments] == [0.75, 0.25]


def test_bio_refusals() -> None:
    with pytest.raises(ValueError, match="which token is the predicate"):
        from_bio(["B-A0"])
    with pytest.raises(ValueError, match="token 1 has the tag 'A0'"):
        from_bio(["O", "A0"], 0)
    with pytest.raises(ValueError, match="1 probabilities for 2 tags"):
        from_bio(["O", "O"], 0, [1])


def test_characters_of_joined_words() -> None:
    sentence = Sentence(["🙂", "cafés", "opened", "here"])
    frame = from_characters(sentence, (8, 14), [Argument("A1", 0, 4, 0.5), Argument("AM", 14, 19)])
    assert frame == Frame(2, [Argument("A1", 0, 2, 0.5), Argument("AM", 3, 4)])


def test_characters_of_text() -> None:
    sentence = Sentence(["ca", "n't", "go"], text="can't  go", offsets=[(0, 2), (2, 5), (7, 9)])
    assert spans(from_characters(sentence, (7, 9), [Argument("NEG", 2, 5)])) == [("NEG", 1, 2)]
    for outside in (5, 7), (8, 10), (1, 1), (-1, 2):
        with pytest.raises(ValueError, match="no words"):
            from_characters(sentence, outside, [])
