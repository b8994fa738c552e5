//! Training runs on one dataset. A run advances in bounded steps, so its driver can report progress,
//! pause by waiting and cancel by stopping. A new run keeps every stage that its settings share.

use serde::Serialize;

use super::features::{Features, Job, Set};
use super::projection::Projection;
use super::ridge_run::RidgeRun;
use super::{Candidate, Estimate, Record, Run, finish};
use crate::base::executor::Executor;
use crate::data::Dataset;
use crate::model::{FeatureMap, Model};
use crate::readout::{Examples, QuantisedRows, ReadoutKind, Score, nothing_trained};
use crate::settings::Settings;
use crate::{Error, Result};

choices! {
    /// The stages of a run, in order.
    #[derive(PartialOrd, Ord)]
    pub enum Stage {
        /// Finding the principal axes, and each row's components.
        Pca = "pca",
        /// Passing each row through the reservoir.
        Features = "features",
        /// Training the readout.
        Training = "training",
        /// Every epoch is trained and scored.
        Done = "done",
    }
}

/// Where a run is.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Progress {
    /// The stage under way.
    pub stage: Stage,
    /// Rows or epochs of this stage.
    pub done: usize,
    /// Rows or epochs in the whole stage.
    pub total: usize,
    /// Roughly the multiply-adds left in the whole run. Time left follows from how fast it falls.
    pub work_left: f64,
}

impl Progress {
    /// `share` is how much of the stage's work is done.
    pub(super) fn new(estimate: &Estimate, stage: Stage, (done, total): (usize, usize), share: f64) -> Self {
        let work = &estimate.work[(stage as usize).min(2)..];
        Self { stage, done, total, work_left: work.iter().sum::<f64>() - work[0] * share }
    }

    /// For a stage whose rows or steps all take the same work.
    pub(super) fn even(estimate: &Estimate, stage: Stage, (done, total): (usize, usize)) -> Self {
        Self::new(estimate, stage, (done, total), done as f64 / total as f64)
    }
}

/// What the latest epoch predicts for each scored sample.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Outcome {
    /// Indices in the dataset.
    pub samples: Vec<usize>,
    /// Their values, or the indices of their classes.
    pub truth: Vec<f32>,
    /// What the model gives for each, in the same form.
    pub predicted: Vec<f32>,
}

/// A dataset, the run under way on it, and the stages that the next run may reuse.
pub struct TrainingSession {
    dataset: Dataset,
    /// The bytes that a run may use.
    memory: u64,
    projection: Option<Projection>,
    features: Option<Features>,
    run: Option<AnyRun>,
    expected: Vec<Settings>,
}

enum AnyRun {
    /// By epochs, on the session's features.
    Descent(Box<Run>),
    /// In closed form, with features that it makes and drops as it goes.
    Ridge(Box<RidgeRun>),
}

impl TrainingSession {
    /// `memory` is the bytes that a run may use, the dataset included.
    pub fn new(dataset: Dataset, memory: u64) -> Self {
        Self { dataset, memory, projection: None, features: None, run: None, expected: Vec::new() }
    }

    /// The data that every run uses.
    pub fn dataset(&self) -> &Dataset {
        &self.dataset
    }

    /// The bytes that a run may use.
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// For data with no test set of its own: tests on the share that `seed` picks or, with `None`, trains on
    /// every sample. A change ends the run under way.
    pub fn hold_out(&mut self, seed: Option<u32>) {
        let Some((share, _)) = self.dataset.held_out().filter(|&(_, present)| present != seed) else {
            return;
        };
        match seed {
            Some(seed) => self.dataset.hold_out(share, seed),
            None => self.dataset.put_back(),
        }
        (self.projection, self.features, self.run) = (None, None, None);
    }

    /// Whether the test samples are those that the seed of these settings picks, or came with the data.
    pub(crate) fn is_split_for(&self, settings: &Settings) -> bool {
        self.dataset.held_out().is_none_or(|(_, seed)| seed == Some(settings.sample.seed))
    }

    /// The size and the cost of a run. Refuses settings that do not suit the data.
    pub fn estimate(&self, settings: &Settings) -> Result<Estimate> {
        Estimate::new(&self.dataset, settings, self.memory)
    }

    /// The estimate, or the reason why the run would be refused.
    pub fn admit(&self, settings: &Settings) -> Result<Estimate> {
        let estimate = self.estimate(settings)?;
        Error::check_memory(estimate.bytes as u64, self.memory, "use fewer samples or qubits")?;
        Ok(estimate)
    }

    /// Names the runs to come. Those that differ only in their periods then share one evolution,
    /// as far as memory allows.
    pub fn expect(&mut self, runs: Vec<Settings>) {
        self.expected = runs;
    }

    /// Begins a run. A refusal leaves the previous run as it was.
    pub fn start(&mut self, settings: &Settings) -> Result<Progress> {
        let run = match settings.readout.readout {
            ReadoutKind::Ridge => AnyRun::Ridge(RidgeRun::new(settings, self.admit(settings)?).into()),
            _ => AnyRun::Descent(self.new_run(settings)?.into()),
        };
        self.features.take_if(|features| match &run {
            AnyRun::Descent(run) => {
                features.set_for(settings).is_none() || features.kept != run.estimate.kept_count()
            }
            AnyRun::Ridge(_) => true,
        });
        if self.projection.as_ref().is_none_or(|projection| projection.key != settings.projection_key()) {
            self.projection = Some(Projection::new(&self.dataset, settings)?);
        }
        self.run = Some(run);
        self.open_features()?;
        self.progress()
    }

    /// Does one bounded step: a few thousand rows of PCA, a few jobs of features, up to an epoch, or a decomposition.
    pub fn advance(&mut self, executor: &dyn Executor) -> Result<Progress> {
        let stage = self.progress()?.stage;
        let Self { dataset, projection: Some(projection), features, run: Some(run), .. } = self else {
            return Err(not_started());
        };
        match (stage, features, run) {
            (Stage::Training, _, AnyRun::Ridge(run)) => run.advance(executor, (dataset, projection))?,
            (Stage::Features | Stage::Training, Some(features), AnyRun::Descent(run)) => {
                match features.rows((dataset, projection), &run.settings) {
                    Some(rows) => {
                        run.advance(
                            executor,
                            &Examples { features: &rows, targets: &projection.split.targets },
                        )?;
                        features.prepare_for(run.training.upcoming());
                    }
                    None => features.advance(executor, (dataset, projection)),
                }
            }
            (Stage::Pca, ..) => {
                projection.advance(executor, dataset)?;
                self.open_features()?;
            }
            _ => {}
        }
        self.progress()
    }

    /// Runs from start to end.
    pub fn train(&mut self, executor: &dyn Executor, settings: &Settings) -> Result<Model> {
        self.start(settings)?;
        while self.advance(executor)?.stage != Stage::Done {}
        self.model()
    }

    /// Where the run is. Refuses if none has been started.
    pub fn progress(&self) -> Result<Progress> {
        let (Some(projection), Some(run)) = (&self.projection, &self.run) else { return Err(not_started()) };
        let (projected, total) = projection.progress();
        Ok(match (run, self.features.as_ref().map(Features::progress)) {
            (AnyRun::Ridge(run), _) if projected < total => {
                Progress::even(&run.estimate, Stage::Pca, (projected, total))
            }
            (AnyRun::Ridge(run), _) => run.progress(),
            (AnyRun::Descent(run), None) => Progress::even(&run.estimate, Stage::Pca, (projected, total)),
            (AnyRun::Descent(run), Some((done, total))) if done < total => {
                Progress::even(&run.estimate, Stage::Features, (done, total))
            }
            (AnyRun::Descent(run), Some(_)) => run.progress(),
        })
    }

    /// Whether the run waits for features. That is so in their stage, and in training whenever rows that are not
    /// kept come up. [`Self::advance`] makes them, unless they are lent to other workers.
    pub fn has_jobs(&self) -> bool {
        self.features.as_ref().is_some_and(Features::has_jobs)
    }

    /// One of those jobs for another worker, or `None` when all are done or out.
    pub fn lend(&mut self) -> Option<Job> {
        self.features.as_mut()?.lend((&self.dataset, self.projection.as_ref()?))
    }

    /// The place for the features of a lent job, to be filled at once.
    pub fn slot(&mut self, piece: usize) -> Option<&mut QuantisedRows> {
        self.features.as_mut()?.slot(piece)
    }

    /// The scores after each epoch so far.
    pub fn history(&self) -> &[Score] {
        match &self.run {
            Some(AnyRun::Descent(run)) => run.training.history(),
            Some(AnyRun::Ridge(run)) => run.history(),
            None => &[],
        }
    }

    /// The settings of the run. Once a ridge readout has been solved, they hold what it chose.
    pub fn settings(&self) -> Option<&Settings> {
        self.run.as_ref().map(|run| match run {
            AnyRun::Descent(run) => &run.settings,
            AnyRun::Ridge(run) => run.chosen(),
        })
    }

    /// What a ridge readout has tried, in order.
    pub fn candidates(&self) -> &[Candidate] {
        if let Some(AnyRun::Ridge(run)) = &self.run { run.candidates() } else { &[] }
    }

    /// `None` until an epoch has been scored.
    pub fn outcome(&self) -> Option<Outcome> {
        let split = &self.projection.as_ref()?.split;
        let predicted = match self.run.as_ref()? {
            AnyRun::Descent(run) => run.training.latest()?.1,
            AnyRun::Ridge(run) => run.predictions()?,
        };
        let scored = split.train_count..split.members.len();
        Some(Outcome {
            samples: split.members[scored.clone()].to_vec(),
            truth: split.targets[scored.clone()].to_vec(),
            predicted: predicted[scored].to_vec(),
        })
    }

    /// The model after the latest epoch.
    pub fn model(&self) -> Result<Model> {
        let source = (&self.dataset, self.projection.as_ref().ok_or_else(nothing_trained)?);
        match (&self.run, &self.features) {
            (Some(AnyRun::Descent(run)), Some(features)) => {
                finish::model(&run.settings, run.training.trained()?, source, &features.encoder)
            }
            (Some(AnyRun::Ridge(run)), _) => run.model(source),
            _ => Err(nothing_trained()),
        }
    }

    /// The run's record, once it has finished or diverged.
    pub fn record(&self) -> Option<Record> {
        match self.run.as_ref()? {
            AnyRun::Descent(run) => run.record(),
            AnyRun::Ridge(run) => run.record(&self.projection.as_ref()?.split),
        }
    }

    pub(crate) fn new_run(&self, settings: &Settings) -> Result<Run> {
        Ok(Run::new(settings, self.admit(settings)?, self.dataset.classes().len()))
    }

    /// Whether the features of a run with these settings are all in memory.
    pub(crate) fn keeps_features_for(&self, settings: &Settings) -> bool {
        self.kept_rows(settings).is_some()
    }

    /// Advances a run besides the session's own, if its features are all in memory.
    pub(crate) fn advance_other(&self, run: &mut Run, executor: &dyn Executor) -> Result<()> {
        let (rows, targets) = self.kept_rows(&run.settings).ok_or_else(not_started)?;
        run.advance(executor, &Examples { features: &rows, targets })
    }

    fn kept_rows(&self, settings: &Settings) -> Option<(Set<'_>, &[f32])> {
        let projection =
            self.projection.as_ref().filter(|_| settings.readout.readout != ReadoutKind::Ridge)?;
        let targets = &projection.split.targets;
        let features = self.features.as_ref().filter(|features| features.kept == targets.len())?;
        Some((features.rows((&self.dataset, projection), settings)?, targets))
    }

    /// The run's own periods with as many of the expected ones as fit, rising.
    fn stops(&self, run: &Run) -> Vec<usize> {
        let room = run.estimate.spare_sets(self.memory);
        let key = FeatureMap::evolution_key(&run.settings);
        let mut stops = vec![run.settings.reservoir.periods];
        for expected in self.expected.iter().filter(|expected| FeatureMap::evolution_key(expected) == key) {
            if stops.len() <= room && !stops.contains(&expected.reservoir.periods) {
                stops.push(expected.reservoir.periods);
            }
        }
        stops.sort_unstable();
        stops
    }

    /// Sets up the features stage as soon as PCA is over.
    fn open_features(&mut self) -> Result<()> {
        let (Some(projection), Some(AnyRun::Descent(run))) = (&self.projection, &self.run) else {
            return Ok(());
        };
        if self.features.is_none() {
            let source = (&self.dataset, projection);
            self.features = Features::new(source, &run.settings, self.stops(run), run.estimate.kept_count())?;
        }
        self.features.iter_mut().for_each(|features| features.prepare_for(run.training.upcoming()));
        Ok(())
    }
}

fn not_started() -> Error {
    Error::Settings("no run has been started".into())
}
