"""A command: JSON Lines in, JSON Lines out, and no SDK. It finds one-word modifiers."""

import json
import sys

ROLES = {
    **dict.fromkeys(["not", "n't", "never"], "AM-NEG"),
    **dict.fromkeys(["can", "could", "may", "might", "must", "should", "will", "would"], "AM-MOD"),
    **dict.fromkeys(["yesterday", "today", "tomorrow", "soon", "often", "already"], "AM-TMP"),
}

for line in sys.stdin.buffer:
    sentence = json.loads(line)
    for frame in sentence.setdefault("frames", []):
        frame["arguments"] = [
            {"label": ROLES[word.lower()], "start": i, "end": i + 1}
            for i, word in enumerate(sentence["words"])
            if word.lower() in ROLES and 0 < abs(i - frame["predicate"]) <= 3
        ]
    print(json.dumps(sentence), flush=True)  # an answer for each line keeps the program running
