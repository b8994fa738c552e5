//! From a dataset to a model, in bounded steps.

mod assessment;
mod encoding;
mod estimate;
mod features;
mod finish;
mod inputs;
mod projection;
mod record;
mod report;
mod ridge_run;
mod run;
mod search;
mod session;
mod split;
pub mod teach;

pub use assessment::Assessment;
pub use encoding::Encoding;
pub use estimate::Estimate;
pub use features::Job;
pub use inputs::Inputs;
pub use record::Record;
pub use report::{Control, ControlScore, Report};
pub(crate) use run::Run;
pub use search::Candidate;
pub use session::{Outcome, Progress, Stage, TrainingSession};

use crate::Result;
use crate::base::executor::Serial;
use crate::data::{Dataset, Shape, Targets, Values, unnamed};
use crate::model::Model;
use crate::settings::Settings;

impl Model {
    /// Trains on the rows of a table, which lie one after another in `samples`, one for each target.
    /// For images, a test set, progress or several threads, use a [`TrainingSession`].
    ///
    /// Refuses what [`Dataset::new`] refuses, and stops if training diverges.
    pub fn fit(settings: &Settings, samples: &[f32], targets: &Targets) -> Result<Self> {
        let width = samples.len().checked_div(targets.count()).unwrap_or(0);
        let shape = Shape::Table { columns: (0..width).map(unnamed).collect() };
        let dataset = Dataset::new(shape, Values::Floats(samples.into()), targets.clone(), targets.count())?;
        TrainingSession::new(dataset, u64::MAX).train(&Serial, settings)
    }
}
