"""Writes a file of a kind that users bring, and prints the seconds that Python takes to read it, as JSON.

files_peer.py KIND COUNT PATH
"""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from numpy_peer import best_time
from PIL import Image, ImageDraw

rng = np.random.default_rng(0)


def mixed(rows: int, path: Path) -> dict:
    """CSV with an id, dates, quoted categories, free text and missing values. The peer makes it numbers too."""
    table = {
        "id": np.arange(rows),
        "day": np.datetime64("2020-01-01") + rng.integers(0, 1500, rows),
        "city": rng.choice(["Paris, FR", "Oslo", "New York, NY", "Lima", "São Paulo", ""], rows),
        "member": rng.choice(["yes", "no"], rows),
        "age": rng.integers(18, 90, rows),
        "income": np.where(rng.random(rows) < 0.05, np.nan, rng.lognormal(10, 1, rows).round(2)),
        "score": rng.random(rows),
        "note": [f"order {number:x}" for number in rng.integers(0, 1 << 30, rows)],
        "label": rng.choice(["stay", "leave"], rows),
    }
    pd.DataFrame(table).to_csv(path, index=False)
    unused = ["id", "day", "note"]
    return {"pandas": best_time(lambda: pd.get_dummies(pd.read_csv(path).drop(columns=unused)).to_numpy("f4"))}


def matrix(rows: int, path: Path) -> dict:
    """One NPY array, with the labels in its last column."""
    np.save(path, np.column_stack([rng.standard_normal((rows, 24)), np.arange(rows) % 7]))
    return {"NumPy": best_time(lambda: np.load(path).astype("f4"))}


def photos(count: int, path: Path) -> dict:
    """Two folders of JPEGs of a stroke on grainy paper. The peer shrinks them, and does not look for the ink."""
    files = [path / f"{index % 2}" / f"{index}.jpg" for index in range(count)]
    for file in files:
        photo = Image.fromarray(rng.normal(np.linspace(180, 220, 640), 3, (480, 640)).astype("u1")).convert("RGB")
        ImageDraw.Draw(photo).line([(250, 120), (380, 120), (rng.integers(260, 380), 360)], "navy", 14)
        file.parent.mkdir(parents=True, exist_ok=True)
        photo.save(file)
    return {"Pillow": best_time(lambda: [Image.open(file).convert("L").resize((28, 28)) for file in files])}


if __name__ == "__main__":
    kind, count, path = sys.argv[1:]
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    print(json.dumps({"mixed": mixed, "matrix": matrix, "photos": photos}[kind](int(count), Path(path))))
