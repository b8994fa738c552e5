//! Progress bars on standard error. They show only on a terminal.

use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use quantum_reservoir::experiment::{Lab, Settings, Stage};
use quantum_reservoir::readout::Accuracy;

use crate::crew::Cores;

pub fn bar(label: &str, total: usize) -> ProgressBar {
    styled(ProgressBar::new(total as u64), label, "{prefix:>9} {bar:32} {pos}/{len}, {eta} left  {msg}")
}

/// Shows the time that `work` has taken, for work that does not report its steps.
pub fn during<T>(label: &str, work: impl FnOnce() -> T) -> T {
    let spinner = styled(ProgressBar::new_spinner(), label, "{prefix:>9} {spinner} {elapsed}");
    spinner.enable_steady_tick(Duration::from_millis(100));
    work()
}

fn styled(bar: ProgressBar, label: &str, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    bar.with_style(style).with_prefix(label.to_owned()).with_finish(ProgressFinish::AndClear)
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
