use anyhow::{Result, ensure};
use quantum_reservoir::data::import::Class;
use quantum_reservoir::settings::Settings;
use serde_json::json;

use super::{DataArgs, describe};
use crate::report::Report;

/// Show how data files are understood, without training.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    data: DataArgs,
    /// Picks the test samples if there is no test data
    #[arg(long, value_name = "VALUE")]
    seed: Option<String>,
}

pub fn run(args: Args) -> Result<Report> {
    ensure!(!args.data.data.is_empty(), "give the files to look at with --data");
    args.seed.map(|seed| Settings::field("seed")?.check(&seed.into())).transpose()?;
    let (preview, dataset) = args.data.import(&args.data.options(args.data.seed.0))?;
    let class = |class: &Class| {
        format!(
            "  {}: {} to train, {} to test",
            class.name.escape_debug(),
            class.train_count,
            class.test_count
        )
    };
    let lines = [describe(&dataset, false)]
        .into_iter()
        .chain(preview.classes.iter().map(class))
        .chain(preview.notes.clone());
    Ok(Report {
        text: lines.collect::<Vec<_>>().join("\n"),
        json: json!({
            "shape": dataset.shape(),
            "label": dataset.target_name(),
        "task": preview.task,
        "unlabelled": preview.unlabelled,
            "train_count": dataset.train_count(),
            "test_count": dataset.test_count(),
            "classes": preview.classes,
            "columns": preview.columns,
            "notes": preview.notes,
        }),
    })
}
