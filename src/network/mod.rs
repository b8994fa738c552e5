//! The network of the effective Hamiltonian.
