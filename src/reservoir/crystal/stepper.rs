//! The crystal as a reservoir: one sample in each SIMD lane, stepped period by period.
//!
//! Two changes of frame make the pulse cheap, and neither alters a probability's value:
//! - Rx(π(1 − ε)) is a flip times Rx(−πε). The flips are left out, so odd periods see the phases
//!   of the flipped states, and an odd total reverses the outcomes' order.
//! - Amplitudes are multiplied by −i for each set bit, which makes Rx a real rotation.

use std::f64::consts::FRAC_PI_2;

use fearless_simd::{Level, dispatch, prelude::*};
use num_complex::{Complex32, Complex64};

use super::Crystal;
use super::kernel::{Plan, Rotation, Stretch};
use crate::encode::product_state;
use crate::reservoir::Reservoir;

/// The most lanes in any SIMD level.
const MAX_LANES: usize = 16;

pub struct Stepper {
    qubits: usize,
    periods: usize,
    level: Level,
    /// Half the angle of what is left of the pulse, within ±π/4 so that its tangent is small.
    half_angle: f64,
    flips: bool,
    /// The phases of even and of odd periods, and phases that change nothing.
    phases: [Vec<[f32; 2]>; 2],
    identity: Vec<[f32; 2]>,
}

impl Stepper {
    pub fn new(crystal: &Crystal, periods: usize) -> Self {
        Self::for_level(Level::new(), crystal, periods)
    }

    pub fn for_level(level: Level, crystal: &Crystal, periods: usize) -> Self {
        let flips = crystal.epsilon <= 0.5;
        let half_angle = crystal.half_pulse() - if flips { FRAC_PI_2 } else { 0.0 };
        let plan = dispatch!(level, simd => Plan::of(simd, crystal.qubits));
        let shrink = half_angle.cos().powi(plan.unpaired() as i32);
        let phase = |energy: &f64| [(shrink * energy.cos()) as f32, (-shrink * energy.sin()) as f32];
        let even: Vec<_> = crystal.energies().iter().map(phase).collect();
        let odd = if flips { even.iter().rev().copied().collect() } else { even.clone() };
        let identity = vec![[1.0, 0.0]; even.len()];
        Self { qubits: crystal.qubits, periods, level, half_angle, flips, phases: [even, odd], identity }
    }

    /// The probabilities after each of several rising numbers of periods, from one evolution.
    pub fn respond_at(&self, angles: &[f32], stops: &[usize], probabilities: &mut [&mut [f32]]) {
        assert!(stops.is_sorted() && stops.len() == probabilities.len());
        dispatch!(self.level, simd => self.respond_with(simd, angles, stops, probabilities));
    }

    /// Row i is what basis state i evolves to, up to a phase for each outcome.
    pub fn unitary(&self) -> Vec<Complex32> {
        dispatch!(self.level, simd => self.unitary_with(simd))
    }

    #[inline(always)]
    fn respond_with<S: Simd>(
        &self,
        simd: S,
        angles: &[f32],
        stops: &[usize],
        probabilities: &mut [&mut [f32]],
    ) {
        let (plan, lanes) = (Plan::of(simd, self.qubits), S::f32s::LEN);
        let mut state = vec![S::f32s::splat(simd, 0.0); plan.length()];
        for (batch, angles) in angles.chunks(lanes * 2 * self.qubits).enumerate() {
            let mut reached = 0;
            for (&stop, probabilities) in stops.iter().zip(&mut *probabilities) {
                if reached == 0 {
                    let samples = angles.chunks_exact(2 * self.qubits).map(product_state::qubits);
                    self.start(simd, plan, samples, stop, &mut state);
                } else {
                    self.stretch(reached, stop).evolve(simd, self.qubits, &mut state);
                }
                reached = stop;
                self.measure(simd, plan, &state, stop, &mut probabilities[(batch * lanes) << self.qubits..]);
            }
        }
    }

    #[inline(always)]
    fn unitary_with<S: Simd>(&self, simd: S) -> Vec<Complex32> {
        let (plan, lanes, size) = (Plan::of(simd, self.qubits), S::f32s::LEN, 1 << self.qubits);
        let mut state = vec![S::f32s::splat(simd, 0.0); plan.length()];
        let mut unitary = vec![Complex32::ZERO; size * size];
        for (first, rows) in (0..).step_by(lanes).zip(unitary.chunks_mut(lanes * size)) {
            let basis_state = |index: usize| {
                (0..self.qubits)
                    .map(move |bit| [0, 1].map(|value| f64::from(index >> bit & 1 == value).into()))
            };
            self.start(simd, plan, (first..first + lanes).map(basis_state), self.periods, &mut state);
            for outcome in 0..size {
                let at = plan.at(outcome ^ self.reversal(self.periods));
                for (lane, row) in rows.chunks_exact_mut(size).enumerate() {
                    row[outcome] = Complex32::new(state[at][lane], state[at + plan.plane()][lane]);
                }
            }
        }
        unitary
    }

    /// The periods after `from`, up to `to`.
    fn stretch(&self, from: usize, to: usize) -> Stretch<'_> {
        let phases = [from % 2, 1 - from % 2].map(|parity| self.phases[parity].as_slice());
        Stretch {
            opening: &self.identity,
            periods: to - from,
            rotation: Rotation::new(self.half_angle),
            phases,
        }
    }

    /// What the left-out flips do to a basis state's index in `periods` periods, as a mask.
    fn reversal(&self, periods: usize) -> usize {
        if self.flips && periods % 2 == 1 { (1 << self.qubits) - 1 } else { 0 }
    }

    /// Puts a product state in each lane and evolves it. The first pulse is applied to the single
    /// qubits, where it costs nothing.
    #[inline(always)]
    fn start<S: Simd>(
        &self,
        simd: S,
        plan: Plan,
        samples: impl Iterator<Item: Iterator<Item = [Complex64; 2]>>,
        periods: usize,
        state: &mut [S::f32s],
    ) {
        let zero = S::f32s::splat(simd, 0.0);
        let (sin, cos) = if periods == 0 { (0.0, 1.0) } else { self.half_angle.sin_cos() };
        let mut qubits = vec![[[zero; 2]; 2]; self.qubits];
        for (lane, sample) in samples.enumerate() {
            for (qubit, [up, down]) in qubits.iter_mut().zip(sample) {
                let down = down * -Complex64::I;
                for ([re, im], amplitude) in
                    qubit.iter_mut().zip([cos * up + sin * down, cos * down - sin * up])
                {
                    (re[lane], im[lane]) = (amplitude.re as f32, amplitude.im as f32);
                }
            }
        }
        // The first phase restores the cosines that the kernel's pulses leave out.
        let unshrink = S::f32s::splat(simd, cos.powi(-(plan.unpaired() as i32)) as f32);
        (state[0], state[plan.plane()]) = (unshrink, zero);
        for (bit, qubit) in qubits.iter().enumerate() {
            for index in 0..1 << bit {
                let (re, im) = (state[plan.at(index)], state[plan.at(index) + plan.plane()]);
                for (value, &[a, b]) in qubit.iter().enumerate() {
                    let to = plan.at(index | value << bit);
                    (state[to], state[to + plan.plane()]) = (re.mul_sub(a, im * b), re.mul_add(b, im * a));
                }
            }
        }
        if periods > 0 {
            Stretch { opening: &self.phases[1], ..self.stretch(1, periods) }.evolve(simd, self.qubits, state);
        }
    }

    /// Squares the amplitudes, and turns lanes into rows one square tile at a time.
    #[inline(always)]
    fn measure<S: Simd>(
        &self,
        simd: S,
        plan: Plan,
        state: &[S::f32s],
        periods: usize,
        probabilities: &mut [f32],
    ) {
        let (outcomes, lanes) = (1 << self.qubits, S::f32s::LEN);
        let reversal = self.reversal(periods);
        for first in (0..outcomes).step_by(lanes) {
            let mut tile = [S::f32s::splat(simd, 0.0); MAX_LANES];
            for (offset, squares) in tile[..lanes].iter_mut().enumerate() {
                let at = plan.at(((first + offset) & (outcomes - 1)) ^ reversal);
                let (re, im) = (state[at], state[at + plan.plane()]);
                *squares = re.mul_add(re, im * im);
            }
            for _ in 0..lanes.ilog2() {
                let before = tile;
                for i in 0..lanes / 2 {
                    (tile[2 * i], tile[2 * i + 1]) = before[i].interleave(before[i + lanes / 2]);
                }
            }
            for (row, squares) in probabilities.chunks_exact_mut(outcomes).zip(&tile[..lanes]) {
                if outcomes >= lanes {
                    squares.store_slice(&mut row[first..first + lanes]);
                } else {
                    row.copy_from_slice(&squares.as_slice()[..outcomes]);
                }
            }
        }
    }
}

impl Reservoir for Stepper {
    fn respond(&self, angles: &[f32], _: u64, probabilities: &mut [f32]) {
        self.respond_at(angles, &[self.periods], &mut [probabilities]);
    }
}
