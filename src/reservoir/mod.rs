//! The fixed layer between the encoding and the readout: the time crystal and its alternatives.

pub mod crystal;
mod direct;
mod random_map;

use crate::Result;
use crate::base::field::{real, whole};
use crystal::{Crystal, Stepper};
use random_map::{RandomMap, Unit};

/// A fixed map from one row of inputs to one row of responses.
pub trait Reservoir: Send + Sync {
    /// Fills `responses` row by row. `first` numbers the first row, for reservoirs that draw noise.
    fn respond(&self, inputs: &[f32], first: u64, responses: &mut [f32]);

    /// How many rows a call should get to run at full speed.
    fn batch(&self) -> usize {
        32
    }
}

choices! {
    pub enum ReservoirKind {
        /// The paper's discrete time crystal.
        Crystal = "crystal",
        /// Classical control: an extreme learning machine with 2^N hidden units.
        Elm = "elm",
        /// Classical control: 2^N random Fourier features.
        Fourier = "fourier",
        /// No reservoir: the readout sees the 2N components.
        Components = "components",
        /// No reservoir and no reduction: the readout sees the whole centred sample.
        Pixels = "pixels",
    }
}

/// The stage of the encoding that a reservoir is fed from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Input {
    Angles,
    Components,
    Centred,
}

settings! {
    /// Which reservoir, and how it is set. Time is in periods, and ħ = 1.
    pub struct ReservoirSettings {
        /// The fixed layer between the encoding and the readout.
        reservoir: ReservoirKind = ReservoirKind::Crystal, ReservoirKind::DOMAIN;
        /// ε, the pulse's error: each period turns every qubit by π(1 − ε).
        epsilon: f64 = 0.03, real(0.0, 1.0);
        /// J, the Ising coupling of neighbouring qubits.
        coupling: f64 = 0.06, real(-10.0, 10.0);
        /// α: the coupling falls with distance to the power α.
        alpha: f64 = 1.51, real(0.0, 10.0);
        /// How many periods the state evolves for.
        periods: usize = 50, whole(0, 10_000);
        /// W: each qubit feels a seeded field between 0 and W.
        disorder: f64 = 0.0, real(0.0, 100.0);
        /// The spread of the random weights in the classical controls.
        gain: f64 = 0.5, real(0.001, 100.0);
    }
}

impl ReservoirSettings {
    /// The reservoir for `inputs` numbers a row: 2N, unless it is fed the whole sample.
    pub fn build(&self, inputs: usize, seed: u32) -> Result<Box<dyn Reservoir>> {
        let random_map = |unit| Box::new(RandomMap::new(unit, inputs, self.width(inputs), self.gain, seed));
        Ok(match self.reservoir {
            ReservoirKind::Crystal => {
                Box::new(Stepper::new(&self.crystal(inputs / 2, seed, 0), self.periods))
            }
            ReservoirKind::Elm => random_map(Unit::Rectifier),
            ReservoirKind::Fourier => random_map(Unit::Cosine),
            ReservoirKind::Components | ReservoirKind::Pixels => Box::new(direct::Direct),
        })
    }

    /// The crystal with the `draw`-th disorder of `seed`. Models use draw 0.
    pub fn crystal(&self, qubits: usize, seed: u32, draw: u64) -> Crystal {
        let fields = Crystal::random_fields(qubits, self.disorder, seed, draw);
        Crystal { qubits, epsilon: self.epsilon, coupling: self.coupling, alpha: self.alpha, fields }
    }

    pub fn input(&self) -> Input {
        match self.reservoir {
            ReservoirKind::Components => Input::Components,
            ReservoirKind::Pixels => Input::Centred,
            _ => Input::Angles,
        }
    }

    /// Whether responses are the probabilities of a measurement's outcomes.
    pub fn is_quantum(&self) -> bool {
        self.input() == Input::Angles
            && !matches!(self.reservoir, ReservoirKind::Elm | ReservoirKind::Fourier)
    }

    /// Whether responses depend on the seed.
    pub fn is_seeded(&self) -> bool {
        self.disorder > 0.0 || matches!(self.reservoir, ReservoirKind::Elm | ReservoirKind::Fourier)
    }

    /// Responses per row.
    pub fn width(&self, inputs: usize) -> usize {
        if self.input() == Input::Angles { 1 << (inputs / 2) } else { inputs }
    }

    /// Roughly the multiply-adds per row.
    pub fn cost(&self, inputs: usize) -> f64 {
        let per_response = if self.is_quantum() { (inputs + 4) * (self.periods + 2) } else { 2 * inputs };
        self.width(inputs) as f64 * per_response as f64
    }
}
