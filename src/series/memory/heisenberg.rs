//! Exact products of Zs in the Heisenberg picture, for any unitary U.
//!
//! At read v, a product is +1 with the probability tr(G · ψψᵀ ⊗ ρ), for G = U⁻ᵛ Π Uᵛ and its projector Π. That is
//! linear in ρ and in each ψ_a ψ_b, so one matrix product reads many steps, and only ρ is stepped.

use fearless_simd::Level;
use num_complex::Complex64;

use super::complex::ComplexMatrix;
use super::factor::FactorChannel;
use super::powers::Powers;
use super::real::RealMatrix;
use super::{Channel, Reader, Sizes};

/// The steps that are read together.
const STEPS: usize = 60;

/// Enough for eight qubits that are read ten times as `zz`.
const MAX_BYTES: f64 = 150e6;

/// This channel is slow to set up, and to take a step at a time, so it must be so many times cheaper.
const MARGIN: f64 = 1.5;

pub struct HeisenbergChannel {
    /// Takes a whole step as one read.
    whole: FactorChannel<Powers>,
    /// The pairs a ≥ b of states of the input qubits.
    pairs: Vec<(usize, usize)>,
    /// A row for each coordinate of ρ, and a column for each read, product and pair.
    reading: RealMatrix,
}

impl HeisenbergChannel {
    /// The multiply-adds of a step with so many `products`, times the margin.
    pub fn cost(sizes: Sizes, products: usize) -> f64 {
        let pairs = sizes.fed * (sizes.fed + 1) / 2;
        let entries = (sizes.kept.pow(2) * pairs) as f64 * (sizes.reads * products) as f64;
        if 8.0 * entries > MAX_BYTES {
            return f64::INFINITY;
        }
        MARGIN * (Powers::cost(Sizes { reads: 1, ..sizes }) + entries)
    }

    /// Each of the `products` has its qubits as bits.
    pub fn new(level: Level, sizes: Sizes, mut powers: Powers, products: &[usize]) -> Self {
        let Sizes { fed, kept, reads } = sizes;
        let size = sizes.all();
        let pairs: Vec<_> = (0..fed).flat_map(|a| (0..=a).map(move |b| (a, b))).collect();
        let mut reading = RealMatrix::zeros(kept * kept, reads * products.len() * pairs.len());
        let mut columns = 0..;
        let mut projector = ComplexMatrix::zeros(size, size);
        let mut entries = vec![0.0; kept * kept];
        for adjoint in powers.matrices.iter().map(ComplexMatrix::adjoint) {
            for &product in products {
                let even: Vec<_> = (0..size).filter(|&place| sizes.is_even(place, product)).collect();
                adjoint.columns(&even).gram(level, &mut projector);
                for (&(a, b), column) in pairs.iter().zip(&mut columns) {
                    let block = |row, column| projector.get(a * kept + row, b * kept + column);
                    let entry = |row, column| {
                        let mirrored = if a == b { Complex64::ZERO } else { block(column, row).conj() };
                        // An entry below the diagonal also stands for its mirror image.
                        (block(row, column) + mirrored) * if row == column { 1.0 } else { 2.0 }
                    };
                    coordinates(kept, entry, &mut entries);
                    reading.set_column(column, entries.iter().copied());
                }
            }
        }
        powers.matrices.drain(..reads - 1);
        let whole = FactorChannel { level, sizes: Sizes { reads: 1, ..sizes }, evolution: powers };
        Self { whole, pairs, reading }
    }
}

impl Channel for HeisenbergChannel {
    fn start(&self) -> Vec<f64> {
        self.whole.start()
    }

    /// Gives `read` the features themselves.
    fn run(&self, state: &mut [f64], amplitudes: &[f64], read: Reader) {
        let Sizes { fed, kept, .. } = self.whole.sizes;
        let mut features = vec![0.0; self.reading.columns() / self.pairs.len()];
        let (mut states, mut terms) = (Vec::new(), Vec::new());
        for amplitudes in amplitudes.chunks(STEPS * fed) {
            let inputs = amplitudes.chunks_exact(fed);
            states.resize(inputs.len() * kept * kept, 0.0);
            terms.resize(inputs.len() * self.reading.columns(), 0.0);
            let mut rows = states.chunks_exact_mut(kept * kept);
            let mut note = |density: &ComplexMatrix| {
                let scale = density.trace().recip();
                let row = rows.next().expect("there is a row for each step");
                coordinates(kept, |row, column| density.get(row, column) * scale, row);
            };
            self.whole.run_watched(state, amplitudes, &mut note, &mut |_| {});
            self.reading.multiply(self.whole.level, &states, &mut terms);
            for (input, terms) in inputs.zip(terms.chunks_exact(self.reading.columns())) {
                let weights: Vec<_> = self.pairs.iter().map(|&(a, b)| input[a] * input[b]).collect();
                for (feature, terms) in features.iter_mut().zip(terms.chunks_exact(weights.len())) {
                    let even: f64 = terms.iter().zip(&weights).map(|(term, weight)| term * weight).sum();
                    *feature = 2.0 * even - 1.0;
                }
                read(&mut features);
            }
        }
    }
}

/// The real numbers that fix a Hermitian matrix, from its entries on and below the diagonal.
#[inline(always)]
fn coordinates(side: usize, entry: impl Fn(usize, usize) -> Complex64, out: &mut [f64]) {
    for row in 0..side {
        let (below, diagonal) = out[row * row..].split_at_mut(2 * row);
        for (column, pair) in below.as_chunks_mut().0.iter_mut().enumerate() {
            let z = entry(row, column);
            *pair = [z.re, z.im];
        }
        diagonal[0] = entry(row, row).re;
    }
}
