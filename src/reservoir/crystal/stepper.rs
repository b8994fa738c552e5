//! The crystal as a reservoir: several samples side by side in SIMD lanes, stepped period by period.

use fearless_simd::{Level, dispatch, prelude::*};
use num_complex::{Complex32, Complex64};

use super::Crystal;
use super::complex::{Amplitudes, Factors, Phase};
use super::frame::Frame;
use super::plan::Plan;
use crate::base::simd::transposed;
use crate::encode::product_state;
use crate::reservoir::Reservoir;

pub struct Stepper {
    qubits: usize,
    periods: usize,
    level: Level,
    frame: Frame,
}

impl Stepper {
    pub fn new(crystal: &Crystal, periods: usize) -> Self {
        Self::for_level(Level::new(), crystal, periods)
    }

    pub fn for_level(level: Level, crystal: &Crystal, periods: usize) -> Self {
        let frame = Frame::new(crystal, dispatch!(level, simd => Plan::of(simd, crystal.qubits)));
        Self { qubits: crystal.qubits, periods, level, frame }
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
        let plan = Plan::of(simd, self.qubits);
        let mut state = vec![S::f32s::splat(simd, 0.0); plan.length()];
        for (batch, angles) in angles.chunks(plan.samples * 2 * self.qubits).enumerate() {
            let mut reached = 0;
            for (&stop, probabilities) in stops.iter().zip(&mut *probabilities) {
                if reached == 0 {
                    let samples = angles.chunks_exact(2 * self.qubits).map(product_state::qubits);
                    self.start(simd, plan, samples, stop, &mut state);
                } else {
                    self.frame.stretch(reached, stop).evolve(simd, self.qubits, &mut state);
                }
                reached = stop;
                self.measure(
                    simd,
                    plan,
                    &state,
                    stop,
                    &mut probabilities[(batch * plan.samples) << self.qubits..],
                );
            }
        }
    }

    #[inline(always)]
    fn unitary_with<S: Simd>(&self, simd: S) -> Vec<Complex32> {
        let (plan, size) = (Plan::of(simd, self.qubits), 1 << self.qubits);
        let mut state = vec![S::f32s::splat(simd, 0.0); plan.length()];
        let mut unitary = vec![Complex32::ZERO; size * size];
        for (first, rows) in (0..).step_by(plan.samples).zip(unitary.chunks_mut(plan.samples * size)) {
            let basis_state = |index: usize| {
                (0..self.qubits)
                    .map(move |bit| [0, 1].map(|value| f64::from(index >> bit & 1 == value).into()))
            };
            self.start(simd, plan, (first..first + plan.samples).map(basis_state), self.periods, &mut state);
            for outcome in 0..size {
                let amplitudes =
                    self.amplitudes::<S>(plan, &state, outcome ^ self.frame.reversal(self.periods));
                for (sample, row) in rows.chunks_exact_mut(size).enumerate() {
                    let [re, im] = plan.slots(sample).map(|(plane, lane)| amplitudes[plane][lane]);
                    row[outcome] = Complex32::new(re, im);
                }
            }
        }
        unitary
    }

    #[inline(always)]
    fn amplitudes<S: Simd>(&self, plan: Plan, state: &[S::f32s], index: usize) -> Amplitudes<S> {
        let scale = self.frame.scales[index];
        [state[plan.at(index, 0)] * scale, state[plan.at(index, plan.planes - 1)] * scale]
    }

    /// Fills the state with a product state for each sample, and evolves it.
    #[inline(always)]
    fn start<S: Simd>(
        &self,
        simd: S,
        plan: Plan,
        samples: impl Iterator<Item: Iterator<Item = [Complex64; 2]>>,
        periods: usize,
        state: &mut [S::f32s],
    ) {
        let prepare = self.frame.prepare(periods);
        let mut qubits = vec![[Factors::all(simd, plan, &Phase::new(Complex64::ZERO)); 2]; self.qubits];
        (state[0], state[plan.at(0, plan.planes - 1)]) =
            (S::f32s::splat(simd, 0.0), S::f32s::splat(simd, 0.0));
        for (index, sample) in samples.enumerate() {
            for (qubit, amplitudes) in qubits.iter_mut().zip(sample) {
                for (factors, amplitude) in qubit.iter_mut().zip(prepare(amplitudes)) {
                    factors.set(plan, index, Phase::new(amplitude));
                }
            }
            state[0][plan.slots(index)[0].1] = 1.0;
        }
        for (bit, qubit) in qubits.iter().enumerate() {
            for index in 0..1 << bit {
                let lower = [state[plan.at(index, 0)], state[plan.at(index, plan.planes - 1)]];
                for (value, factors) in qubit.iter().enumerate() {
                    for (plane, &product) in
                        factors.times(simd, plan, lower)[..plan.planes].iter().enumerate()
                    {
                        state[plan.at(index | value << bit, plane)] = product;
                    }
                }
            }
        }
        self.frame.opening(periods).evolve(simd, self.qubits, state);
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
        let reversal = self.frame.reversal(periods);
        for first in (0..outcomes).step_by(lanes) {
            let tile = transposed(
                simd,
                #[inline(always)]
                |offset| {
                    let [x, y] =
                        self.amplitudes::<S>(plan, state, ((first + offset) & (outcomes - 1)) ^ reversal);
                    if plan.planes == 2 { x.mul_add(x, y * y) } else { x * x }
                },
            );
            for (sample, row) in (0..plan.samples).zip(probabilities.chunks_exact_mut(outcomes)) {
                let [(_, re), (_, im)] = plan.slots(sample);
                let squares = if re == im { tile[re] } else { tile[re] + tile[im] };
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
