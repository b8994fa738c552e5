use anyhow::Result;
use quantum_reservoir::experiment::FeatureMap;
use serde_json::json;

use crate::flags::{Flags, Physics};
use crate::report::Report;

/// Evolve one product state and print its 2^N probabilities.
#[derive(clap::Args)]
pub struct Args {
    /// θ1,…,θN,φ1,…,φN in radians.
    #[arg(long, required = true, value_delimiter = ',', allow_hyphen_values = true, value_parser = angle)]
    angles: Vec<f32>,
    #[command(flatten)]
    flags: Flags<Physics>,
}

pub fn angle(text: &str) -> Result<f32, std::num::ParseFloatError> {
    text.trim().parse()
}

pub fn run(args: Args) -> Result<Report> {
    let settings = args.flags.settings()?;
    let probabilities = FeatureMap::evolve(&settings, &args.angles)?;
    let (qubits, reservoir) = (settings.encode.qubits, &settings.reservoir);
    let outcomes: Vec<String> = if reservoir.has_qubits() {
        (0..probabilities.len()).map(|state| format!("{state:0qubits$b}")).collect()
    } else {
        reservoir
            .optics(2 * qubits)
            .patterns(reservoir.photons)
            .iter()
            .map(|modes| format!("{modes:?}"))
            .collect()
    };
    Ok(Report {
        text: outcomes.iter().zip(&probabilities).map(|(outcome, p)| format!("{outcome} {p:.8}\n")).collect(),
        json: json!({ "probabilities": probabilities }),
    })
}
