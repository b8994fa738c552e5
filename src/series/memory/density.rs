//! A step of the crystal, period by period on the whole density matrix, with exact noise.
//!
//! A density matrix ρ is held as the real matrix M = Re ρ + Im ρ. As ρ is Hermitian, nothing is lost, and
//! multiplying an entry of ρ by z takes M to Re z · M + Im z · Mᵀ.
//!
//! With each qubit's |1⟩ multiplied by i, the pulse is a real rotation R, and takes M to R M Rᵀ: a
//! multiply-add for each entry and each bit of its row and column. That frame changes nothing else but
//! the phases of the input.
//!
//! M is stored as square tiles, one vector wide, and a tile as its rows.

use fearless_simd::{Level, dispatch, prelude::*};
use num_complex::Complex64;

use super::{Channel, MAX_QUBITS, Reader, Sizes};
use crate::base::simd::transpose;
use crate::quantum::crystal::Crystal;
use crate::reservoir::ReservoirSettings;
use crate::{Error, Result};

/// The most f64 lanes in any SIMD level.
const LANES: usize = 8;

/// As many vectors are in use as a vector has lanes.
type Tile<S> = [<S as Simd>::f64s; LANES];

pub struct DensityChannel {
    level: Level,
    sizes: Sizes,
    /// With idle qubits added to those kept, until they fill a tile.
    padded: Sizes,
    periods: usize,
    /// The pulse on a qubit is cos h (1 − i tan h Y).
    tan: f64,
    /// The real and imaginary parts of each place's phase, times the pulse's cosines.
    phases: [Vec<f64>; 2],
    /// What noise leaves of a qubit's coherence.
    coherence: f64,
    /// The chance that noise flips a qubit.
    flip: f64,
}

fn padded(sizes: Sizes) -> Sizes {
    Sizes { kept: sizes.kept.max(LANES), ..sizes }
}

impl DensityChannel {
    /// The multiply-adds of a matrix product that would take as long as a step.
    pub fn cost(sizes: Sizes, periods: usize) -> f64 {
        let size = padded(sizes).all() as f64;
        let slowdown = if cfg!(target_arch = "wasm32") { 1.1 } else { 1.5 };
        slowdown * (sizes.reads * periods) as f64 * size * size * (2.0 * size.log2() + 4.0)
    }

    pub fn new(level: Level, sizes: Sizes, crystal: &Crystal, settings: &ReservoirSettings) -> Result<Self> {
        let padded = padded(sizes);
        let qubits = padded.all().ilog2();
        if qubits as usize > MAX_QUBITS {
            let most = MAX_QUBITS - LANES.ilog2() as usize;
            return Err(Error::Settings(format!("a noisy crystal takes at most {most} inputs")));
        }
        // A perfect pulse has no tangent. This one is within 10⁻¹³ of it, and its 20th power is finite.
        let tan = crystal.half_pulse().tan().min(1e13);
        let cosines = tan.hypot(1.0).powi(-(qubits as i32));
        let energies = crystal.energies();
        let phase = |place| Complex64::from_polar(cosines, -energies[padded.state_at(place) % sizes.all()]);
        let (re, im) = (0..padded.all()).map(phase).map(|z| (z.re, z.im)).unzip();
        let flip = 2.0 / 3.0 * settings.depolarising;
        let coherence = (1.0 - 2.0 * settings.dephasing) * (1.0 - 2.0 * flip);
        Ok(Self { level, sizes, padded, periods: settings.periods, tan, phases: [re, im], coherence, flip })
    }

    #[inline(always)]
    fn run_with<S: Simd>(&self, simd: S, kept: &mut [f64], amplitudes: &[f64], read: Reader) {
        let size = self.padded.all();
        let mut matrix = vec![S::f64s::splat(simd, 0.0); size * size / S::f64s::LEN];
        let mut probabilities = vec![0.0; self.sizes.reads * self.sizes.all()];
        for input in amplitudes.chunks_exact(self.sizes.fed) {
            self.feed(simd, kept, input, &mut matrix);
            for row in probabilities.chunks_exact_mut(self.sizes.all()) {
                for _ in 0..self.periods {
                    self.pulse_between_tiles(simd, &mut matrix);
                    self.finish_period(simd, &mut matrix);
                    if self.coherence != 1.0 || self.flip != 0.0 {
                        self.add_noise(simd, &mut matrix);
                    }
                }
                self.diagonal::<S>(&matrix, row);
            }
            self.keep(simd, &matrix, kept);
            read(&mut probabilities);
        }
    }

    /// Where the vector is that starts at an entry.
    #[inline(always)]
    fn index<S: Simd>(&self, row: usize, column: usize) -> usize {
        let lanes = S::f64s::LEN;
        row / lanes * self.padded.all() + column + row % lanes
    }

    /// The input's projector ⊗ the kept state.
    #[inline(always)]
    fn feed<S: Simd>(&self, simd: S, kept: &[f64], input: &[f64], matrix: &mut [S::f64s]) {
        let lanes = S::f64s::LEN;
        let side = self.padded.kept;
        // Each step divides by the trace, so that rounding cannot build up.
        let scale = kept.iter().step_by(side + 1).sum::<f64>().recip();
        let framed = |state: usize| Complex64::I.powu(state.count_ones()) * input[state];
        let tiles =
            (0..side).step_by(lanes).flat_map(|top| (0..side).step_by(lanes).map(move |left| (top, left)));
        for (a, b) in (0..input.len()).flat_map(|a| (0..input.len()).map(move |b| (a, b))) {
            let z = framed(a) * framed(b).conj() * scale;
            for (top, left) in tiles.clone() {
                let mut mirror = [S::f64s::splat(simd, 0.0); LANES];
                for (row, vector) in mirror[..lanes].iter_mut().enumerate() {
                    *vector = S::f64s::from_slice(simd, &kept[(left + row) * side + top..][..lanes]);
                }
                let mirror = transposed::<S>(mirror);
                let tile = &mut matrix[self.index::<S>(a * side + top, b * side + left)..][..lanes];
                for (row, vector) in tile.iter_mut().enumerate() {
                    let own = S::f64s::from_slice(simd, &kept[(top + row) * side + left..][..lanes]);
                    *vector = own.mul_add(z.re, mirror[row] * z.im);
                }
            }
        }
    }

    /// The pulse on the bits that number the tiles, several bits to a pass.
    #[inline(always)]
    fn pulse_between_tiles<S: Simd>(&self, simd: S, matrix: &mut [S::f64s]) {
        let tan = S::f64s::splat(simd, self.tan);
        let mut stride = S::f64s::LEN;
        while stride < matrix.len() {
            stride *= match (matrix.len() / stride).ilog2() {
                // Only the widest level has the registers for groups of 16.
                bits @ 4.. if bits % 3 > 0 && S::f64s::LEN == LANES => {
                    rotate_groups::<S, 16>(matrix, stride, tan)
                }
                2 | 4 => rotate_groups::<S, 4>(matrix, stride, tan),
                _ => rotate_groups::<S, 8>(matrix, stride, tan),
            };
        }
    }

    /// The pulse within each tile, and then the phase, which mixes a tile with its mirror image.
    #[inline(always)]
    fn finish_period<S: Simd>(&self, simd: S, matrix: &mut [S::f64s]) {
        let lanes = S::f64s::LEN;
        let size = self.padded.all();
        let tan = S::f64s::splat(simd, self.tan);
        let [re, im] = &self.phases;
        let phases = re.chunks_exact(lanes).zip(im.chunks_exact(lanes));
        for (down, rows) in phases.clone().enumerate() {
            let (above, band) = matrix.split_at_mut(down * size);
            let (left, diagonal) = band.split_at_mut(down * lanes);
            let pairs = left.chunks_exact_mut(lanes).zip(above.chunks_exact_mut(size));
            for ((tile, above), columns) in pairs.zip(phases.clone()) {
                let image = &mut above[down * lanes..][..lanes];
                let own = transposed::<S>(pulsed_and_transposed::<S>(tile, tan));
                let mut mirror = pulsed_and_transposed::<S>(image, tan);
                for row in 0..lanes {
                    let (cos, sin) = relative_phase(simd, rows, row, columns);
                    tile[row] = own[row].mul_add(cos, mirror[row] * sin);
                    mirror[row] = mirror[row].mul_sub(cos, own[row] * sin);
                }
                image.copy_from_slice(&transposed::<S>(mirror)[..lanes]);
            }
            let mirror = pulsed_and_transposed::<S>(&diagonal[..lanes], tan);
            let own = transposed::<S>(mirror);
            for row in 0..lanes {
                let (cos, sin) = relative_phase(simd, rows, row, rows);
                diagonal[row] = own[row].mul_add(cos, mirror[row] * sin);
            }
        }
    }

    /// On each qubit in turn: entries whose row and column differ in its bit shrink, and the others mix
    /// with the entry that has both bits flipped.
    #[inline(always)]
    fn add_noise<S: Simd>(&self, simd: S, matrix: &mut [S::f64s]) {
        let lanes = S::f64s::LEN;
        let size = self.padded.all();
        for bit in (0..size.ilog2()).map(|qubit| 1 << qubit) {
            for row in (0..size).filter(|row| row & bit == 0) {
                for column in (0..size).step_by(lanes).filter(|column| column & bit == 0) {
                    let upper = self.index::<S>(row, column);
                    let lower = self.index::<S>(row | bit, column);
                    if bit >= lanes {
                        let moved = (matrix[lower + bit] - matrix[upper]) * self.flip;
                        matrix[upper] += moved;
                        matrix[lower + bit] -= moved;
                        matrix[upper + bit] *= self.coherence;
                        matrix[lower] *= self.coherence;
                        continue;
                    }
                    let (above, below) = (matrix[upper], matrix[lower]);
                    for (vector, other, own_bit) in [(upper, below, 0), (lower, above, bit)] {
                        let own = matrix[vector];
                        matrix[vector] = S::f64s::from_fn(simd, |lane| match lane & bit == own_bit {
                            true => own[lane] + self.flip * (other[lane ^ bit] - own[lane]),
                            false => own[lane] * self.coherence,
                        });
                    }
                }
            }
        }
    }

    /// The probabilities, summed over the idle qubits.
    #[inline(always)]
    fn diagonal<S: Simd>(&self, matrix: &[S::f64s], probabilities: &mut [f64]) {
        let lanes = S::f64s::LEN;
        probabilities.fill(0.0);
        for (fed, block) in probabilities.chunks_exact_mut(self.sizes.kept).enumerate() {
            for kept in 0..self.padded.kept {
                let place = fed * self.padded.kept + kept;
                let lane = place % lanes;
                block[kept & (self.sizes.kept - 1)] += matrix[self.index::<S>(place, place - lane)][lane];
            }
        }
    }

    /// Traces out the input qubits.
    #[inline(always)]
    fn keep<S: Simd>(&self, simd: S, matrix: &[S::f64s], kept: &mut [f64]) {
        let lanes = S::f64s::LEN;
        let side = self.padded.kept;
        for (row, entries) in kept.chunks_exact_mut(side).enumerate() {
            for (part, entries) in entries.chunks_exact_mut(lanes).enumerate() {
                let mut sum = S::f64s::splat(simd, 0.0);
                for fed in 0..self.sizes.fed {
                    sum += matrix[self.index::<S>(fed * side + row, fed * side + part * lanes)];
                }
                sum.store_slice(entries);
            }
        }
    }
}

impl Channel for DensityChannel {
    fn start(&self) -> Vec<f64> {
        let side = self.padded.kept;
        let mut mixed = vec![0.0; side * side];
        mixed.iter_mut().step_by(side + 1).for_each(|entry| *entry = 1.0 / side as f64);
        mixed
    }

    fn run(&self, kept: &mut [f64], amplitudes: &[f64], read: Reader) {
        dispatch!(self.level, simd => self.run_with(simd, kept, amplitudes, read));
    }
}

/// 1 − i tan h Y on each bit of an index into `vectors`, of which there are at most 16.
#[inline(always)]
fn rotate<S: Simd>(vectors: &mut [S::f64s], tan: S::f64s) {
    rotate_bit::<S, 1>(vectors, tan);
    rotate_bit::<S, 2>(vectors, tan);
    rotate_bit::<S, 4>(vectors, tan);
    rotate_bit::<S, 8>(vectors, tan);
}

#[inline(always)]
fn rotate_bit<S: Simd, const BIT: usize>(vectors: &mut [S::f64s], tan: S::f64s) {
    for zero in 0..vectors.len() {
        if zero & BIT == 0 && BIT < vectors.len() {
            let (a, b) = (vectors[zero], vectors[zero + BIT]);
            (vectors[zero], vectors[zero + BIT]) = (b.mul_add(-tan, a), a.mul_add(tan, b));
        }
    }
}

/// Rotates every group of `COUNT` vectors that lie `stride` apart. Gives `COUNT`.
#[inline(always)]
fn rotate_groups<S: Simd, const COUNT: usize>(matrix: &mut [S::f64s], stride: usize, tan: S::f64s) -> usize {
    for mut span in matrix.chunks_exact_mut(COUNT * stride) {
        let mut parts: [&mut [S::f64s]; COUNT] = std::array::from_fn(|_| Default::default());
        for part in &mut parts {
            (*part, span) = span.split_at_mut(stride);
        }
        for index in 0..stride {
            let mut group = [tan; COUNT];
            for (vector, part) in group.iter_mut().zip(&parts) {
                *vector = part[index];
            }
            rotate::<S>(&mut group, tan);
            for (vector, part) in group.iter().zip(&mut parts) {
                part[index] = *vector;
            }
        }
    }
    COUNT
}

/// The real and the imaginary parts of the phases of a tile's rows, or of its columns.
type Phases<'a> = (&'a [f64], &'a [f64]);

/// One row's phase times the conjugate of each column's.
#[inline(always)]
fn relative_phase<S: Simd>(simd: S, rows: Phases, row: usize, columns: Phases) -> (S::f64s, S::f64s) {
    let (re, im) = (rows.0[row], rows.1[row]);
    let column_re = S::f64s::from_slice(simd, columns.0);
    let column_im = S::f64s::from_slice(simd, columns.1);
    (column_re.mul_add(re, column_im * im), column_re.mul_sub(im, column_im * re))
}

/// (R T Rᵀ)ᵀ for the tile T.
#[inline(always)]
fn pulsed_and_transposed<S: Simd>(rows: &[S::f64s], tan: S::f64s) -> Tile<S> {
    let lanes = S::f64s::LEN;
    let mut tile = [tan; LANES];
    tile[..lanes].copy_from_slice(rows);
    rotate::<S>(&mut tile[..lanes], tan);
    tile = transposed::<S>(tile);
    rotate::<S>(&mut tile[..lanes], tan);
    tile
}

#[inline(always)]
fn transposed<S: Simd>(mut tile: Tile<S>) -> Tile<S> {
    transpose(&mut tile);
    tile
}
