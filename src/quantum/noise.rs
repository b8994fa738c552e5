//! The crystal with random Pauli errors after each period, averaged over seeded trajectories, one in
//! each SIMD lane.
//!
//! A Z error is never applied. It commutes with the phase and with the measurement, and
//! Z Rx(θ) = Rx(−θ) Z, so it only reverses that qubit's later pulses. An X error is a swap in its
//! own lane, and Y is both.

use fearless_simd::{Level, dispatch, prelude::*};
use num_complex::{Complex32, Complex64};
use rand::RngExt;

use super::crystal::Crystal;
use super::lanes::{self, Amplitude};
use crate::base::random::{self, Random};
use crate::base::row_map::RowMap;

/// Chances for each qubit in each period. The two kinds of error are independent.
#[derive(Clone, Copy)]
pub struct Noise {
    /// Of Z.
    pub dephasing: f64,
    /// Of X, Y or Z, a third each.
    pub depolarising: f64,
    pub trajectories: usize,
}

impl Noise {
    /// Roughly how many noiseless samples a noisy one costs.
    pub fn slowdown(&self, qubits: usize) -> f64 {
        let swaps = (8.0 * self.depolarising).min(1.0) * qubits as f64;
        self.trajectories as f64 * (1.8 + 0.25 * swaps)
    }

    /// Whether a qubit's next error has an X part, and whether it has a Z part.
    fn draw(&self, random: &mut Random) -> (bool, bool) {
        let mut uniform = || f64::from(random.random::<u32>()) / 2_f64.powi(32);
        let dephased = uniform() < self.dephasing;
        let thirds = 3.0 * uniform() / self.depolarising;
        (thirds < 2.0, dephased != (1.0..3.0).contains(&thirds))
    }
}

pub struct NoisyCrystal {
    level: Level,
    qubits: usize,
    periods: usize,
    noise: Noise,
    seed: u32,
    /// A pulse is cos h (1 − i tan h X) on each qubit, then perhaps a flip of them all.
    tan: f32,
    flips: bool,
    /// Each basis state's phase, times the pulse's cosines.
    phases: Vec<Complex32>,
}

impl NoisyCrystal {
    pub fn new(level: Level, crystal: &Crystal, periods: usize, noise: Noise, seed: u32) -> Self {
        let qubits = crystal.qubits;
        let flips = crystal.epsilon <= 0.5;
        let half_angle = crystal.half_pulse() - if flips { std::f64::consts::FRAC_PI_2 } else { 0.0 };
        let phase = |energy: &f64| {
            let phase = Complex64::from_polar(half_angle.cos().powi(qubits as i32), -energy);
            Complex32::new(phase.re as f32, phase.im as f32)
        };
        let phases = crystal.energies().iter().map(phase).collect();
        Self { level, qubits, periods, noise, seed, tan: half_angle.tan() as f32, flips, phases }
    }

    #[inline(always)]
    fn respond_with<S: Simd>(&self, simd: S, angles: &[f32], keys: &[u64], averages: &mut [f32]) {
        let inputs = 2 * self.qubits;
        let size = 1 << self.qubits;
        let count = self.noise.trajectories;
        let mut runs = (0..angles.len() / inputs).flat_map(|row| (0..count).map(move |run| (row, run)));
        let mut state = vec![Amplitude::zero(simd); size];
        let mut ends = vec![0.0; S::f32s::LEN * size];
        let mut sums = vec![0.0; size];
        loop {
            let batch: Vec<_> = runs.by_ref().take(S::f32s::LEN).collect();
            if batch.is_empty() {
                return;
            }
            let stream = |&(row, run): &(usize, usize)| {
                random::stream(self.seed, "noise", keys[row] << 20 | run as u64)
            };
            lanes::prepare(simd, batch.iter().map(|(row, _)| &angles[row * inputs..][..inputs]), &mut state);
            self.evolve(simd, &mut batch.iter().map(stream).collect::<Vec<_>>(), &mut state);
            lanes::write_probabilities(simd, &state, &mut ends);
            for (&(row, run), end) in batch.iter().zip(ends.chunks_exact(size)) {
                sums.iter_mut().zip(end).for_each(|(sum, &p)| *sum += f64::from(p));
                if run + 1 == count {
                    for (average, sum) in averages[row * size..].iter_mut().zip(&mut sums) {
                        *average = (std::mem::take(sum) / count as f64) as f32;
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn evolve<S: Simd>(&self, simd: S, streams: &mut [Random], state: &mut [Amplitude<S>]) {
        let mut tans = vec![S::f32s::splat(simd, self.tan); self.qubits];
        for _ in 0..self.periods {
            pulse(&tans, state);
            self.flip_and_phase(simd, state);
            for (qubit, tan) in tans.iter_mut().enumerate() {
                let mut struck = S::f32s::splat(simd, 0.0);
                for (lane, random) in streams.iter_mut().enumerate() {
                    let (x, z) = self.noise.draw(random);
                    (struck[lane], tan[lane]) = (u8::from(x).into(), if z { -tan[lane] } else { tan[lane] });
                }
                if struck.reduce_max() > 0.0 {
                    let spared = S::f32s::splat(simd, 1.0) - struck;
                    lanes::apply(
                        state,
                        qubit,
                        #[inline(always)]
                        |[a, b]| [a.scaled(spared).plus(struck, b), b.scaled(spared).plus(struck, a)],
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn flip_and_phase<S: Simd>(&self, simd: S, state: &mut [Amplitude<S>]) {
        let (lower, upper) = state.split_at_mut(state.len() / 2);
        let phases = self.phases.iter().zip(self.phases.iter().rev());
        for ((low, high), (&for_low, &for_high)) in lower.iter_mut().zip(upper.iter_mut().rev()).zip(phases) {
            let (a, b) = if self.flips { (*high, *low) } else { (*low, *high) };
            (*low, *high) =
                (a.times(Amplitude::splat(simd, for_low)), b.times(Amplitude::splat(simd, for_high)));
        }
    }
}

/// 1 − i tan h X on every qubit, two qubits to a pass.
#[inline(always)]
fn pulse<S: Simd>(tans: &[S::f32s], state: &mut [Amplitude<S>]) {
    let (pairs, last) = tans.as_chunks();
    for (pair, &[low, high]) in pairs.iter().enumerate() {
        lanes::apply(
            state,
            2 * pair,
            #[inline(always)]
            |[a, b, c, d]| {
                let [a, b, c, d] =
                    [a.minus_i(low, b), b.minus_i(low, a), c.minus_i(low, d), d.minus_i(low, c)];
                [a.minus_i(high, c), b.minus_i(high, d), c.minus_i(high, a), d.minus_i(high, b)]
            },
        );
    }
    if let &[tan] = last {
        lanes::apply(
            state,
            tans.len() - 1,
            #[inline(always)]
            |[a, b]| [a.minus_i(tan, b), b.minus_i(tan, a)],
        );
    }
}

impl RowMap for NoisyCrystal {
    fn respond(&self, angles: &[f32], first: u64, averages: &mut [f32]) {
        let numbers: Vec<_> = (first..).take(averages.len() >> self.qubits).collect();
        self.respond_by_key(angles, &numbers, averages);
    }

    fn respond_in_run(&self, angles: &[f32], numbers: &[u64], averages: &mut [f32]) {
        self.respond_by_key(angles, numbers, averages);
    }

    fn respond_by_key(&self, angles: &[f32], keys: &[u64], averages: &mut [f32]) {
        dispatch!(self.level, simd => self.respond_with(simd, angles, keys, averages));
    }
}
