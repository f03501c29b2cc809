"""Prints how long spaCy takes to tag and parse a file, once its model is loaded.

It tries one process and one for each core, and prints the better time.
"""

import os
import sys
import time
from pathlib import Path

import spacy


def main(path: str) -> None:
    nlp = spacy.load("en_core_web_md", exclude=["ner", "lemmatizer", "attribute_ruler"])
    paragraphs = Path(path).read_text(encoding="utf-8").split("\n\n")
    times = []
    for processes in (1, os.cpu_count() or 1):
        start = time.perf_counter()
        for _ in nlp.pipe(paragraphs, n_process=processes, batch_size=64):
            pass
        times.append(time.perf_counter() - start)
    print(f"{min(times):.4f}s")


if __name__ == "__main__":
    main(sys.argv[1])
