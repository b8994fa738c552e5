"""Times each stage of a run in the fastest Python library for it, and prints seconds as JSON.

    stages_peer.py read FILE… | pca FILE… | epoch ROWS WIDTH BATCH HIDDEN DROPOUT | save
"""
import gzip
import io
import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import scipy.linalg
from numpy_peer import best_time
from reference import train_onn
from sklearn.decomposition import PCA

COMPONENTS = 22


def readers(paths: list) -> dict:
    """Each gives the samples from bytes in memory. None checks them, or splits off a test set."""
    files = [Path(path).read_bytes() for path in paths]
    if paths[0].endswith(".csv"):
        return {
            "pandas": lambda: pd.read_csv(io.BytesIO(files[0]), dtype="f4").to_numpy()[:, :-1],
            "NumPy": lambda: np.loadtxt(io.BytesIO(files[0]), "f4", delimiter=",", skiprows=1)[:, :-1],
        }
    if paths[0].endswith(".npz"):
        return {"NumPy": lambda: dict(np.load(io.BytesIO(files[0])))["x"]}
    return {"NumPy": lambda: np.frombuffer(list(map(gzip.decompress, files))[0], "u1", offset=16).reshape(-1, 784)}


def read(*paths: str) -> dict:
    return {name: best_time(reader) for name, reader in readers(paths).items()}


def pca(*paths: str) -> dict:
    """Fitted on the training samples in float32, and applied to those alone. The randomised solver only approximates."""
    samples = next(iter(readers(paths).values()))()
    x = samples if samples.dtype == "u1" else samples[: len(samples) * 4 // 5]
    count = min(COMPONENTS, *x.shape)

    exact = ["covariance_eigh"] if len(x) > 10 * x.shape[1] else ["arpack", "full"]

    def by_covariance():
        centred = x - x.mean(0, dtype="f4")
        leading = [x.shape[1] - count, x.shape[1] - 1]
        return centred @ scipy.linalg.eigh(centred.T @ centred, subset_by_index=leading)[1]

    return {
        "SciPy": best_time(by_covariance),
        "scikit-learn": min(best_time(lambda: PCA(count, svd_solver=solver).fit_transform(x.astype("f4"))) for solver in exact),
    }


def train_bp(x, y, x_test, y_test, hidden: int, batch: int):
    """One epoch of the sigmoid network, and both accuracies."""
    rng, sigmoid = np.random.default_rng(0), lambda u: 1 / (1 + np.exp(-u))
    v, w = (0.03 * rng.standard_normal(shape, "f4") for shape in [(x.shape[1], hidden), (hidden, 10)])
    for rows in rng.permutation(len(x)).reshape(-1, batch):
        xb = x[rows]
        middle = sigmoid(xb @ v)
        out = sigmoid(middle @ w)
        error = (out - np.eye(10, dtype="f4")[y[rows]]) * out * (1 - out) / batch
        v -= xb.T @ (error @ w.T * middle * (1 - middle))
        w -= middle.T @ error
    return [((sigmoid(a @ v) @ w).argmax(1) == b).mean() for a, b in [(x, y), (x_test, y_test)]]


def epoch(rows: str, width: str, batch: str, hidden: str, dropout: str) -> dict:
    """Plain descent with both accuracies, on whole batches alone. There are 10,000 test samples."""
    rng, size = np.random.default_rng(0), int(batch)
    count = int(rows) // size * size
    x, y = rng.standard_normal((count + 10_000, int(width)), "f4"), rng.integers(0, 10, count + 10_000)
    data = x[:count], y[:count], x[count:], y[count:]
    if int(hidden):
        return {"NumPy": best_time(lambda: train_bp(*data, int(hidden), size))}
    return {"NumPy": best_time(lambda: list(train_onn(*data, 1, 0.001, size, float(dropout))))}


def save() -> dict:
    """The arrays of the paper's model."""
    shapes = {"mean": 784, "axes": (22, 784), "low": 22, "high": 22, "weights": (10, 2048), "biases": 10}
    arrays, file = {name: np.ones(shape, "f4") for name, shape in shapes.items()}, io.BytesIO()
    np.savez(file, **arrays)
    return {
        "save": best_time(lambda: np.savez(io.BytesIO(), **arrays)),
        "open": best_time(lambda: dict(np.load(io.BytesIO(file.getvalue())))),
    }


if __name__ == "__main__":
    job = {"read": read, "pca": pca, "epoch": epoch, "save": save}[sys.argv[1]]
    print(json.dumps(job(*sys.argv[2:])))
