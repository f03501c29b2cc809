"""Prints how long LightGBM takes to make one cross-validated combiner.

The file holds rows of float32: whether a candidate is right, then its evidence.
"""

import sys
import time

import lightgbm
import numpy as np


def main(path: str, width: int) -> None:
    rows = np.fromfile(path, dtype="<f4").reshape(-1, width)
    settings = {"objective": "binary", "verbosity": -1}
    start = time.perf_counter()
    data = lightgbm.Dataset(rows[:, 1:], rows[:, 0], free_raw_data=False)
    stop = lightgbm.early_stopping(20, verbose=False)
    losses = lightgbm.cv(settings, data, 1000, nfold=5, callbacks=[stop])
    lightgbm.train(settings, data, len(losses["valid binary_logloss-mean"]))
    print(f"{time.perf_counter() - start:.3f}s")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
