//! The reservoir and its measurement together: inputs to the features that the readout sees.

use std::borrow::Cow;

use crate::base::row_map::RowMap;
use crate::base::simd::MAX_LANES;
use crate::encode::Input;
use crate::quantum::Observables;
use crate::quantum::crystal::Stepper;
use crate::quantum::measure::{MeasureSettings, standardise};
use crate::readout::QuantisedRows;
use crate::reservoir::ReservoirSettings;
use crate::settings::{Settings, SettingsBuilder};
use crate::{Error, Result};

/// Takes rows of inputs through four steps: respond, measure, observe and standardise.
pub struct FeatureMap {
    settings: Settings,
    inputs: usize,
    reservoir: Box<dyn RowMap>,
    /// The crystal and the periods at which it is read, when there are several.
    stops: Option<(Stepper, Vec<usize>)>,
}

impl FeatureMap {
    /// `inputs` is [`Settings::input_width`].
    pub fn new(settings: &Settings, inputs: usize) -> Result<Self> {
        let reservoir = settings.reservoir.build(inputs, settings.sample.seed)?;
        Ok(Self { settings: settings.clone(), inputs, reservoir, stops: None })
    }

    /// Runs with equal keys can take their features from one evolution. Only the plain crystal,
    /// stepped and not multiplied out as a matrix, can be read on the way. Others keep their periods.
    pub(crate) fn evolution_key(settings: &Settings) -> SettingsBuilder {
        let key = settings.feature_key();
        let ReservoirSettings { epsilon, coupling, alpha, periods, disorder, .. } = key.reservoir;
        let plain = ReservoirSettings { epsilon, coupling, alpha, periods, disorder, ..Default::default() };
        let is_stepped = plain.plan(2 * key.encode.qubits).is_ok_and(|plan| plan.memory == 0.0);
        if key.reservoir == plain && is_stepped { key.periods(usize::MAX) } else { key }
    }

    /// Makes [`Self::rows`] give one set of rows for each of a job's `periods`, set after set.
    pub fn at_periods(mut self, periods: &[usize]) -> Self {
        if let [_, .., last] = *periods {
            let crystal = self.settings.reservoir.crystal(self.inputs / 2, self.settings.sample.seed, 0);
            self.stops = Some((Stepper::new(&crystal, last), periods.to_vec()));
        }
        self
    }

    /// The observables of one state, given as N angles θ and N angles φ.
    pub fn evolve(settings: &Settings, angles: &[f32]) -> Result<Vec<f32>> {
        Self::check_angles(settings, angles)?;
        Ok(Self::of_states(settings)?.observe(angles, 0))
    }

    /// The map of states that are given by their angles. Refuses a classical reservoir.
    pub fn of_states(settings: &Settings) -> Result<Self> {
        if !settings.reservoir.is_quantum() {
            return Err(Error::Settings(format!(
                "“{}” is classical, and evolves no state",
                settings.reservoir.reservoir.name()
            )));
        }
        settings.reservoir.check_edges()?;
        Self::new(settings, 2 * settings.encode.qubits)
    }

    /// Refuses angles that do not describe one state of the settings' qubits.
    pub fn check_angles(settings: &Settings, angles: &[f32]) -> Result<()> {
        let qubits = settings.encode.qubits;
        let given = angles.len();
        if given != 2 * qubits {
            let wanted =
                format!("{qubits} qubits need {} angles ({qubits} of θ, then {qubits} of φ)", 2 * qubits);
            return Err(Error::Settings(format!("{wanted}, not {given}")));
        }
        match angles.iter().position(|angle| !(-1e6..=1e6).contains(angle)) {
            Some(index) => Err(Error::Settings(format!("angle {} is not a number within ±1e6", index + 1))),
            None => Ok(()),
        }
    }

    /// Features for each sample.
    pub fn width(&self) -> usize {
        self.settings.feature_width(self.inputs)
    }

    /// Responses for each sample.
    pub(crate) fn outcomes(&self) -> usize {
        self.settings.reservoir.width(self.inputs)
    }

    /// The reservoir's responses, row by row. `first` numbers the first row, which fixes its noise.
    pub fn respond(&self, inputs: &[f32], first: u64) -> Vec<f32> {
        let mut responses = vec![0.0; inputs.len() / self.inputs * self.outcomes()];
        self.reservoir.respond(inputs, first, &mut responses);
        responses
    }

    /// The responses as measured, for rows whose noise is fixed by their `keys`.
    pub(crate) fn respond_by_key(&self, inputs: &[f32], keys: &[u64], measure: &MeasureSettings) -> Vec<f32> {
        let mut responses = vec![0.0; keys.len() * self.outcomes()];
        self.reservoir.respond_by_key(inputs, keys, &mut responses);
        self.measure(measure, keys.iter().copied(), &mut responses);
        responses
    }

    fn measure(&self, measure: &MeasureSettings, keys: impl Iterator<Item = u64>, responses: &mut [f32]) {
        if self.settings.reservoir.is_quantum() {
            for (key, row) in keys.zip(responses.chunks_exact_mut(self.outcomes())) {
                if self.settings.reservoir.has_qubits() {
                    measure.misread(row);
                }
                measure.sample(row, self.settings.sample.seed, key);
            }
        }
    }

    /// The observables of rows that are numbered from `first`, as in training.
    pub fn observe(&self, inputs: &[f32], first: u64) -> Vec<f32> {
        let mut responses = self.respond(inputs, first);
        self.measure(&self.settings.measure, first.., &mut responses);
        self.observables(responses)
    }

    /// The observables of measured rows.
    pub(crate) fn observables<'a>(&self, responses: impl Into<Cow<'a, [f32]>>) -> Vec<f32> {
        let responses = responses.into();
        match self.settings.observed() {
            Observables::All => responses.into_owned(),
            observed => responses.chunks_exact(self.outcomes()).flat_map(|row| observed.of(row)).collect(),
        }
    }

    /// Turns observed rows into features. Means of Z are on one scale already, and so are inputs that have
    /// passed through no reservoir.
    pub fn standardise(&self, observed: &mut [f32]) {
        if self.standardises() {
            observed.chunks_exact_mut(self.outcomes()).for_each(standardise);
        }
    }

    fn standardises(&self) -> bool {
        self.settings.reservoir.input() == Input::Angles && self.settings.observed() == Observables::All
    }

    /// The features of measured rows.
    pub(crate) fn features<'a>(&self, responses: impl Into<Cow<'a, [f32]>>) -> Vec<f32> {
        let mut features = self.observables(responses);
        self.standardise(&mut features);
        features
    }

    /// Each row of `features`, followed by its row of `others`.
    pub(crate) fn followed_by(&self, features: Vec<f32>, others: &[f32]) -> Vec<f32> {
        if others.is_empty() {
            return features;
        }
        let rows = features.chunks_exact(self.width());
        let others = others.chunks_exact(others.len() / rows.len());
        rows.zip(others).flat_map(|(row, other)| [row, other]).collect::<Vec<_>>().concat()
    }

    /// The features of the rows with these `numbers`, in the 8 bits that training takes. `centres` has a row for
    /// each set, which is taken away first.
    pub fn rows(&self, inputs: &[f32], numbers: &[usize], centres: &[f32]) -> QuantisedRows {
        let width = self.width();
        let mut rows = QuantisedRows::zeros(self.sets() * numbers.len(), width);
        self.for_each_row(inputs, numbers, &mut |set, index, row| {
            rows.set_from(set * numbers.len() + index, row, &centres[set * width..][..width]);
        });
        rows
    }

    /// One set of those features, not rounded.
    pub(crate) fn exact_rows(&self, inputs: &[f32], numbers: &[usize], wanted: usize) -> Vec<f32> {
        let mut features = Vec::with_capacity(numbers.len() * self.width());
        self.for_each_row(inputs, numbers, &mut |set, _, row| {
            if set == wanted {
                features.extend_from_slice(row);
            }
        });
        features
    }

    fn sets(&self) -> usize {
        self.stops.as_ref().map_or(1, |(_, periods)| periods.len())
    }

    /// Gives `take` each row's set, its index and its features. A row's number fixes its noise.
    fn for_each_row(
        &self,
        inputs: &[f32],
        numbers: &[usize],
        take: &mut dyn FnMut(usize, usize, &mut [f32]),
    ) {
        let outcomes = self.outcomes();
        let batch = self.reservoir.batch().min(numbers.len()).max(1);
        let sets = self.sets();
        let mut buffer = vec![0.0; sets * batch * outcomes + MAX_LANES];
        // A vector that straddles two cache lines takes twice as long to store.
        let skipped = buffer.as_ptr().align_offset(size_of::<[f32; MAX_LANES]>()).min(MAX_LANES);
        let buffer = &mut buffer[skipped..];
        for (start, inputs) in (0..).step_by(batch).zip(inputs.chunks(batch * self.inputs)) {
            let keys: Vec<_> = numbers[start..].iter().take(batch).map(|&number| number as u64).collect();
            let length = keys.len() * outcomes;
            let mut responses: Vec<_> = buffer.chunks_exact_mut(length).take(sets).collect();
            match &self.stops {
                Some((stepper, periods)) => stepper.respond_at(inputs, periods, &mut responses),
                None => self.reservoir.respond_in_run(inputs, &keys, responses[0]),
            }
            for (set, responses) in responses.into_iter().enumerate() {
                self.measure(&self.settings.measure, keys.iter().copied(), responses);
                for (index, row) in (start..).zip(responses.chunks_exact_mut(outcomes)) {
                    if self.standardises() {
                        standardise(row);
                        take(set, index, row);
                    } else {
                        take(set, index, &mut self.settings.observed().of(row));
                    }
                }
            }
        }
    }
}
