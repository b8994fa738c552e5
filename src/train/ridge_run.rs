//! A run with a ridge readout. Its features are made in batches and dropped, so it keeps none.
//!
//! It tries its candidates on the first rows, sums over the rest for the winner, and then predicts every row.

use rand::seq::SliceRandom;

use super::features::Source;
use super::split::Split;
use super::{Candidate, Estimate, Progress, Record, Stage, finish, search};
use crate::base::executor::{Executor, Serial};
use crate::base::random;
use crate::encode::InputEncoder;
use crate::model::{Calibration, FeatureMap, Model};
use crate::readout::ridge::{LEFT_OUT, Linear, Ridge, RidgeRows};
use crate::readout::{Layer, Onn, Readout, Score, logits_from_outputs, nothing_trained};
use crate::settings::Settings;
use crate::{Error, Result};

/// Rows whose features one task makes.
const TASK: usize = 256;

/// Rows in one step.
const STEP: usize = 2048;

/// The same rows choose the settings and calibrate the scores. On random labels that alone can gain this much
/// log-likelihood, and about one more for each class.
const LUCK: f32 = 4.0;

/// A multiply-add in f64 takes about as long as this many in f32, in which work is measured.
const SLOWNESS: f64 = 4.0;

pub struct RidgeRun {
    pub estimate: Estimate,
    asked: Settings,
    /// The split's rows: those for training shuffled, as files are often sorted, and then the rest.
    order: Vec<usize>,
    candidates: Vec<Candidate>,
    /// The best candidate so far.
    features: Option<RowFeatures>,
    state: State,
    /// For each row of the split, as far as the readout has come.
    predictions: Vec<f32>,
    score: Option<Score>,
}

enum State {
    /// With the best candidate's rank and decomposition.
    Searching(Option<(f64, Ridge)>),
    /// With the place in the order that is next.
    Summing(RidgeRows, usize),
    Predicting(Solved, usize),
}

struct Solved {
    readout: Readout,
    calibration: Calibration,
}

/// What the readout sees of each row, with one choice of settings.
struct RowFeatures {
    settings: Settings,
    encoder: InputEncoder,
    map: FeatureMap,
}

impl RowFeatures {
    fn new((dataset, projection): Source, settings: Settings) -> Result<Self> {
        let encoder = projection.encoder(&settings).ok_or_else(nothing_trained)?;
        let map = FeatureMap::new(&settings, settings.input_width(dataset.shape()))?;
        Ok(Self { settings, encoder, map })
    }

    /// `rows` begin at the place `first` in the run's order, which fixes their noise.
    fn of(
        &self,
        executor: &dyn Executor,
        (dataset, projection): Source,
        rows: &[usize],
        first: usize,
    ) -> Vec<f32> {
        let parts = executor.map((first..).step_by(TASK).zip(rows.chunks(TASK)), |(first, rows)| {
            let each = || rows.iter().map(|&row| row..row + 1);
            let inputs: Vec<_> =
                each().flat_map(|row| projection.inputs(dataset, &self.encoder, row)).collect();
            let keys: Vec<_> = (first as u64..).take(rows.len()).collect();
            let features = self.map.features(self.map.respond_by_key(&inputs, &keys, &self.settings.measure));
            let prepared = || each().flat_map(|row| projection.split.read(dataset, row)).collect();
            self.map.followed_by(features, &self.encoder.direct(&self.settings, dataset.shape(), prepared))
        });
        parts.concat()
    }

    fn no_rows(&self, (dataset, _): Source) -> RidgeRows {
        RidgeRows::new(self.settings.readout_width(dataset.shape()), dataset.classes().len().max(1))
    }

    fn penalty(&self, ridge: &Ridge) -> f64 {
        if self.settings.readout.penalty > 0.0 { self.settings.readout.penalty } else { ridge.best_penalty() }
    }
}

impl RidgeRun {
    pub fn new(settings: &Settings, estimate: Estimate) -> Self {
        let mut order: Vec<_> = (0..estimate.train_count + estimate.test_count).collect();
        order[..estimate.train_count].shuffle(&mut random::stream(0, "ridge", 0));
        Self {
            estimate,
            asked: settings.clone(),
            predictions: vec![0.0; order.len()],
            order,
            candidates: Vec::new(),
            features: None,
            state: State::Searching(None),
            score: None,
        }
    }

    /// Its bytes and its multiply-adds, all of which count as training. A row takes the reservoir `row_cost`.
    pub fn cost(split: &Split, features: usize, row_cost: f64) -> (f64, f64) {
        let tried = split.train_count.min(LEFT_OUT);
        let summed = if split.train_count > tried { split.train_count } else { 0 };
        let bytes = RidgeRows::memory(split.train_count, features)
            + 16.0 * (split.members.len().min(STEP) * features) as f64;
        let solving = SLOWNESS * (RidgeRows::work(tried, features) + RidgeRows::work(summed, features));
        (bytes, solving + (tried + summed + split.members.len()) as f64 * row_cost)
    }

    /// In rows of the order, of which a row that is summed counts for most.
    pub fn progress(&self) -> Progress {
        const SUMMED: usize = 4;
        let Estimate { train_count, .. } = self.estimate;
        let tried = train_count.min(LEFT_OUT);
        let total = SUMMED * (tried + train_count) + self.order.len();
        let done = match self.state {
            State::Searching(_) => self.candidates.len().min(1) * tried,
            State::Summing(_, next) => SUMMED * (tried + next),
            State::Predicting(_, next) => SUMMED * (tried + train_count) + next,
        };
        let stage = if self.score.is_some() { Stage::Done } else { Stage::Training };
        Progress::even(&self.estimate, stage, (done, total))
    }

    pub fn advance(&mut self, executor: &dyn Executor, source: Source) -> Result<()> {
        let (dataset, projection) = source;
        let train_count = self.estimate.train_count;
        match (&mut self.state, &self.features) {
            (State::Summing(sums, next), Some(features)) if *next < train_count => {
                let rows = &self.order[*next..train_count.min(*next + STEP)];
                sums.add(executor, &features.of(executor, source, rows, *next), &targets(source, rows));
                *next += rows.len();
            }
            (State::Summing(sums, _), Some(features)) => {
                let ridge = std::mem::replace(sums, features.no_rows(source)).decompose(executor)?;
                self.solve(&ridge, source)?;
            }
            (State::Predicting(Solved { readout, .. }, next), Some(features)) => {
                let rows = &self.order[*next..self.order.len().min(*next + STEP)];
                let parts = executor.map((*next..).step_by(TASK).zip(rows.chunks(TASK)), |(first, rows)| {
                    readout.predict_of(&features.of(&Serial, source, rows, first))
                });
                rows.iter().zip(parts.concat()).for_each(|(&row, given)| self.predictions[row] = given);
                *next += rows.len();
                if *next == self.order.len() {
                    self.score = Some(score(readout, &self.predictions, &projection.split)?);
                }
            }
            _ => match search::next(&self.asked, dataset.shape(), &self.candidates)? {
                next if next.is_empty() => self.end_search(source)?,
                next => self.try_out(executor, source, next)?,
            },
        }
        Ok(())
    }

    fn try_out(&mut self, executor: &dyn Executor, source: Source, candidates: Vec<Settings>) -> Result<()> {
        let rows = &self.order[..self.estimate.train_count.min(LEFT_OUT)];
        let targets = targets(source, rows);
        let help = if candidates.len() < executor.size() { executor } else { &Serial };
        let tried = executor.map(candidates, |settings| -> Result<_> {
            let features = RowFeatures::new(source, settings)?;
            let mut sums = features.no_rows(source);
            sums.add(help, &features.of(help, source, rows, 0), &targets);
            let ridge = sums.decompose(help)?;
            let penalty = features.penalty(&ridge);
            let encode = &features.settings.encode;
            let candidate = Candidate {
                qubits: encode.qubits,
                spread: encode.spread,
                penalty,
                error: ridge.error(penalty),
            };
            Ok((candidate, features, ridge))
        });
        for trial in tried {
            let (candidate, features, ridge) = trial?;
            self.candidates.push(candidate);
            if let Some(rank) = search::rank(&self.asked, &candidate)
                && !matches!(self.state, State::Searching(Some((best, _))) if best <= rank)
            {
                self.state = State::Searching(Some((rank, ridge)));
                self.features = Some(features);
            }
        }
        Ok(())
    }

    /// If the winner was tried on every row, it is solved as it is.
    fn end_search(&mut self, source: Source) -> Result<()> {
        let no_rows = self.features.as_ref().ok_or_else(nothing_trained)?.no_rows(source);
        match std::mem::replace(&mut self.state, State::Summing(no_rows, 0)) {
            State::Searching(Some((_, ridge))) if self.estimate.train_count <= LEFT_OUT => {
                self.solve(&ridge, source)
            }
            _ => Ok(()),
        }
    }

    fn solve(&mut self, ridge: &Ridge, source: Source) -> Result<()> {
        let features = self.features.as_mut().ok_or_else(nothing_trained)?;
        let penalty = features.penalty(ridge);
        features.settings = features.settings.to_builder().penalty(penalty).check()?;
        let mut linear = ridge.solve(penalty);
        let mut calibration = Calibration::NONE;
        let classes = source.0.classes().len();
        if let Some(width) = linear.weights.len().checked_div(classes) {
            let rows = &self.order[..self.estimate.train_count.min(LEFT_OUT)];
            let logits;
            (logits, calibration) = calibrate(source, rows, &ridge.leave_one_out(penalty), width);
            linear = linear.then(&logits);
        }
        let [weights, biases] = [linear.weights, linear.biases].map(|values| narrow(&values));
        let layer = Layer::new(weights.len() / biases.len(), &weights, biases);
        let readout = Readout::new(&features.settings.readout, vec![layer], classes);
        self.state = State::Predicting(Solved { readout, calibration }, 0);
        Ok(())
    }

    /// The settings with what has been chosen so far.
    pub fn chosen(&self) -> &Settings {
        self.features.as_ref().map_or(&self.asked, |features| &features.settings)
    }

    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    pub fn history(&self) -> &[Score] {
        self.score.as_slice()
    }

    pub fn predictions(&self) -> Option<&[f32]> {
        self.score.map(|_| &self.predictions[..])
    }

    pub fn record(&self, split: &Split) -> Option<Record> {
        let State::Predicting(Solved { readout, .. }, _) = &self.state else { return None };
        let scored = self.predictions()?.iter().zip(&split.targets).skip(split.train_count);
        let misses: Vec<_> = scored.map(|(given, truth)| usize::from(given != truth)).collect();
        Some(Record::new(&self.asked, &self.estimate, (readout.metric(), self.history()), &misses))
    }

    pub fn model(&self, source: Source) -> Result<Model> {
        let (State::Predicting(solved, _), Some(features), Some(_)) =
            (&self.state, &self.features, self.score)
        else {
            return Err(nothing_trained());
        };
        let mut model =
            finish::model(&features.settings, (&solved.readout, self.history()), source, &features.encoder)?;
        let Calibration { temperature, held_out, .. } = solved.calibration;
        model.calibration = Calibration { temperature, held_out, ..model.calibration };
        Ok(model)
    }
}

/// Each row's value, or 1 for its class and 0 for the others.
fn targets((dataset, projection): Source, rows: &[usize]) -> Vec<f64> {
    let numbers = rows.iter().map(|&row| projection.split.targets[row]);
    match dataset.classes().len() {
        0 => numbers.map(f64::from).collect(),
        classes => numbers
            .flat_map(|label| (0..classes).map(move |class| f64::from(class == label as usize)))
            .collect(),
    }
}

/// The map from ridge's outputs to logits, and their temperature, from the leave-one-out `errors` of `rows`.
fn calibrate(source: Source, rows: &[usize], errors: &[f64], features: usize) -> (Linear, Calibration) {
    let (dataset, projection) = source;
    let Split { targets: labels, train_count, .. } = &projection.split;
    let mut priors = vec![0.0; dataset.classes().len()];
    labels[..*train_count].iter().for_each(|&label| priors[label as usize] += 1.0 / *train_count as f64);
    // Leaving a row out lowers the mean of its own class, which would give the class away.
    let output = |((target, error), prior): ((f64, &f64), &f64)| {
        target - error + (target - prior) / (train_count - 1) as f64
    };
    let outputs: Vec<_> =
        targets(source, rows).into_iter().zip(errors).zip(priors.iter().cycle()).map(output).collect();
    let labels: Vec<_> = rows.iter().map(|&row| labels[row] as u8).collect();
    let logits = logits_from_outputs(&outputs, &labels, &priors, features);
    let mut scores = narrow(&logits.predict(&outputs));
    scores.chunks_exact_mut(priors.len()).for_each(Onn::softmax);
    let calibration = Calibration::NONE.with_temperature(&scores, &labels);
    (logits, calibration.less_luck(&scores, &labels, &priors, LUCK + priors.len() as f32))
}

fn score(readout: &Readout, predictions: &[f32], split: &Split) -> Result<Score> {
    let (trained, tested) = predictions.split_at(split.train_count);
    let (train_targets, test_targets) = split.targets.split_at(split.train_count);
    if !predictions.iter().all(|value| value.is_finite()) {
        return Err(Error::Data("a value is too large for the model: rescale the data".into()));
    }
    let train = readout.metric().of(trained, train_targets).unwrap_or(0.0);
    Ok(Score { train, test: readout.metric().of(tested, test_targets) })
}

fn narrow(values: &[f64]) -> Vec<f32> {
    values.iter().map(|&value| value as f32).collect()
}
