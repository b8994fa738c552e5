"""Bad input, Ctrl-C, threads and forks. None may end the interpreter or hang it."""

import _thread
import multiprocessing
import os
import sys
import threading

import numpy as np
import pytest

from quantum_reservoir import ReservoirClassifier, ReservoirFeatures, ReservoirRegressor, _core, _job, _show, evolve

X = np.random.default_rng(0).normal(size=(600, 4))
y = (X[:, 0] > 0).astype(int)


def spoilt(value):
    return np.where(np.arange(X.size).reshape(X.shape) == 9, value, X)


@pytest.mark.parametrize(
    ("samples", "labels", "error", "cause"),
    [
        (spoilt(np.nan), y, ValueError, "NaN"),
        (spoilt(np.inf), y, ValueError, "infinity"),
        (X, spoilt(np.nan)[:, 1], ValueError, "y contains NaN"),
        (X[:, 0], y, ValueError, "2D array"),
        (X[:0], y[:0], ValueError, "0 sample"),
        (np.ones((600, 4, 4, 3)), y, ValueError, "shape"),
        (np.ones((600, 5000)), y, ValueError, "4096"),
        (X, y[1:], ValueError, "600, 599"),
        (X, X[:, 0], ValueError, "continuous"),
        (X, np.arange(600) % 101, ValueError, "101 classes.*100"),
        (X, 0 * y, ValueError, "classes, and has 1"),
        (X + 1j, y, ValueError, "Complex"),
        (np.full(X.shape, "a"), y, ValueError, "string"),
        (np.full(X.shape, {}), y, TypeError, "dict"),
    ],
)
def test_bad_data(samples, labels, error, cause):
    with pytest.raises(error, match=cause):
        ReservoirClassifier(qubits=3).fit(samples, labels)


@pytest.mark.parametrize(
    ("parameters", "error", "cause"),
    [
        ({"qubits": 40}, ValueError, "qubits must be a whole number from 2 to 16"),
        ({"epsilon": np.nan}, ValueError, "epsilon must be a number"),
        ({"qubits": [3]}, TypeError, "qubits must be a whole number.*not list"),
        ({"preset": "quick"}, ValueError, "one of paper"),
        ({"reservoir": "haar", "epsilon": 0.1}, ValueError, "epsilon has no effect"),
        ({"missing": "drop"}, ValueError, "'raise' or 'fill'"),
        ({"n_jobs": 0}, ValueError, "n_jobs"),
        ({"qbits": 3}, TypeError, "qbits"),
    ],
)
def test_bad_parameters(parameters, error, cause):
    with pytest.raises(error, match=cause):
        ReservoirRegressor(**parameters).fit(X, y)


def test_bad_states():
    for angles, cause in [([1, 2, 3], "shape"), ([1, 2, 3, np.nan], "angle 4"), (np.ones(40), "from 2 to 16")]:
        with pytest.raises(ValueError, match=cause):
            evolve(angles)
    with pytest.raises(TypeError, match="epochs"):
        evolve([1, 2, 3, 4], epochs=3)


def test_work_too_large_for_memory():
    many = np.random.default_rng(0).random((2_000_000, 2), np.float32)
    with pytest.raises(MemoryError, match="MB of memory.*fewer"):
        ReservoirFeatures(qubits=16).fit(X[:, :2]).transform(many)
    with pytest.raises(MemoryError, match="MB of memory.*fewer"):
        ReservoirClassifier(preset="paper", qubits=16, batch=1_000_000).fit(many, many[:, 0] > 0.5)


def test_a_panic_is_an_ordinary_exception():
    request = _core.Request("{}", [])
    with pytest.raises(RuntimeError, match="a fault in quantum-reservoir"):
        _core.evolve(_core.Job(1, None), np.ones((1, 0), np.float32), request)


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_ctrl_c_stops_a_fit_and_keeps_the_last_model(n_jobs):
    model = ReservoirClassifier(qubits=3, n_jobs=n_jobs).fit(X, y)
    before = model.predict(X)
    model.set_params(qubits=12, epochs=100_000)
    # The timer's thread can only run if the fit has let go of the GIL.
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        model.fit(X[:, :3], np.array(["a", "b"])[y])
    assert len(model.history_) == 1
    assert (model.predict(X) == before).all()


def test_only_a_long_fit_shows_progress(capsys, monkeypatch):
    monkeypatch.setattr(_job, "QUIET_SECONDS", 1e9)
    ReservoirClassifier(qubits=3, epochs=3).fit(X, y)
    monkeypatch.setattr(_job, "QUIET_SECONDS", 0)
    ReservoirClassifier(qubits=3, epochs=3, verbose=False).fit(X, y)
    assert capsys.readouterr().err == ""
    ReservoirClassifier(qubits=3, epochs=3).fit(X, y)
    assert "training" in capsys.readouterr().err


def features(n_jobs):
    return ReservoirFeatures(qubits=6, shots=100, n_jobs=n_jobs).fit_transform(X)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
def test_threads_and_forks_give_the_same_features():
    expected = features(1)
    assert (features(-1) == expected).all()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert (pool.apply_async(features, [-1]).get(timeout=60) == expected).all()


@pytest.mark.skipif(sys.platform != "linux", reason="threads are counted in /proc")
def test_there_are_no_more_threads_than_cores():
    counts = []
    job = _core.Job(os.cpu_count() + 30, lambda *_: counts.append(len(os.listdir("/proc/self/task"))))
    _core.evolve(job, np.ones((2048 * (os.cpu_count() + 30), 4), np.float32), _core.Request('{"qubits": 2}', []))
    assert len(counts) > 1 and max(counts) - counts[0] <= os.cpu_count()


def test_show_says_what_to_do_without_its_page(monkeypatch, tmp_path):
    monkeypatch.setattr(_show, "PAGE", tmp_path / "absent.html")
    with pytest.raises(RuntimeError, match="Install Node"):
        _show.show()
