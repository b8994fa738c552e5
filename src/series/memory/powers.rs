//! Any unitary U on a factor of the state, by one matrix product for each read: X = A L, for A = Uᵛ (ψ ⊗ 1).

use fearless_simd::{Level, dispatch, prelude::*};
use num_complex::Complex64;

use super::Sizes;
use super::complex::{BAND, Block, ComplexMatrix, GROUP, product};
use super::factor::{self, Evolution};
use crate::{Error, Result};

const MAX_BYTES: u64 = if cfg!(target_arch = "wasm32") { 200_000_000 } else { 1_000_000_000 };

pub struct Powers {
    level: Level,
    sizes: Sizes,
    /// Uᵛ for each read.
    pub matrices: Vec<ComplexMatrix>,
}

impl Powers {
    /// The multiply-adds of a step.
    pub fn cost(sizes: Sizes) -> f64 {
        let for_each_entry = 2 * sizes.kept + 8 * sizes.fed + 16;
        factor::cost(sizes) + (sizes.reads * sizes.all() * sizes.kept) as f64 * for_each_entry as f64
    }

    pub fn check(sizes: Sizes) -> Result<()> {
        let bytes = 16 * (sizes.reads as u64 + 4) * sizes.all().pow(2) as u64;
        Error::check_memory(bytes, MAX_BYTES, "use fewer qubits or reads")
    }

    /// `unitary` is given column by column.
    pub fn new(level: Level, sizes: Sizes, unitary: &[Complex64]) -> Self {
        let size = sizes.all();
        let entry = |row, column| unitary[sizes.state_at(column) * size + sizes.state_at(row)];
        let rounded = ComplexMatrix::from_fn(size, size, entry);
        // A Newton step towards the nearest unitary, as most reservoirs give theirs in f32.
        let excess = rounded.times_adjoint(level, &rounded).times_adjoint(level, &rounded.adjoint());
        let nearer = |row, column| 1.5 * rounded.get(row, column) - 0.5 * excess.get(row, column);
        let unitary = ComplexMatrix::from_fn(size, size, nearer);
        let adjoint = unitary.adjoint();
        let mut matrices = vec![unitary];
        for read in 1..sizes.reads {
            matrices.push(matrices[read - 1].times_adjoint(level, &adjoint));
        }
        Self { level, sizes, matrices }
    }

    /// Puts the band of X that starts at row `top` into `evolved`.
    #[inline(always)]
    fn keep(&self, band: &[Block], top: usize, evolved: &mut ComplexMatrix) {
        let kept = self.sizes.kept;
        if kept >= BAND {
            return evolved.band_mut(top % kept)[top / kept * kept..][..kept].copy_from_slice(band);
        }
        for place in top..self.sizes.all().min(top + BAND) {
            let row = place & (kept - 1);
            for (column, block) in band[..kept].iter().enumerate() {
                evolved.set(row, place - row + column, block.get(place - top));
            }
        }
    }
}

impl Evolution for Powers {
    fn evolve(&self, factor: &ComplexMatrix, input: &[f64], reads: &mut [f64], evolved: &mut ComplexMatrix) {
        let kept = self.sizes.kept;
        let mut isometry = vec![Block::default(); kept];
        let mut band = vec![Block::default(); kept.next_multiple_of(GROUP)];
        let reads = self.matrices.iter().zip(reads.chunks_exact_mut(self.sizes.all()));
        dispatch!(self.level, simd => for (read, (power, probabilities)) in reads.enumerate() {
            for (top, probabilities) in (0..).step_by(BAND).zip(probabilities.chunks_mut(BAND)) {
                let power = power.band(top);
                for (column, block) in isometry.iter_mut().enumerate() {
                    let mut sum = Block::default();
                    for (state, &amplitude) in input.iter().enumerate() {
                        sum.add(simd, &power[state * kept + column], amplitude);
                    }
                    *block = sum;
                }
                // L is zero above its diagonal.
                for (first, group) in (0..).step_by(GROUP).zip(band.as_chunks_mut().0) {
                    product(simd, &isometry[first..], &factor.band(first)[first..], first, 0, group);
                }
                let lengths = squared_lengths(simd, &band);
                probabilities.iter_mut().zip(lengths).for_each(|(p, length)| *p = length);
                if read + 1 == self.matrices.len() {
                    self.keep(&band, top, evolved);
                }
            }
        });
    }
}

/// Of each row.
#[inline(always)]
fn squared_lengths<S: Simd>(simd: S, band: &[Block]) -> [f64; BAND] {
    let mut lengths = [0.0; BAND];
    for (row, lengths) in (0..).step_by(S::f64s::LEN).zip(lengths.chunks_exact_mut(S::f64s::LEN)) {
        let mut sum = S::f64s::splat(simd, 0.0);
        for block in band {
            let [re, im] = block.load(simd, row);
            sum += re.mul_add(re, im * im);
        }
        sum.store_slice(lengths);
    }
    lengths
}
