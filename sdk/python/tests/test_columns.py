import pytest

from rolecall import Argument, Frame, Phrase, Sentence
from rolecall import rolecall_pb2 as pb
from rolecall._decode import decode
from rolecall._encode import encode_answers, encode_sentences

ASKED = pb.Batch(indexes=[4, 5], lengths=[3, 1])


def test_every_layer_round_trips() -> None:
    sentences = [
        Sentence(["Hi"], index=2, entities=[]),
        Sentence(
            ["Zoë", "ran"],
            [Frame(1, lemma="run")],
            index=3,
            tags=["NNP", "VBD"],
            lemmas=["Zoë", "run"],
            chunks=[Phrase("NP", 0, 1)],
            clauses=[Phrase("S", 0, 2)],
            tree=[Phrase("S", 0, 2), Phrase("VP", 1, 2)],
            entities=[Phrase("PER", 0, 1)],
            text="Zoë ran",
            origin=9,
            offsets=[(0, 3), (4, 7)],
        ),
    ]
    assert list(decode(encode_sentences(sentences))) == sentences


def test_answers_follow_the_protocol() -> None:
    batch = pb.Batch()
    arguments = [Argument("A0", 0, 1, 0.5), Argument("A1", text="it")]
    encode_answers(ASKED, [iter([Frame(1, arguments, "see")]), ()], batch)
    assert batch == pb.Batch(
        indexes=[4, 5],
        lengths=[3, 1],
        layers=[384, 384],
        names=["see", "", "A0", "A1"],
        frames=[1, 1, 0, 1, 2, 2, 0, 1, 3, 0, 0, 0],
        probs=[0.5, -1],
        argument_details=[pb.Detail(position=1, text="it")],
    )


def test_mistakes_are_named() -> None:
    with pytest.raises(ValueError, match="1 answers for 2 sentences"):
        encode_answers(ASKED, [[]], pb.Batch())
    with pytest.raises(TypeError, match="returned None"):
        encode_answers(ASKED, [[], None], pb.Batch())  # type: ignore[list-item]
    with pytest.raises(TypeError, match="token positions integers"):
        encode_answers(ASKED, [[], [Frame("ran")]], pb.Batch())  # type: ignore[arg-type]
    with pytest.raises(ValueError, match="1 tags for 2 words"):
        encode_sentences([Sentence(["a", "b"], tags=["DT"])])
