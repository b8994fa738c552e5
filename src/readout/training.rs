//! Mini-batch training in passes over the rows, with both scores after each epoch.

use std::ops::Range;

use rand::seq::SliceRandom;

use super::dropout::Dropout;
use super::metric::mean_and_variance;
use super::{Examples, Layer, Metric, Optimiser, QuantisedRows, Readout, ReadoutSettings, Row, Score};
use crate::base::executor::{Executor, Task};
use crate::base::random;
use crate::{Error, Result};

/// Rows scored by one task.
const SCORING_TASK: usize = 2048;

/// Bytes of rows that are scored and learnt from at the same time. The core that scores is the faster, and
/// so fetches them from memory for both.
const TOGETHER: usize = 8 << 20;

/// In smaller batches, finding how far the weights have drifted costs more than it saves.
const LEAST_BATCH_FOR_DRIFT: usize = 16;

/// Test rows of the last pass in one task, and in one step. They may have to pass through the reservoir again.
const EXACT_TASK: usize = 128;
const EXACT_STEP: usize = 512;

/// The first rows of a run, whose lengths stand for those of all.
const TYPICAL_ROWS: usize = 1024;

/// How large a training problem is. Rows are numbered through the training samples, then the test samples.
#[derive(Clone, Copy)]
pub struct Sizes {
    /// Features in a row.
    pub features: usize,
    /// With none, the readout learns values.
    pub classes: usize,
    /// Rows to learn from.
    pub train_count: usize,
    /// Rows that are only scored.
    pub test_count: usize,
}

/// A pass reads each row once. It trains one epoch and scores the one before it, so a run takes one pass
/// more than its epochs.
pub struct Training {
    settings: ReadoutSettings,
    sizes: Sizes,
    seed: u32,
    learner: Readout,
    pass: Pass,
    /// The weights after the last scored epoch, and their prediction for each example.
    scored: Option<(Readout, Vec<f32>)>,
    history: Vec<Score>,
}

#[derive(Default)]
struct Pass {
    /// How many epochs were trained before it.
    epoch: usize,
    /// The training rows, shuffled, and then the test rows.
    order: Vec<usize>,
    /// Rows of `order` that have been read.
    done: usize,
    /// The weights after the epoch before.
    earlier: Option<Readout>,
    /// Their prediction for each row of `order`.
    given: Vec<f32>,
    dropout: Option<Dropout>,
}

impl Training {
    /// Starts from an untrained readout.
    pub fn new(settings: &ReadoutSettings, sizes: Sizes, seed: u32) -> Self {
        let settings = ReadoutSettings { batch: settings.batch.min(sizes.train_count), ..settings.clone() };
        let learner = Readout::untrained(&settings, sizes.features, sizes.classes, seed);
        let mut training =
            Self { settings, sizes, seed, learner, pass: Pass::default(), scored: None, history: Vec::new() };
        training.begin_pass(0);
        training
    }

    /// The scores after each epoch so far.
    pub fn history(&self) -> &[Score] {
        &self.history
    }

    /// What those scores measure.
    pub fn metric(&self) -> Metric {
        self.learner.metric()
    }

    /// Whether every epoch has been trained and scored.
    pub fn is_done(&self) -> bool {
        self.history.len() == self.settings.epochs
    }

    /// The share of all passes that is done.
    pub fn share_done(&self) -> f64 {
        let Pass { epoch, done, order, .. } = &self.pass;
        (*epoch as f64 + *done as f64 / order.len().max(1) as f64) / (self.settings.epochs + 1) as f64
    }

    /// The readout after the last epoch in the history, and its prediction for each example.
    pub fn latest(&self) -> Option<(&Readout, &[f32])> {
        self.scored.as_ref().map(|(readout, given)| (readout, given.as_slice()))
    }

    /// That readout with the history. Refuses until an epoch has been scored.
    pub fn trained(&self) -> Result<(&Readout, &[Score])> {
        let (readout, _) = self.latest().ok_or_else(nothing_trained)?;
        Ok((readout, &self.history))
    }

    /// The rows that come next in this pass, in batches. A step takes as many as are at hand. The first must
    /// find at least a thousand rows, if there are so many.
    pub fn upcoming(&self) -> impl Iterator<Item = &[usize]> {
        let rows = self.next_rows();
        let (train, test) = rows.split_at(self.training_rows_left().min(rows.len()));
        train.chunks(self.settings.batch).chain(test.chunks(1))
    }

    /// Trains to the end, and gives the readout. Every row must be at hand.
    pub fn finish(&mut self, executor: &dyn Executor, examples: &Examples) -> Result<&Readout> {
        while !self.is_done() {
            self.advance(executor, examples)?;
        }
        Ok(&self.learner)
    }

    /// Reads the [upcoming](Self::upcoming) rows, as far as they are at hand.
    pub fn advance(&mut self, executor: &dyn Executor, examples: &Examples) -> Result<()> {
        if self.pass.done == 0 && !self.learner.layers().iter().all(Layer::is_finite) {
            return Err(Error::Diverged { epoch: self.pass.epoch });
        }
        let mut rows = examples.features.at_hand(self.next_rows());
        if rows.len() < self.training_rows_left() {
            rows.truncate(rows.len() - rows.len() % self.settings.batch);
        }
        if self.pass.epoch < 2 && !rows.iter().all(|row| row.scale.length.is_finite()) {
            return Err(Error::Data("the values are too large to learn from directly: rescale them".into()));
        }
        if self.pass.epoch == 0 && self.pass.done == 0 {
            if self.sizes.classes == 0 {
                self.suit_values(examples, &rows);
            }
            self.learner.centre_on(examples.features.centre());
        }
        if self.is_last_pass() {
            self.score(executor, &rows, examples);
        } else {
            let together = 1 + TOGETHER / QuantisedRows::size(1, self.sizes.features) as usize;
            let mut pass = std::mem::take(&mut self.pass);
            for rows in rows.chunks(together.next_multiple_of(self.settings.batch)) {
                self.learn_and_score(executor, &mut pass, rows, examples.targets);
            }
            self.pass = pass;
        }
        if self.pass.done == self.pass.order.len() && !self.is_done() {
            self.end_pass(examples.targets);
        }
        Ok(())
    }

    fn is_last_pass(&self) -> bool {
        self.pass.epoch == self.settings.epochs
    }

    /// The most that one step reads.
    fn next_rows(&self) -> &[usize] {
        let left = &self.pass.order[self.pass.done..];
        if self.is_last_pass() {
            &left[..left.len().min(self.training_rows_left() + EXACT_STEP)]
        } else {
            left
        }
    }

    fn training_rows_left(&self) -> usize {
        self.sizes.train_count.saturating_sub(self.pass.done)
    }

    fn begin_pass(&mut self, epoch: usize) {
        let Sizes { features, train_count, test_count, .. } = self.sizes;
        let ReadoutSettings { batch, dropout, epochs, .. } = self.settings;
        let earlier = (epoch > 0).then(|| self.learner.clone());
        let mut order: Vec<usize> = (0..train_count + if epoch > 0 { test_count } else { 0 }).collect();
        if epoch < epochs {
            order[..train_count].shuffle(&mut random::stream(self.seed, "order", epoch as u64));
        }
        let random = random::stream(self.seed, "dropout", epoch as u64);
        let dropout = (dropout > 0.0).then(|| Dropout::new(dropout, features, batch, random));
        self.pass = Pass { epoch, given: vec![0.0; order.len()], order, done: 0, earlier, dropout };
    }

    fn end_pass(&mut self, targets: &[f32]) {
        if let Some(readout) = self.pass.earlier.take() {
            let mut given = vec![0.0; self.pass.order.len()];
            self.pass.order.iter().zip(&self.pass.given).for_each(|(&row, &value)| given[row] = value);
            let score = |span: Range<usize>| readout.metric().of(&given[span.clone()], &targets[span]);
            let train = score(0..self.sizes.train_count).unwrap_or(0.0);
            self.history.push(Score { train, test: score(self.sizes.train_count..given.len()) });
            self.scored = Some((readout, given));
        }
        if !self.is_done() {
            self.begin_pass(self.pass.epoch + 1);
        }
    }

    /// Makes training the same in any unit of the values. It starts from their mean, and Adam's steps, which
    /// do not grow with the gradient, are measured in their standard deviation. Plain descent's are divided by
    /// the rows' squared length, as a squared error is not bounded and would diverge.
    fn suit_values(&mut self, examples: &Examples, rows: &[Row]) {
        let (mean, variance) = mean_and_variance(&examples.targets[..self.sizes.train_count]);
        let layer = Layer::new(self.sizes.features, &vec![0.0; self.sizes.features], vec![mean as f32]);
        self.learner = Readout::new(&self.settings, vec![layer], 0);
        let square = |row: &Row| row.values(examples.features.centre()).map(|x| x * x).sum::<f32>();
        let squares: Vec<_> = rows.iter().take(TYPICAL_ROWS).map(square).collect();
        self.settings.rate *= match self.settings.optimiser {
            Optimiser::Adam => variance.sqrt(),
            Optimiser::Descent => (1.0 + mean_and_variance(&squares).0).recip(),
        };
    }

    /// Learns from the next `rows` of the pass, and scores them by the earlier weights.
    fn learn_and_score(&mut self, executor: &dyn Executor, pass: &mut Pass, rows: &[Row], targets: &[f32]) {
        let Pass { epoch, done, .. } = *pass;
        let train_count = self.sizes.train_count.saturating_sub(done).min(rows.len());
        let targets: Vec<_> = pass.order[done..][..train_count].iter().map(|&row| targets[row]).collect();
        // A lone core scores the training rows as it learns from them, so that it reads them once.
        let while_learning = executor.size() == 1 && self.settings.batch >= LEAST_BATCH_FOR_DRIFT;
        let (by_drift, apart) =
            pass.given[done..][..rows.len()].split_at_mut(if while_learning { train_count } else { 0 });
        let scored_apart = rows[by_drift.len()..].chunks(SCORING_TASK).zip(apart.chunks_mut(SCORING_TASK));

        let earlier = pass.earlier.as_ref();
        let scoring = earlier.filter(|_| while_learning).map(|readout| (readout, by_drift));
        let dropout = pass.dropout.as_mut();
        let learn = move || self.learn((epoch, done), (&rows[..train_count], &targets), dropout, scoring);
        let mut tasks: Vec<Task> = vec![Box::new(learn)];
        if let Some(readout) = earlier {
            for (rows, given) in scored_apart {
                tasks.push(Box::new(move || given.copy_from_slice(&readout.predict(rows))));
            }
        }
        executor.run(tasks);
        pass.done += rows.len();
    }

    /// Scores the next `rows` of the last pass.
    fn score(&mut self, executor: &dyn Executor, rows: &[Row], examples: &Examples) {
        let (train, test) = rows.split_at(self.training_rows_left().min(rows.len()));
        let numbers = &self.pass.order[self.pass.done + train.len()..][..test.len()];
        let mut given = executor.map(train.chunks(SCORING_TASK), |rows| self.learner.predict(rows)).concat();
        let parts = test.chunks(EXACT_TASK).zip(numbers.chunks(EXACT_TASK));
        given.extend(
            executor
                .map(parts, |(rows, numbers)| predict_exactly(&self.learner, rows, numbers, examples))
                .concat(),
        );
        self.pass.given[self.pass.done..][..rows.len()].copy_from_slice(&given);
        self.pass.done += rows.len();
    }

    /// `done` rows of the `epoch` come before these. `scoring` is an earlier readout, and the place for its
    /// prediction for each.
    fn learn(
        &mut self,
        (epoch, done): (usize, usize),
        (rows, targets): (&[Row], &[f32]),
        mut dropout: Option<&mut Dropout>,
        mut scoring: Option<(&Readout, &mut [f32])>,
    ) {
        let ReadoutSettings { batch, epochs, .. } = self.settings;
        let steps = self.sizes.train_count.div_ceil(batch) as u64;
        let first = epoch as u64 * steps + (done / batch) as u64;
        for (index, (rows, targets)) in rows.chunks(batch).zip(targets.chunks(batch)).enumerate() {
            let kept = dropout.as_mut().map(|dropout| dropout.apply(rows, self.learner.layers()[0].centre()));
            let sums = self.learner.layers()[0].forward(kept.as_deref().unwrap_or(rows));
            if let Some((earlier, given)) = &mut scoring {
                given[index * batch..][..rows.len()].copy_from_slice(&match kept {
                    Some(_) => earlier.predict(rows),
                    None => earlier.predict_from(&self.learner, &sums, rows),
                });
            }
            let step = self.settings.step(first + index as u64, epochs as u64 * steps);
            self.learner.learn(kept.as_deref().unwrap_or(rows), sums, targets, step);
        }
    }
}

/// The last epoch's test score is that of the saved model, which does not round. Where rounding could change a
/// prediction, it is made again from the exact features.
fn predict_exactly(readout: &Readout, rows: &[Row], numbers: &[usize], examples: &Examples) -> Vec<f32> {
    let labels = readout.predict_unless_close(rows);
    let close: Vec<_> = numbers
        .iter()
        .zip(&labels)
        .filter_map(|(&number, label)| label.is_none().then_some(number))
        .collect();
    let mut exact = readout.predict_of(&examples.features.exact(&close)).into_iter();
    labels.into_iter().filter_map(|label| label.or_else(|| exact.next())).collect()
}

pub(crate) fn nothing_trained() -> Error {
    Error::Settings("no epoch has finished yet".into())
}
