"""The peers of a reservoir with memory: series_peer.py JOB ARGUMENT…, for the jobs step, task, narma and forecast."""

import itertools
import json
import sys
import time
from collections.abc import Callable

import numpy as np

from reference import Crystal
from series import Peer, narma10, nmse, observables


def step(qubits: int, steps: int) -> float:
    """The best seconds for one step of tuned NumPy, with its set-up left out. The periods do not change them."""
    peer = Peer(Crystal(qubits, epsilon=0.1, coupling=0.2).unitary(1), 10, observables(qubits))
    inputs, times = np.random.default_rng(0).random((steps, 1)), []
    while len(times) < 3 or sum(times) < 1:
        began = time.perf_counter()
        peer.respond(inputs)
        times.append(time.perf_counter() - began)
    return min(times) / steps


def ridge_outputs(x: np.ndarray, targets: np.ndarray, train: slice) -> np.ndarray:
    """A column of outputs for every penalty's decade, from one decomposition of the `train` rows."""
    x = x - x[train].mean(0)
    count = len(x[train])
    squares, axes = np.linalg.eigh(x[train].T @ x[train] / count)
    along = axes.T @ (x[train].T @ targets[train]) / count
    penalties = squares.mean() * np.logspace(-14, 1, 16)
    return x @ (axes @ (along[:, None] / (squares.clip(0)[:, None] + penalties))) + targets[train].mean()


def task(steps: int) -> float:
    """The seconds in which NumPy fits six qubits to one target over so many steps, validates and tests them."""
    began = time.perf_counter()
    inputs = np.random.default_rng(0).random(steps + 4100)
    targets = np.roll(inputs, 1)
    peer = Peer(Crystal(6, epsilon=0.2, coupling=0.4).unitary(3), 10, observables(6))
    ridge_outputs(peer.respond(0.24 + 0.02 * inputs[:, None]), targets, slice(100, 100 + steps))
    return time.perf_counter() - began


def forecast(path: str) -> float:
    """The seconds in which reservoirpy backtests one network of 100 units as we do each candidate, and forecasts."""
    from reservoirpy.nodes import Reservoir, Ridge

    began = time.perf_counter()
    values = np.loadtxt(path, delimiter=",", skiprows=1, usecols=[-1])[:, None]
    values = (values - values.mean()) / values.std()
    rows, network = len(values), Reservoir(100, sr=0.9, seed=0)
    states = network.run(values)
    for origins in [*np.array_split(np.linspace(rows // 2, rows - 1, 100, dtype=int), 3), [rows]]:
        readout = Ridge(1e-4).fit(states[: origins[0] - 1], values[1 : origins[0]])
        for origin in origins:
            state = network.state["out"] = states[origin - 1]
            for _ in range(12):
                state = network.step(readout.step(state))
    return time.perf_counter() - began


def narma(units: int, tries: int, seeds: int) -> list[float]:
    """reservoirpy's test NMSE for each seed, tuned as our control is: on its grid, with every penalty's decade."""
    from reservoirpy.nodes import Reservoir

    usual, *others = itertools.product((0.85, 0.8, 0.9), (0.01, 0.003, 0.03), (0.6, 0.4, 0.9))
    train, validation, test = slice(100, 3100), slice(3100, 5100), slice(5100, 7100)
    scores = []
    for seed in range(seeds):
        random = np.random.default_rng(seed)
        with np.errstate(all="ignore"):
            inputs = next(draw for draw in (random.random(7100) for _ in range(100)) if narma10(draw).max() < 1.5)
        targets, tried = narma10(inputs), []
        for radius, gain, bias in [usual, *random.permutation(others)[: tries - 1]]:
            biases = random.uniform(-bias, bias, units)
            network = Reservoir(units, sr=radius, input_scaling=gain, input_connectivity=1.0, bias=biases, seed=seed)
            x = network.run(2 * inputs[:, None] - 1)
            for outputs in ridge_outputs(x, targets, train).T:
                tried.append([nmse(targets[part], outputs[part]) for part in (validation, test)])
        scores.append(min(tried)[1])
    return scores


if __name__ == "__main__":
    job, *given = sys.argv[1:]
    jobs: dict[str, Callable[..., object]] = {"step": step, "task": task, "narma": narma, "forecast": forecast}
    print(json.dumps(jobs[job](*(int(text) if text.isdigit() else text for text in given))))
