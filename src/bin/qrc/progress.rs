//! Progress bars on standard error. They show only on a terminal.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use quantum_reservoir::experiment::{Lab, Settings, Stage};
use quantum_reservoir::readout::Accuracy;

use crate::crew::Cores;

pub fn bar(label: &str, total: usize) -> ProgressBar {
    let template = "{prefix:>9} {bar:32} {pos}/{len}, {eta} left  {msg}";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(total as u64)
        .with_style(style)
        .with_prefix(label.to_owned())
        .with_finish(ProgressFinish::AndClear)
}

/// Starts a run and advances it until it reaches `goal`, with a bar for each stage.
pub fn run_until(lab: &mut Lab, settings: &Settings, goal: Stage) -> Result<()> {
    let mut progress = lab.start(settings)?;
    while progress.stage < goal {
        let (stage, bar) = (progress.stage, bar(progress.stage.name(), progress.total));
        while progress.stage == stage {
            bar.set_position(progress.done as u64);
            bar.set_message(lab.history().last().map(describe).unwrap_or_default());
            progress = lab.advance(&Cores)?;
        }
    }
    Ok(())
}

pub fn describe(accuracy: &Accuracy) -> String {
    let held_out = accuracy.test.map(|test| format!(", test {:.2}%", 100.0 * test));
    format!("train {:.2}%{}", 100.0 * accuracy.train, held_out.unwrap_or_default())
}
