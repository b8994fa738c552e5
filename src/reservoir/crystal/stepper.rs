//! The crystal as a reservoir: one sample in each SIMD lane, stepped period by period.
//!
//! Two changes of frame make the pulse cheap, and neither alters a probability's value:
//! - Rx(π(1 − ε)) is a flip times Rx(−πε). The flips are left out, so odd periods see the phases
//!   of the flipped states, and an odd total reverses the outcomes' order.
//! - Amplitudes are multiplied by −i for each set bit, which makes Rx a real rotation.

use std::f64::consts::FRAC_PI_2;

use fearless_simd::{Level, dispatch, prelude::*};
use num_complex::Complex64;

use super::Crystal;
use super::kernel::{Drive, Plan, Rotation};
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
    drive: Drive,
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
        let drive = Drive { rotation: Rotation::new(half_angle), phases: [even, odd] };
        Self { qubits: crystal.qubits, periods, level, half_angle, flips, drive }
    }

    #[inline(always)]
    fn respond_with<S: Simd>(&self, simd: S, angles: &[f32], probabilities: &mut [f32]) {
        let (plan, lanes) = (Plan::of(simd, self.qubits), S::f32s::LEN);
        let mut state = vec![S::f32s::splat(simd, 0.0); plan.length()];
        let batches =
            angles.chunks(lanes * 2 * self.qubits).zip(probabilities.chunks_mut(lanes << self.qubits));
        for (angles, probabilities) in batches {
            self.prepare(simd, plan, angles, &mut state);
            self.drive.evolve(simd, self.qubits, self.periods, &mut state);
            self.measure(simd, plan, &state, probabilities);
        }
    }

    /// The product states just after the first pulse, which costs little while they are products.
    #[inline(always)]
    fn prepare<S: Simd>(&self, simd: S, plan: Plan, angles: &[f32], state: &mut [S::f32s]) {
        let zero = S::f32s::splat(simd, 0.0);
        let (sin, cos) = if self.periods == 0 { (0.0, 1.0) } else { self.half_angle.sin_cos() };
        let mut qubits = vec![[[zero; 2]; 2]; self.qubits];
        for (lane, angles) in angles.chunks_exact(2 * self.qubits).enumerate() {
            for (qubit, [up, down]) in qubits.iter_mut().zip(product_state::qubits(angles)) {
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
    }

    /// Squares the amplitudes, and turns lanes into rows one square tile at a time.
    #[inline(always)]
    fn measure<S: Simd>(&self, simd: S, plan: Plan, state: &[S::f32s], probabilities: &mut [f32]) {
        let (outcomes, lanes) = (1 << self.qubits, S::f32s::LEN);
        let reversal = if self.flips && self.periods % 2 == 1 { outcomes - 1 } else { 0 };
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
            for (row, squares) in probabilities.chunks_exact_mut(outcomes).zip(&tile) {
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
        dispatch!(self.level, simd => self.respond_with(simd, angles, probabilities));
    }
}
