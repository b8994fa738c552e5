//! The crystal on a factor of the state, period by period, with a column of the factor in each SIMD lane.
//!
//! The pulse on a qubit is cos h (1 − i tan h X). With each qubit's |1⟩ multiplied by −i tan h, it takes the
//! amplitudes (a, b) to (a + b, b − a tan² h), and the cosines join the phases. The factors of i change no
//! probability, so the kept state stays in their frame.

use fearless_simd::{Level, dispatch, prelude::*};
use num_complex::Complex64;

use super::Sizes;
use super::complex::{BAND, ComplexMatrix};
use super::factor::{self, Evolution};
use crate::quantum::crystal::Crystal;

/// The states of the lowest three qubits, which are pulsed in the same pass as they gain their phases.
const LOW: usize = 8;

pub struct Periods {
    level: Level,
    sizes: Sizes,
    periods: usize,
    /// −tan² h.
    shear: f64,
    /// For each place, its phase times the pulse's cosines: the real part, and the imaginary part with each sign.
    phases: Vec<[f64; 3]>,
    /// For each place, tan h to the power of its number of ones, and the inverse of that.
    scales: Vec<f64>,
    inverses: Vec<f64>,
}

impl Periods {
    /// The multiply-adds of a matrix product that would take as long as a step.
    pub fn cost(sizes: Sizes, periods: usize) -> f64 {
        if sizes.all() < LOW || periods == 0 {
            return f64::INFINITY;
        }
        let entries = (sizes.all() * sizes.kept.max(BAND)) as f64;
        let period = 2.0 * f64::from(sizes.all().ilog2()) + 2.0;
        factor::cost(sizes) + entries * (sizes.reads as f64 * (periods as f64 * period + 4.0) + 20.0)
    }

    pub fn new(level: Level, sizes: Sizes, crystal: &Crystal, periods: usize) -> Self {
        // A perfect pulse has no tangent, and no pulse has no inverse of it. These are within 10⁻¹³ of them.
        let tan = crystal.half_pulse().tan().clamp(1e-13, 1e13);
        let cosines = tan.hypot(1.0).powi(-(crystal.qubits as i32));
        let energies = crystal.energies();
        let places = 0..sizes.all();
        let phase = |place| Complex64::from_polar(cosines, -energies[sizes.state_at(place)]);
        let phases = places.clone().map(phase).map(|z| [z.re, z.im, -z.im]).collect();
        let scales: Vec<_> = places.map(|place| tan.powi(place.count_ones() as i32)).collect();
        let inverses = scales.iter().map(|scale| scale.recip()).collect();
        Self { level, sizes, periods, shear: -tan * tan, phases, scales, inverses }
    }

    #[inline(always)]
    fn evolve_with<S: Simd>(
        &self,
        simd: S,
        factor: &ComplexMatrix,
        input: &[f64],
        reads: &mut [f64],
        evolved: &mut ComplexMatrix,
    ) {
        let kept = self.sizes.kept;
        let zero = S::f64s::splat(simd, 0.0);
        let mut columns = vec![[zero; 2]; self.sizes.all()];
        let mut squares = vec![zero; reads.len()];
        for first in (0..kept).step_by(S::f64s::LEN) {
            self.feed(simd, factor, first, input, &mut columns);
            for squares in squares.chunks_exact_mut(columns.len()) {
                for period in 1..=self.periods {
                    self.pulse_high_qubits(simd, columns.as_flattened_mut());
                    self.finish_period(simd, columns.as_flattened_mut(), squares, period == self.periods);
                }
            }
            for (place, (&[re, im], &inverse)) in columns.iter().zip(&self.inverses).enumerate() {
                let (re, im) = (re * inverse, im * inverse);
                let row = place & (kept - 1);
                let blocks = &mut evolved.band_mut(row)[place - row + first..][..kept.min(S::f64s::LEN)];
                for (lane, block) in (0..S::f64s::LEN).zip(blocks) {
                    (block.re[row % BAND], block.im[row % BAND]) = (re[lane], im[lane]);
                }
            }
        }
        for (read, squares) in reads.chunks_exact_mut(columns.len()).zip(squares.chunks_exact(columns.len()))
        {
            for ((probability, sum), inverse) in read.iter_mut().zip(squares).zip(&self.inverses) {
                *probability = sum.reduce_sum() * inverse * inverse;
            }
        }
    }

    /// The columns of ψ ⊗ L from the `first`, in the frame.
    #[inline(always)]
    fn feed<S: Simd>(
        &self,
        simd: S,
        factor: &ComplexMatrix,
        first: usize,
        input: &[f64],
        columns: &mut [[S::f64s; 2]],
    ) {
        let kept = self.sizes.kept;
        for (state, (rows, scales)) in
            columns.chunks_exact_mut(kept).zip(self.scales.chunks(kept)).enumerate()
        {
            let framed = (-Complex64::I).powu(state.count_ones()) * input[state];
            for ((row, scale), block) in rows.iter_mut().zip(scales).zip(factor.band(first)) {
                let z = framed * scale;
                let [re, im] = block.load(simd, first % BAND);
                *row = [re.mul_add(z.re, im * z.im), re.mul_sub(z.im, im * z.re)];
            }
        }
    }

    /// `vectors` has each place's real part and then its imaginary part.
    #[inline(always)]
    fn pulse_high_qubits<S: Simd>(&self, simd: S, vectors: &mut [S::f64s]) {
        let shear = S::f64s::splat(simd, self.shear);
        match self.sizes.all() / LOW {
            1 => {}
            2 => pulse_groups::<S, 2, { 2 * LOW }>(vectors, shear),
            4 => pulse_groups::<S, 4, { 2 * LOW }>(vectors, shear),
            _ => pulse_groups::<S, 8, { 2 * LOW }>(vectors, shear),
        }
        match self.sizes.all() / LOW / 8 {
            0 | 1 => {}
            2 => pulse_groups::<S, 2, { 16 * LOW }>(vectors, shear),
            4 => pulse_groups::<S, 4, { 16 * LOW }>(vectors, shear),
            8 => pulse_groups::<S, 8, { 16 * LOW }>(vectors, shear),
            _ => pulse_groups::<S, 16, { 16 * LOW }>(vectors, shear),
        }
    }

    /// Pulses the lowest qubits and applies the phases. If the state then `is_read`, adds to its `squares`.
    #[inline(always)]
    fn finish_period<S: Simd>(
        &self,
        simd: S,
        vectors: &mut [S::f64s],
        squares: &mut [S::f64s],
        is_read: bool,
    ) {
        let shear = S::f64s::splat(simd, self.shear);
        let groups = vectors.chunks_exact_mut(2 * LOW).zip(self.phases.chunks_exact(LOW));
        for ((group, phases), squares) in groups.zip(squares.chunks_exact_mut(LOW)) {
            let re = pulsed::<S, LOW>(group, 2, shear);
            let im = pulsed::<S, LOW>(&group[1..], 2, shear);
            for (state, &[cos, sin, minus_sin]) in phases.iter().enumerate() {
                let turned_re = re[state].mul_add(cos, im[state] * minus_sin);
                let turned_im = re[state].mul_add(sin, im[state] * cos);
                (group[2 * state], group[2 * state + 1]) = (turned_re, turned_im);
                if is_read {
                    squares[state] =
                        turned_re.mul_add(turned_re, turned_im.mul_add(turned_im, squares[state]));
                }
            }
        }
    }
}

impl Evolution for Periods {
    fn evolve(&self, factor: &ComplexMatrix, input: &[f64], reads: &mut [f64], evolved: &mut ComplexMatrix) {
        dispatch!(self.level, simd => self.evolve_with(simd, factor, input, reads, evolved));
    }
}

/// Pulses every group of `COUNT` vectors that lie `STRIDE` apart.
#[inline(always)]
fn pulse_groups<S: Simd, const COUNT: usize, const STRIDE: usize>(vectors: &mut [S::f64s], shear: S::f64s) {
    for span in vectors.chunks_exact_mut(COUNT * STRIDE) {
        for first in 0..STRIDE {
            let group = pulsed::<S, COUNT>(&span[first..], STRIDE, shear);
            for (index, vector) in group.into_iter().enumerate() {
                span[first + index * STRIDE] = vector;
            }
        }
    }
}

/// Up to 16 vectors that lie `stride` apart, after the pulse on each bit of their index.
#[inline(always)]
fn pulsed<S: Simd, const COUNT: usize>(
    vectors: &[S::f64s],
    stride: usize,
    shear: S::f64s,
) -> [S::f64s; COUNT] {
    let mut group = [shear; COUNT];
    for (index, vector) in group.iter_mut().enumerate() {
        *vector = vectors[index * stride];
    }
    pulse_bit::<S, 1>(&mut group, shear);
    pulse_bit::<S, 2>(&mut group, shear);
    pulse_bit::<S, 4>(&mut group, shear);
    pulse_bit::<S, 8>(&mut group, shear);
    group
}

#[inline(always)]
fn pulse_bit<S: Simd, const BIT: usize>(group: &mut [S::f64s], shear: S::f64s) {
    for zero in 0..group.len() {
        if zero & BIT == 0 && BIT < group.len() {
            let (a, b) = (group[zero], group[zero + BIT]);
            (group[zero], group[zero + BIT]) = (a + b, a.mul_add(shear, b));
        }
    }
}
