//! A task's data, split in time into training, validation and test, and the choice among settings on it.

use std::sync::Mutex;

use rand::RngExt;
use rand_distr::StandardNormal;
use serde::Serialize;

use super::{SignalTask, scores, signals};
use crate::base::executor::Executor;
use crate::base::random::{self, Random};
use crate::base::statistics::mean;
use crate::series::{Fit, SeriesModel, SeriesSettings, State};
use crate::{Error, Result};

/// Steps before the training steps, for a model to warm up on.
const LEAD: usize = 100;

/// Steps in which a chaotic system falls on to its attractor.
const SETTLING: usize = 2000;

/// The noise on a chaotic system's training steps, in deviations.
const NOISE: f64 = 0.001;

/// Steps from the start of one free run to the next.
const SPACING: usize = 150;

/// Steps of validation and of the test beyond those starts. No free run is followed for longer.
const HORIZON: usize = 2000;

/// How a model did on some steps.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TaskScore {
    /// The score that [`SignalTask::score_name`] names.
    pub value: f64,
    /// Of the outputs when the true input is fed.
    pub nmse: f64,
    /// The terms of a capacity: the squared correlation at each delay.
    pub by_delay: Vec<f64>,
}

/// The best of some candidates.
pub struct Tuned {
    /// Fitted to the training steps.
    pub model: SeriesModel,
    /// The score that it was chosen by.
    pub validation: f64,
    /// On steps that had no part in the choice.
    pub test: TaskScore,
}

struct Part {
    inputs: Vec<f64>,
    targets: Vec<f64>,
    /// How many free runs start in it.
    starts: usize,
}

/// What a driver made of a part, which every penalty's model shares.
struct Response {
    features: Vec<f64>,
    /// The state at the start of each free run.
    starts: Vec<State>,
    end: State,
}

/// A task with its data.
pub struct Exercise {
    pub(super) task: SignalTask,
    training: Part,
    validation: Part,
    test: Part,
    /// Of each input.
    deviations: Vec<f64>,
}

impl Exercise {
    /// The data that `seed` draws, with so many training steps.
    pub fn new(task: SignalTask, seed: u32, training_steps: usize) -> Result<Self> {
        if !(100..=1_000_000).contains(&training_steps) {
            return Err(Error::Settings(format!("steps must be from 100 to 1000000, not {training_steps}")));
        }
        let starts = if task.runs_free() { [0, 12, 50] } else { [0; 3] };
        let [_, validation, test] = starts.map(|runs| HORIZON + runs * SPACING);
        Self::with_lengths(task, seed, [LEAD + training_steps, validation, test], starts)
    }

    /// With so few steps that a score takes a fraction of a second, and is rough.
    pub fn brief(task: SignalTask) -> Result<Self> {
        match task.runs_free() {
            true => Self::with_lengths(task, 0, [LEAD + 2000, 700, 700], [0, 1, 1]),
            false => Self::with_lengths(task, 0, [LEAD + 800, 200, 500], [0; 3]),
        }
    }

    fn with_lengths(task: SignalTask, seed: u32, lengths: [usize; 3], starts: [usize; 3]) -> Result<Self> {
        let steps = lengths.iter().sum();
        let mut random = random::stream(seed, task.name(), 0);
        let (mut inputs, mut targets) = data(task, steps, &mut random)?;
        let columns = task.columns();
        let outputs = targets.len() / steps;
        let deviations = scores::deviations(&inputs[..lengths[0] * columns], columns);
        if task.runs_free() {
            let noisy = &mut inputs[..(lengths[0] + 1) * columns];
            for (value, deviation) in noisy.iter_mut().zip(deviations.iter().cycle()) {
                *value += NOISE * deviation * random.sample::<f64, _>(StandardNormal);
            }
            targets[..lengths[0] * columns].copy_from_slice(&noisy[columns..]);
        }
        let [training, validation, test] = [0, 1, 2].map(|part| Part {
            inputs: inputs.drain(..lengths[part] * columns).collect(),
            targets: targets.drain(..lengths[part] * outputs).collect(),
            starts: starts[part],
        });
        Ok(Self { task, training, validation, test, deviations })
    }

    /// The inputs of the test steps.
    pub fn test_inputs(&self) -> &[f64] {
        &self.test.inputs
    }

    /// Fits each of the `candidates` at each penalty, and tests only the one that does best in validation.
    pub fn tune(&self, executor: &dyn Executor, candidates: &[SeriesSettings]) -> Result<Tuned> {
        // Only the best so far is kept, as a driver may be large.
        let best = Mutex::new(None);
        let enter = |(index, settings)| {
            let (score, fitted) = self.validate(settings)?;
            let mut best = best.lock().expect("no task panics");
            let mut both: Vec<_> = best.take().into_iter().chain([(score, (index, fitted))]).collect();
            both.sort_by_key(|(_, (index, _))| *index);
            *best = self.best(both);
            Ok(())
        };
        executor.map(candidates.iter().enumerate(), enter).into_iter().collect::<Result<()>>()?;
        let best = best.into_inner().expect("no task panics");
        let (validation, (_, (model, state))) =
            best.ok_or(Error::Settings("there are no settings to try".into()))?;
        let test = self.score(&model, &self.test, &self.respond(&model, state, &self.test));
        Ok(Tuned { model, validation, test })
    }

    /// The best validation score over the penalties, its model, and the state in which the test begins.
    fn validate(&self, settings: &SeriesSettings) -> Result<(f64, (SeriesModel, State))> {
        let fit = Fit::new(settings, &self.training.inputs, self.task.columns(), &self.training.targets)?;
        let models: Vec<_> = fit.penalties().into_iter().map(|penalty| fit.model(penalty)).collect();
        let response = self.respond(&models[0], fit.end().clone(), &self.validation);
        let mut shortlist: Vec<_> = models.iter().collect();
        if self.task.runs_free() {
            // Free runs are dear, so only the penalties that are best over one step get them.
            let error = |model| self.nmse(model, &self.validation, &response).to_bits();
            shortlist.sort_by_cached_key(|model| error(model));
            shortlist.truncate(3);
        }
        let scored =
            shortlist.into_iter().map(|model| (self.score(model, &self.validation, &response).value, model));
        let (score, model) = self.best(scored).expect("there is a penalty");
        Ok((score, (model.clone(), response.end)))
    }

    /// The first of those with the best score.
    fn best<T>(&self, scored: impl IntoIterator<Item = (f64, T)>) -> Option<(f64, T)> {
        let loss = |score: f64| if self.task == SignalTask::Narma10 { score } else { -score };
        scored.into_iter().min_by(|a, b| loss(a.0).total_cmp(&loss(b.0)))
    }

    fn respond(&self, model: &SeriesModel, mut state: State, part: &Part) -> Response {
        let mut features = Vec::new();
        let mut starts = Vec::new();
        for inputs in part.inputs.chunks(SPACING * self.task.columns()) {
            features.extend(model.features(&mut state, inputs));
            if starts.len() < part.starts {
                starts.push(state.clone());
            }
        }
        Response { features, starts, end: state }
    }

    fn nmse(&self, model: &SeriesModel, part: &Part, response: &Response) -> f64 {
        scores::nmse(&part.targets, &model.read(&response.features, &part.inputs), model.outputs())
    }

    fn score(&self, model: &SeriesModel, part: &Part, response: &Response) -> TaskScore {
        let outputs = model.read(&response.features, &part.inputs);
        let nmse = scores::nmse(&part.targets, &outputs, model.outputs());
        let mut by_delay = Vec::new();
        let value = match self.task {
            SignalTask::Narma10 => nmse,
            SignalTask::Memory | SignalTask::Parity => {
                by_delay = scores::squared_correlations(&part.targets, &outputs, model.outputs());
                by_delay.iter().sum()
            }
            SignalTask::MackeyGlass | SignalTask::Lorenz => {
                let firsts = (1..).map(|run| run * SPACING * self.task.columns());
                let runs = response.starts.iter().zip(firsts);
                let lengths =
                    runs.map(|(state, first)| self.valid_steps(model, state, &part.inputs[first..]));
                mean(&lengths.collect::<Vec<_>>())
            }
        };
        TaskScore { value, nmse, by_delay }
    }

    /// How long the model follows `truth` when it is fed the first row alone.
    fn valid_steps(&self, model: &SeriesModel, state: &State, truth: &[f64]) -> f64 {
        let (latest, future) = truth.split_at(self.task.columns());
        let pairs =
            future.chunks_exact(latest.len()).take(HORIZON - 1).zip(model.run_free(state.clone(), latest));
        pairs.take_while(|(truth, prediction)| scores::is_valid(truth, prediction, &self.deviations)).count()
            as f64
    }
}

/// The inputs and targets of so many steps.
fn data(task: SignalTask, steps: usize, random: &mut Random) -> Result<(Vec<f64>, Vec<f64>)> {
    let mut uniform = |count| -> Vec<f64> { (0..count).map(|_| random.random()).collect() };
    let with_next =
        |series: Vec<f64>| (series[..steps * task.columns()].to_vec(), series[task.columns()..].to_vec());
    Ok(match task {
        SignalTask::Memory => {
            let inputs = uniform(steps);
            let targets = signals::delayed(&inputs, 60);
            (inputs, targets)
        }
        SignalTask::Parity => {
            let bits: Vec<_> = uniform(steps).into_iter().map(f64::round).collect();
            let targets = signals::parities(&bits, 10);
            (bits, targets)
        }
        SignalTask::Narma10 => {
            let draws = (0..100).map(|_| uniform(steps)).map(|inputs| (signals::narma10(&inputs), inputs));
            let (targets, inputs) =
                draws
                    .into_iter()
                    .find(|(targets, _)| targets.iter().all(|&y| y < 1.5))
                    .ok_or(Error::Settings("NARMA10 itself diverges over so many steps: use fewer".into()))?;
            (inputs, targets)
        }
        SignalTask::MackeyGlass => with_next(
            signals::mackey_glass(0.5 + uniform(1)[0] / 3.0).skip(SETTLING).take(steps + 1).collect(),
        ),
        SignalTask::Lorenz => {
            let points = signals::lorenz([1.0 + uniform(1)[0], 1.0, 1.0]);
            with_next(points.skip(SETTLING).take(steps + 1).flatten().collect())
        }
    })
}
