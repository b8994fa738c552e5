//! A step of a unitary U, on a factor of the state.
//!
//! With ρ = L L† and the input ψ, the state at read v is X X† for X = Uᵛ (ψ ⊗ L). So U is applied on one side
//! only, to as many columns as ρ has, and a probability is the squared length of a row of X.

use fearless_simd::Level;

use super::complex::{BAND, ComplexMatrix};
use super::{Channel, Reader, Sizes};

/// A way to make X.
pub trait Evolution: Send + Sync {
    /// From L† and ψ, writes the probabilities of each read. Writes the last X to `evolved`, with its rows
    /// for each state of the input qubits side by side.
    fn evolve(&self, factor: &ComplexMatrix, input: &[f64], reads: &mut [f64], evolved: &mut ComplexMatrix);
}

/// Its state is ρ, on and below the diagonal.
pub struct FactorChannel<E> {
    pub level: Level,
    pub sizes: Sizes,
    pub evolution: E,
}

/// The multiply-adds of a step beside those of its evolution.
pub fn cost(sizes: Sizes) -> f64 {
    let kept = sizes.kept.max(BAND) as f64;
    kept * (kept + 4.0) * (2.0 * sizes.all() as f64 + 0.7 * kept + 40.0)
}

impl<E: Evolution> FactorChannel<E> {
    /// As [`Channel::run`], and shows `watch` each ρ before its step.
    pub fn run_watched(
        &self,
        state: &mut [f64],
        amplitudes: &[f64],
        watch: &mut dyn FnMut(&ComplexMatrix),
        read: Reader,
    ) {
        let Sizes { fed, kept, reads } = self.sizes;
        let mut density = ComplexMatrix::zeros(kept, kept);
        let mut factor = density.clone();
        let mut evolved = ComplexMatrix::zeros(kept, fed * kept);
        let mut probabilities = vec![0.0; reads * fed * kept];
        bytemuck::cast_slice_mut(&mut density.blocks).copy_from_slice(state);
        for input in amplitudes.chunks_exact(fed) {
            watch(&density);
            density.decompose(self.level, &mut factor);
            self.evolution.evolve(&factor, input, &mut probabilities, &mut evolved);
            // The sum over the columns traces out the input qubits.
            evolved.gram(self.level, &mut density);
            read(&mut probabilities);
        }
        state.copy_from_slice(bytemuck::cast_slice(&density.blocks));
    }
}

impl<E: Evolution> Channel for FactorChannel<E> {
    fn start(&self) -> Vec<f64> {
        let kept = self.sizes.kept;
        let mixed = |row, column| (f64::from(row == column) / kept as f64).into();
        bytemuck::cast_slice(&ComplexMatrix::from_fn(kept, kept, mixed).blocks).to_vec()
    }

    fn run(&self, state: &mut [f64], amplitudes: &[f64], read: Reader) {
        self.run_watched(state, amplitudes, &mut |_| {}, read);
    }
}
