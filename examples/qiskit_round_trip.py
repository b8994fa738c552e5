"""Runs a model's circuits on Qiskit Aer and classifies the counts. Needs qiskit and qiskit-aer.

    qrc train --preset paper --out paper.safetensors
    python examples/qiskit_round_trip.py --model paper.safetensors

To use a real machine, change `measure`. With --batch it runs a file saved by the page instead,
and only writes the counts.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from qiskit import qasm2
from qiskit.quantum_info import Statevector
from qiskit_aer import AerSimulator


def measure(circuit, shots, seed):
    """One circuit's counts. A real back end needs `transpile(circuit, backend)` first."""
    return AerSimulator().run(circuit, shots=shots, seed_simulator=seed).result().get_counts()


def run_batch(batch, counts, shots):
    entries = []
    for seed, program in enumerate(json.loads(batch.read_text(encoding="utf-8"))["circuits"]):
        circuit = qasm2.loads(program["qasm"], strict=True)
        entries.append({"name": program["name"], "label": program["label"], "counts": measure(circuit, shots, seed)})
    counts.write_text(json.dumps(entries))


def qrc(program, *arguments):
    return json.loads(subprocess.check_output([program, "--json", *map(str, arguments)]))


def distance_from_qiskit(program):
    """The L1 distance between Qiskit's probabilities and ours, for the paper's circuit."""
    angles = ",".join(map(str, np.random.default_rng(0).uniform(0, np.pi, 22)))
    circuit = qasm2.loads(qrc(program, "qasm", "--angles", angles)["qasm"], strict=True)
    theirs = Statevector(circuit.remove_final_measurements(inplace=False)).probabilities()
    return np.abs(theirs - qrc(program, "evolve", "--angles", angles)["probabilities"]).sum()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", default="paper", help="a model file, or a shipped model's name")
    parser.add_argument("--digits", type=int, default=100)
    parser.add_argument("--shots", type=int, default=100_000)
    parser.add_argument("--batch", type=Path, help="an OpenQASM 2 batch to run, in place of the model's")
    parser.add_argument("--counts", type=Path, default=Path("counts.json"), help="where the counts go")
    parser.add_argument("--qrc", default=str(Path(__file__).parent.parent / "target/release/qrc"))
    args = parser.parse_args()

    if args.batch:
        run_batch(args.batch, args.counts, args.shots)
        print(f"Wrote {args.counts}")
        return

    print(f"L1 distance from Qiskit's probabilities: {distance_from_qiskit(args.qrc):.1e}")
    with tempfile.TemporaryDirectory() as folder:
        batch = Path(folder) / "batch.json"
        qrc(args.qrc, "qasm", "--model", args.model, "--test", args.digits, "--out", batch)
        run_batch(batch, args.counts, args.shots)
        exact = [program["predicted"] for program in json.loads(batch.read_text(encoding="utf-8"))["circuits"]]
    measured = qrc(args.qrc, "counts", "--model", args.model, args.counts)
    same = sum(str(label) == wanted for label, wanted in zip(measured["labels"], exact))
    print(f"{same} of {len(exact)} get the exact model's label; {measured['accuracy']:.0%} get the true one")


if __name__ == "__main__":
    main()
