//! The driver of every sweep, in the page and in `qrc`. Readouts that share features train side by side.

use std::collections::VecDeque;

use super::Record;
use crate::base::executor::{Executor, Serial};
use crate::settings::Settings;
use crate::train::{Progress, Run, Stage, TrainingSession};
use crate::{Error, Result};

/// Does runs in order, in bounded steps. Every method takes the same [`TrainingSession`], which makes their
/// features and can lend those jobs out. If the data has no test set, each run's seed picks its own.
pub struct SweepSession {
    /// Each with the multiply-adds that it takes.
    waiting: VecDeque<(Settings, f64)>,
    training: Vec<Run>,
    /// Whether the session is making the features of the first waiting run.
    preparing: bool,
}

impl SweepSession {
    /// `runs` come from [`super::Journal::pending`]. If any would be refused, all are, before any work.
    pub fn new(session: &TrainingSession, runs: Vec<Settings>) -> Result<Self> {
        let admit = |run| session.admit(&run).map(|estimate| (run, estimate.work.iter().sum()));
        let waiting = runs.into_iter().map(admit).collect::<Result<_>>()?;
        Ok(Self { waiting, training: Vec::new(), preparing: false })
    }

    /// Whether every run has left its record.
    pub fn is_done(&self) -> bool {
        self.waiting.is_empty() && self.training.is_empty()
    }

    /// The stage of the earliest run that is not finished, with the work that is left in the whole sweep.
    pub fn progress(&self, session: &TrainingSession) -> Result<Progress> {
        let mut progress = match self.training.first() {
            Some(run) => Progress { stage: Stage::Training, ..run.progress() },
            None if self.preparing => session.progress()?,
            None => {
                let stage = if self.is_done() { Stage::Done } else { Stage::Pca };
                Progress { stage, done: 0, total: 1, work_left: 0.0 }
            }
        };
        let training = self.training.iter().skip(1).map(|run| run.progress().work_left);
        let waiting = self.waiting.iter().skip(self.preparing.into()).map(|(_, work)| *work);
        progress.work_left += training.chain(waiting).sum::<f64>();
        Ok(progress)
    }

    /// One step of work, and the runs that it finished. A run that diverges is a result like any other.
    pub fn advance(&mut self, session: &mut TrainingSession, executor: &dyn Executor) -> Result<Vec<Record>> {
        while self.training.len() < executor.size()
            && self
                .waiting
                .front()
                .is_some_and(|(run, _)| session.is_split_for(run) && session.keeps_features_for(run))
            && let Some((run, _)) = self.waiting.pop_front()
        {
            self.training.push(session.new_run(&run)?);
            self.preparing = false;
        }
        if self.training.is_empty() {
            return self.prepare(session, executor).map(Vec::from_iter);
        }
        // With a run on every core, none can count on another's help.
        let help = if self.training.len() == executor.size() { &Serial } else { executor };
        for outcome in executor.map(&mut self.training, |run| session.advance_other(run, help)) {
            if !matches!(outcome, Err(Error::Diverged { .. })) {
                outcome?;
            }
        }
        let mut finished = Vec::new();
        self.training.retain(|run| run.record().map(|record| finished.push(record)).is_none());
        Ok(finished)
    }

    /// A run that does not keep all its features, such as a ridge readout's, is done here, and leaves a record.
    fn prepare(&mut self, session: &mut TrainingSession, executor: &dyn Executor) -> Result<Option<Record>> {
        if self.preparing {
            let is_over = match session.advance(executor) {
                Err(Error::Diverged { .. }) => true,
                progress => progress?.stage == Stage::Done,
            };
            if is_over {
                self.waiting.pop_front();
                self.preparing = false;
                return Ok(session.record());
            }
        } else if let Some((next, _)) = self.waiting.front() {
            session.expect(self.waiting.iter().map(|(run, _)| run.clone()).collect());
            session.hold_out(Some(next.sample.seed));
            session.start(next)?;
            self.preparing = true;
        }
        Ok(None)
    }
}
