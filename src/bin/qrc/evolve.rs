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
    let qubits = settings.encode.qubits;
    let line = |(state, p): (usize, &f32)| format!("{state:0qubits$b} {p:.8}\n");
    Ok(Report {
        text: probabilities.iter().enumerate().map(line).collect(),
        json: json!({ "probabilities": probabilities }),
    })
}
