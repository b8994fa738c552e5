"""The oracle's seconds for the N = 11 effective Hamiltonian."""
import json
import time

from reference import Crystal

began = time.perf_counter()
Crystal().effective_hamiltonian()
print(json.dumps(time.perf_counter() - began))
