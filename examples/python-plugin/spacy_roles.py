"""A Python plugin around a real library: roles read off spaCy's dependency parse."""

from collections.abc import Iterator

import rolecall  # first, so that nothing another library prints can spoil the handshake

# isort: split
import spacy
from spacy.tokens import Doc, Token

BY_DEPENDENCY = {
    "nsubj": "A0",
    "agent": "A0",
    "nsubjpass": "A1",
    "dobj": "A1",
    "ccomp": "A1",
    "xcomp": "A1",
    "dative": "A2",
    "attr": "A2",
    "acomp": "A2",
    "neg": "AM-NEG",
    "npadvmod": "AM-TMP",
    "advcl": "AM-ADV",
}


def role(child: Token) -> str | None:
    if child.tag_ == "MD":
        return "AM-MOD"
    if child.dep_ == "nsubj" and child.head.lemma_ == "be":
        return "A1"
    if child.dep_ == "prep" and child.lower_ in ("in", "on", "at", "during"):
        when = any(token.ent_type_ in ("DATE", "TIME") for token in child.children)
        return "AM-TMP" if when else "AM-LOC"
    return BY_DEPENDENCY.get(child.dep_)


def frame(predicate: Token) -> rolecall.Frame:
    return rolecall.Frame(
        predicate.i,
        [
            rolecall.Argument(label, child.left_edge.i, child.right_edge.i + 1)
            for child in predicate.children
            if (label := role(child))
        ],
    )


class SpacyRoles(rolecall.System):
    def __init__(self, config: rolecall.Config) -> None:
        self.nlp = spacy.load(config.options["pipeline"])

    def label_batch(self, sentences: list[rolecall.Sentence]) -> Iterator[list[rolecall.Frame]]:
        # Given the words, spaCy keeps the corpus's tokens.
        docs = self.nlp.pipe(Doc(self.nlp.vocab, words=s.words) for s in sentences)
        for sentence, doc in zip(sentences, docs, strict=True):
            if sentence.frames is None:  # no targets, so it proposes its own
                yield [frame(token) for token in doc if token.pos_ == "VERB"]
            else:
                yield [frame(doc[p]) for p in sentence.predicates]


if __name__ == "__main__":
    rolecall.serve(SpacyRoles, name="spacy-roles")
