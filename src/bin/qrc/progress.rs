//! Progress bars on standard error. They show only on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar that clears itself when dropped.
pub fn bar(label: &str, total: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix:>9} {bar:32} {pos}/{len}, {eta} left  {msg}");
    ProgressBar::new(total as u64)
        .with_style(style.expect("the template is valid"))
        .with_prefix(label.to_owned())
        .with_finish(ProgressFinish::AndClear)
}
