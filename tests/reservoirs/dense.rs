//! Textbook quantum mechanics with whole matrices. Qubit l is bit l of the index.

use num_complex::Complex64 as C;
use quantum_reservoir::reservoir::ReservoirSettings;

#[derive(Clone)]
pub struct Dense(pub Vec<Vec<C>>);

pub const X: [[C; 2]; 2] = [[C::ZERO, C::ONE], [C::ONE, C::ZERO]];
pub const Y: [[C; 2]; 2] = [[C::ZERO, C::new(0.0, -1.0)], [C::I, C::ZERO]];
pub const Z: [[C; 2]; 2] = [[C::ONE, C::ZERO], [C::ZERO, C::new(-1.0, 0.0)]];

impl Dense {
    pub fn from_fn(size: usize, entry: impl Fn(usize, usize) -> C) -> Self {
        Self((0..size).map(|i| (0..size).map(|j| entry(i, j)).collect()).collect())
    }

    pub fn scalar(size: usize, value: f64) -> Self {
        Self::from_fn(size, |i, j| if i == j { value.into() } else { C::ZERO })
    }

    /// `gate` on one of `qubits` qubits.
    pub fn on(gate: [[C; 2]; 2], qubit: usize, qubits: usize) -> Self {
        let others_agree = |i: usize, j: usize| (i ^ j) & !(1 << qubit) == 0;
        Self::from_fn(1 << qubits, |i, j| {
            if others_agree(i, j) { gate[i >> qubit & 1][j >> qubit & 1] } else { C::ZERO }
        })
    }

    /// `gate` on each of two qubits.
    pub fn on_both(gate: [[C; 2]; 2], l: usize, m: usize, qubits: usize) -> Self {
        Self::on(gate, l, qubits).times(&Self::on(gate, m, qubits))
    }

    /// `gate` summed over the qubits.
    pub fn total(gate: [[C; 2]; 2], qubits: usize) -> Self {
        (0..qubits).fold(Self::scalar(1 << qubits, 0.0), |sum, l| sum.plus(1.0, &Self::on(gate, l, qubits)))
    }

    pub fn times(&self, other: &Self) -> Self {
        Self::from_fn(self.0.len(), |i, j| self.0[i].iter().zip(&other.0).map(|(a, row)| a * row[j]).sum())
    }

    pub fn plus(&self, factor: impl Into<C> + Copy, other: &Self) -> Self {
        Self::from_fn(self.0.len(), |i, j| self.0[i][j] + factor.into() * other.0[i][j])
    }

    pub fn power(&self, exponent: usize) -> Self {
        (0..exponent).fold(Self::scalar(self.0.len(), 1.0), |product, _| product.times(self))
    }

    /// U ρ U†
    pub fn conjugate(&self, rho: &Self) -> Self {
        self.times(rho).times(&Self::from_fn(self.0.len(), |i, j| self.0[j][i].conj()))
    }

    /// exp(−iHt), by Taylor's series on a short step and then squaring.
    pub fn evolution(&self, time: f64) -> Self {
        let one = Self::scalar(self.0.len(), 1.0);
        let term = |tail: Self, k| one.plus(C::new(0.0, -time / 65_536.0 / f64::from(k)), &self.times(&tail));
        (0..16).fold((1..=10).rev().fold(one.clone(), term), |step, _| step.times(&step))
    }

    pub fn probabilities(&self, angles: &[f32]) -> Vec<f64> {
        let state = product_state(angles);
        self.0.iter().map(|row| row.iter().zip(&state).map(|(u, x)| u * x).sum::<C>().norm_sqr()).collect()
    }
}

pub fn product_state(angles: &[f32]) -> Vec<C> {
    let qubits = angles.len() / 2;
    let factor = |state: usize, l: usize| {
        let (half, phi) = (f64::from(angles[l]) / 2.0, f64::from(angles[qubits + l]));
        if state >> l & 1 == 0 { half.cos().into() } else { C::from_polar(half.sin(), phi) }
    };
    (0..1 << qubits).map(|state| (0..qubits).map(|l| factor(state, l)).product()).collect()
}

/// Σ J Z_l Z_m / (m − l)^α + ½ Σ B_l Z_l
pub fn ising(settings: &ReservoirSettings, coupling: f64, qubits: usize) -> Dense {
    let mut sum = Dense::scalar(1 << qubits, 0.0);
    for (l, m) in (0..qubits).flat_map(|m| (0..m).map(move |l| (l, m))) {
        sum = sum.plus(coupling / ((m - l) as f64).powf(settings.alpha), &Dense::on_both(Z, l, m, qubits));
    }
    for (l, field) in settings.crystal(qubits, crate::SEED, 0).fields.iter().enumerate() {
        sum = sum.plus(field / 2.0, &Dense::on(Z, l, qubits));
    }
    sum
}

/// One period of the crystal.
pub fn floquet(settings: &ReservoirSettings, qubits: usize) -> Dense {
    let pulse = Dense::total(X, qubits).evolution(std::f64::consts::FRAC_PI_2 * (1.0 - settings.epsilon));
    ising(settings, settings.coupling, qubits).evolution(1.0).times(&pulse)
}
