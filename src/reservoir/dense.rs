//! A long evolution as one dense matrix, which costs the same however long the evolution is.

use std::sync::OnceLock;

use num_complex::Complex32;

use super::Reservoir;
use crate::base::matrix::Matrix;
use crate::encode::product_state;

/// Past this, the matrix takes more memory than the time saved is worth.
const MAX_QUBITS: usize = if cfg!(target_arch = "wasm32") { 12 } else { 13 };

/// Rows that share one trip through the matrix.
const BATCH: usize = 256;

/// Multiply-adds per row.
pub fn cost(qubits: usize) -> f64 {
    3.0 * 4_f64.powi(qubits as i32)
}

/// Bytes while the matrix is built: three real matrices, and the complex one that they come from.
pub fn memory(qubits: usize) -> f64 {
    20.0 * 4_f64.powi(qubits as i32)
}

/// Whether the matrix clearly beats an evolution of `direct_cost` multiply-adds a row.
pub fn pays(qubits: usize, direct_cost: f64) -> bool {
    qubits <= MAX_QUBITS && direct_cost > 1.25 * cost(qubits) + (400 << qubits) as f64
}

/// `direct`, made to change to its matrix in long runs if that pays. `unitary` gives what each basis
/// state evolves to, one after another.
pub fn when_cheaper<R: Reservoir + 'static>(
    direct: R,
    unitary: fn(&R) -> Vec<Complex32>,
    qubits: usize,
    direct_cost: f64,
) -> Box<dyn Reservoir> {
    if pays(qubits, direct_cost) {
        Box::new(Shortcut { direct, unitary, qubits, dense: OnceLock::new() })
    } else {
        Box::new(direct)
    }
}

struct Shortcut<R> {
    direct: R,
    unitary: fn(&R) -> Vec<Complex32>,
    qubits: usize,
    dense: OnceLock<Dense>,
}

impl<R: Reservoir> Reservoir for Shortcut<R> {
    /// The matrix costs as much as 2^N rows, so it waits until the row numbers show a run of about
    /// that length. The choice rests on the call alone, so every worker makes the same one.
    fn respond(&self, angles: &[f32], first: u64, probabilities: &mut [f32]) {
        let (size, rows) = (1 << self.qubits, probabilities.len() >> self.qubits);
        if rows < self.direct.batch() || first + (rows as u64) <= size as u64 / 2 {
            return self.direct.respond(angles, first, probabilities);
        }
        let dense = self.dense.get_or_init(|| Dense::new(&(self.unitary)(&self.direct), size));
        let batches = angles.chunks(BATCH * 2 * self.qubits).zip(probabilities.chunks_mut(BATCH * size));
        batches.for_each(|(angles, rows)| dense.respond(angles.chunks_exact(2 * self.qubits), rows));
    }

    fn batch(&self) -> usize {
        BATCH
    }
}

/// (a + ib)(c + id) by three real products: (a + b)c − b(c + d) + i[(a + b)c + a(d − c)].
struct Dense([Matrix; 3]);

impl Dense {
    fn new(columns: &[Complex32], size: usize) -> Self {
        Self([(1.0, 0.0), (1.0, 1.0), (-1.0, 1.0)].map(|(c, d)| {
            Matrix::from_fn(size, size, |from, to| {
                let entry = columns[from * size + to];
                c * entry.re + d * entry.im
            })
        }))
    }

    fn respond<'a>(&self, rows: impl Iterator<Item = &'a [f32]>, probabilities: &mut [f32]) {
        let mut factors = [(); 3].map(|()| Vec::with_capacity(probabilities.len()));
        for state in rows.map(product_state::amplitudes) {
            factors[0].extend(state.iter().map(|z| (z.re + z.im) as f32));
            factors[1].extend(state.iter().map(|z| z.im as f32));
            factors[2].extend(state.iter().map(|z| z.re as f32));
        }
        // Each product overwrites a factor that is spent.
        let [sum, b, a] = &mut factors;
        self.0[0].multiply(sum, probabilities);
        self.0[1].multiply(b, sum);
        self.0[2].multiply(a, b);
        for ((shared, for_re), for_im) in probabilities.iter_mut().zip(sum).zip(b) {
            *shared = (*shared - *for_re).powi(2) + (*shared + *for_im).powi(2);
        }
    }
}
