"""Time LightGBM, on one core, to each of some dev F1 targets.

Usage: lightgbm_classifier.py TRAIN DEV TARGET...

The files are in LIBSVM's format, with class 0 for no argument. It prints a JSON list with, for
each target, the F1 at the first round that reaches it, or else at the best round, and the CPU
seconds to train that far and to predict dev. Reading files and evaluating are not timed.
"""

import json
import sys
import time
from typing import Any

import lightgbm
import numpy as np
from sklearn.datasets import load_svmlight_files  # type: ignore[import-untyped]

PATIENCE = 20
MAX_ROUNDS = 300


def f1(scores: Any, gold: Any) -> float:
    guess = scores.argmax(axis=1)
    correct = np.sum((guess == gold) & (gold > 0))
    return float(200 * correct / (np.sum(guess > 0) + np.sum(gold > 0)))


def main() -> None:
    train, labels, dev, gold = load_svmlight_files(sys.argv[1:3], zero_based=True)
    targets = [float(target) for target in sys.argv[3:]]
    parameters = {
        "objective": "multiclass",
        "num_class": int(labels.max()) + 1,
        "learning_rate": 0.3,
        "num_leaves": 16,  # as many as a tree of depth 4 has
        "min_data_in_leaf": 5,
        "min_sum_hessian_in_leaf": 0.1,
        "lambda_l2": 1.0,
        "max_delta_step": 2.0,  # rare classes diverge without it
        "force_row_wise": True,
        "num_threads": 1,
        "verbosity": -1,
    }
    start = time.process_time()
    booster = lightgbm.Booster(parameters, lightgbm.Dataset(train, labels, params=parameters))
    seconds = time.process_time() - start
    scores = np.zeros((len(gold), int(labels.max()) + 1))
    f1s: list[float] = []
    times: list[float] = []
    for done in range(MAX_ROUNDS):
        start = time.process_time()
        booster.update()
        seconds += time.process_time() - start
        scores += booster.predict(dev, done, 1, raw_score=True, num_threads=1)
        f1s.append(f1(scores, gold))
        times.append(seconds)
        if max(f1s) >= max(targets) or done - np.argmax(f1s) >= PATIENCE:
            break

    results = []
    for target in targets:
        at = next(i for i, value in enumerate(f1s) if value >= min(target, max(f1s)))
        start = time.process_time()
        booster.predict(dev, num_iteration=at + 1, num_threads=1)
        results.append({"F1": f1s[at], "Train": times[at], "Predict": time.process_time() - start})
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main()
