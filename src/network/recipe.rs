//! From settings to graphs.

use std::f64::consts::TAU;

use super::hamiltonian::{self, Hamiltonian};
use super::{Graph, Histogram};
use crate::base::crew::Crew;
use crate::base::field::{real, whole};
use crate::reservoir::{ReservoirKind, ReservoirSettings};
use crate::{Error, Result};

pub const MAX_QUBITS: usize = 12;

settings! {
    /// How a reservoir is read as a network.
    pub struct NetworkSettings {
        /// Quasi-energies are taken within π of this, in radians; 0 is the principal logarithm.
        zone_centre: f64 = 0.0, real(-TAU, TAU);
        /// How many seeded draws of the disorder are pooled in the degree distribution.
        draws: usize = 1, whole(1, 1000);
    }
}

/// All that decides a network.
#[derive(Debug, Clone, PartialEq)]
pub struct Recipe {
    pub reservoir: ReservoirSettings,
    pub qubits: usize,
    pub seed: u32,
    pub network: NetworkSettings,
}

impl Recipe {
    pub fn check(&self) -> Result<()> {
        for (field, value) in
            NetworkSettings::FIELDS.iter().zip([self.network.zone_centre, self.network.draws as f64])
        {
            field.check(&value.to_string().into())?;
        }
        if self.qubits > MAX_QUBITS {
            let qubits = self.qubits;
            return Err(Error::Settings(format!("a network has at most {MAX_QUBITS} qubits, not {qubits}")));
        }
        if self.reservoir.reservoir != ReservoirKind::Crystal {
            let name = self.reservoir.reservoir.name();
            return Err(Error::Settings(format!("the {name} reservoir has no network: choose the crystal")));
        }
        Ok(())
    }

    /// Refuses a network that may not fit in `available` bytes.
    pub fn check_memory(&self, workers: usize, available: u64) -> Result<()> {
        self.check()?;
        let needed = hamiltonian::memory(&self.reservoir.crystal(self.qubits, self.seed, 0), workers);
        Error::check_memory(needed, available, "use fewer qubits, or no disorder")
    }

    /// How many different graphs are pooled. Without disorder every draw is the same.
    pub fn draws(&self) -> usize {
        if self.reservoir.is_seeded() { self.network.draws } else { 1 }
    }

    /// The `draw`-th graph. Draw 0 is the reservoir that a model with this seed uses.
    pub fn graph(&self, draw: usize, crew: &dyn Crew) -> Result<Graph> {
        self.check()?;
        let crystal = self.reservoir.crystal(self.qubits, self.seed, draw as u64);
        Ok(Hamiltonian::new(&crystal, self.network.zone_centre, crew)?.percolate())
    }

    /// The degree distribution of every draw together.
    pub fn pooled(&self, crew: &dyn Crew) -> Result<Histogram> {
        let draw = |draw| Ok(self.graph(draw, crew)?.histogram());
        Ok(Histogram::pool(&(0..self.draws()).map(draw).collect::<Result<Vec<_>>>()?))
    }
}
