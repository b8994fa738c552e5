use std::path::PathBuf;

use anyhow::{Context, Result};
use quantum_reservoir::data::Dataset;
use quantum_reservoir::data::strokes::{PEN, Stroke, rasterise};
use quantum_reservoir::experiment::Model;
use quantum_reservoir::readout::best;
use serde_json::json;

use crate::files;
use crate::report::Report;

/// Classify drawings.
#[derive(clap::Args)]
pub struct Args {
    /// A model saved by `qrc train` or by the page.
    #[arg(long, value_name = "FILE")]
    model: PathBuf,
    /// Stroke JSON.
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,
}

#[derive(serde::Deserialize)]
struct Drawing {
    strokes: Vec<Stroke>,
}

pub fn run(args: Args) -> Result<Report> {
    let model = Model::from_bytes(&files::read(&args.model)?)?;
    let mut samples = Vec::new();
    for path in &args.inputs {
        for drawing in serde_json::from_slice::<Vec<Drawing>>(&files::read(path)?)? {
            samples.extend(Dataset::grey_levels(
                &rasterise(&drawing.strokes, PEN).context("a drawing is empty")?,
            ));
        }
    }
    let labels: Vec<_> = model.scores(&samples, 0)?.chunks(model.info().classes.len()).map(best).collect();
    Ok(Report { text: format!("{labels:?}"), json: json!({ "labels": labels }) })
}
