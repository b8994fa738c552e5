//! A reservoir and a ridge readout on points in a plane, where all that they compute can be drawn.
//!
//! ```
//! use quantum_reservoir::Settings;
//! use quantum_reservoir::playground::{Pattern, PlaneModel};
//!
//! let points = Pattern::Spirals.points(0);
//! let model = PlaneModel::fit(&Settings::builder().qubits(6).spread(1.5).check()?, &points.training)?;
//! assert!(model.test(&points.test).score > 0.95);
//! # Ok::<(), quantum_reservoir::Error>(())
//! ```

mod points;

use std::f32::consts::FRAC_PI_2;
use std::ops::Range;

pub use points::{Pattern, Point, Points};
use serde::Serialize;

use crate::encode::Input;
use crate::model::FeatureMap;
use crate::quantum::measure::MeasureSettings;
use crate::quantum::product_state::bloch_vectors;
use crate::readout::ridge::{Linear, Ridge};
use crate::{Error, Result, Settings};

/// Multiply-adds for one point, above which a map would take most of a minute.
const MAX_COST: f64 = 4e7;

/// The first row numbers of test points and of a map's cells, so that each draws shots and noise of its own.
const TEST_ROWS: u64 = 1 << 20;
const MAP_ROWS: u64 = 2 << 20;

/// With more outcomes, multiplying the reservoir out as a matrix takes longer than the fit that it would speed up.
const MOST_MULTIPLIED_OUT: usize = 256;

/// A fixed reservoir, with a readout that is fitted to points.
pub struct PlaneModel {
    plane: PlaneFeatures,
    readout: Linear,
    /// Of each feature, over the training points.
    means: Vec<f32>,
    deviations: Vec<f32>,
}

/// How a model does on points that it has not seen.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PlaneTest {
    /// The accuracy or, for a curve, R².
    pub score: f64,
    /// The points that were put in a wrong class.
    pub mistakes: Vec<Point>,
}

/// What one feature adds to the readout's outputs.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FeatureVote {
    /// Which feature: for qubits, the outcome's basis state.
    pub index: usize,
    /// How far one standard deviation of it moves the outputs.
    pub weight: f32,
    /// The class that high values vote for. For a curve, 1 is up and 0 is down.
    pub high: usize,
    /// The class that low values vote for.
    pub low: usize,
}

/// What becomes of one place in the plane.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PlaneTrace {
    /// The qubits that it is written on. There are none before a classical map.
    pub bloch: Vec<[f32; 3]>,
    /// What is measured: the outcomes' probabilities, or a classical map's values.
    pub observed: Vec<f32>,
}

impl PlaneModel {
    /// The penalty is that of least leave-one-out error on `points`. The readout's settings are not used.
    pub fn fit(settings: &Settings, points: &[Point]) -> Result<Self> {
        let classes = points.iter().filter_map(|point| point.class).max().map(|last| last.max(1) + 1);
        let target = |point: &Point| match classes {
            Some(count) => (0..count).map(|class| f64::from(point.class == Some(class))).collect(),
            None => vec![f64::from(point.y)],
        };
        let targets: Vec<f64> = points.iter().flat_map(target).collect();
        let plane = PlaneFeatures::new(settings, classes.is_none())?;
        let features = plane.at(places(points), 0);
        let width = plane.map.width();
        let ridge = Ridge::new(&features, width, &targets)?;

        let count = points.len() as f32;
        let column = |index: usize| features[index..].iter().step_by(width);
        let means: Vec<f32> = (0..width).map(|index| column(index).sum::<f32>() / count).collect();
        let squares = |index: usize| column(index).map(|value| (value - means[index]).powi(2)).sum::<f32>();
        let deviations = (0..width).map(|index| (squares(index) / count).sqrt()).collect();
        Ok(Self { plane, readout: ridge.solve(ridge.best_penalty()), means, deviations })
    }

    /// How many outputs the readout has: one for each class, or one for a curve.
    pub fn outputs(&self) -> usize {
        self.readout.biases.len()
    }

    /// Roughly the multiply-adds that one cell of a map takes.
    pub fn cost(&self) -> f64 {
        // Many shots are drawn an outcome at a time.
        let draws = (self.plane.measure.shots as usize).min(40 * self.plane.map.outcomes());
        // Measuring, standardising and the readout take their time too.
        self.plane.cost + 100.0 * (draws + self.means.len()) as f64
    }

    /// Scores the model on `points`.
    pub fn test(&self, points: &[Point]) -> PlaneTest {
        let outputs = self.readout.predict(&self.plane.at(places(points), TEST_ROWS));
        let count = points.len() as f64;
        let pairs = points.iter().zip(outputs.chunks_exact(self.outputs()));
        if self.plane.is_curve {
            let mean = points.iter().map(|point| f64::from(point.y)).sum::<f64>() / count;
            let total: f64 = points.iter().map(|point| (f64::from(point.y) - mean).powi(2)).sum();
            let missed: f64 = pairs.map(|(point, output)| (f64::from(point.y) - output[0]).powi(2)).sum();
            return PlaneTest { score: 1.0 - missed / total, mistakes: Vec::new() };
        }
        let wrong =
            pairs.filter(|(point, outputs)| point.class != Some(largest(outputs.iter().copied()) as u8));
        let mistakes: Vec<_> = wrong.map(|(&point, _)| point).collect();
        PlaneTest { score: 1.0 - mistakes.len() as f64 / count, mistakes }
    }

    /// The outputs at the middle of each cell, for some `rows` of a map of `side` × `side` cells. Row 0 is the top.
    pub fn map(&self, side: usize, rows: Range<usize>) -> Vec<f32> {
        let outputs = rows.flat_map(|row| self.readout.predict(&self.plane.along(side, row)));
        outputs.map(|output| output as f32).collect()
    }

    /// The `most` features of greatest weight, in their own order.
    pub fn votes(&self, most: usize) -> Vec<FeatureVote> {
        let width = self.means.len();
        let vote = |index: usize| {
            let mut weights: Vec<f64> =
                self.readout.weights[index..].iter().step_by(width).copied().collect();
            if self.plane.is_curve {
                weights.insert(0, 0.0);
            }
            let high = largest(weights.iter().copied());
            let low = largest(weights.iter().map(|weight| -weight));
            FeatureVote {
                index,
                weight: (weights[high] - weights[low]) as f32 * self.deviations[index],
                high,
                low,
            }
        };
        let mut votes: Vec<_> = (0..width).map(vote).collect();
        votes.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        votes.truncate(most);
        votes.sort_by_key(|vote| vote.index);
        votes
    }

    /// A whole [`Self::map`], and one for each of the features `chosen`, in standard deviations from its mean.
    pub fn overview(&self, side: usize, chosen: &[usize]) -> (Vec<f32>, Vec<Vec<f32>>) {
        let cells: Vec<f32> = (0..side).flat_map(|row| self.plane.along(side, row)).collect();
        let feature_map = |&index: &usize| {
            let (mean, deviation) = (self.means[index], self.deviations[index].max(1e-4));
            cells[index..].iter().step_by(self.means.len()).map(|value| (value - mean) / deviation).collect()
        };
        let outputs = self.readout.predict(&cells).into_iter().map(|output| output as f32);
        (outputs.collect(), chosen.iter().map(feature_map).collect())
    }

    /// The qubits and the measurement for one place.
    pub fn trace(&self, place: [f32; 2]) -> PlaneTrace {
        let inputs = self.plane.inputs([place].into_iter());
        let bloch = if self.plane.has_qubits { bloch_vectors(&inputs) } else { Vec::new() };
        PlaneTrace { bloch, observed: self.plane.map.observe(&inputs, 0) }
    }
}

/// Places in the plane to features.
struct PlaneFeatures {
    map: FeatureMap,
    measure: MeasureSettings,
    /// N, unless there is no reservoir and so there are no angles.
    qubits: Option<usize>,
    spread: f32,
    has_qubits: bool,
    /// y is then what is predicted, and x takes its place among the inputs.
    is_curve: bool,
    cost: f64,
}

impl PlaneFeatures {
    fn new(settings: &Settings, is_curve: bool) -> Result<Self> {
        let reservoir = &settings.reservoir;
        reservoir.check_edges()?;
        let qubits = (reservoir.input() == Input::Angles).then_some(settings.encode.qubits);
        let inputs = 2 * qubits.unwrap_or(1);
        let cost = reservoir.plan(inputs)?.cost;
        if cost > MAX_COST {
            let remedy = "use fewer qubits or periods, or no noise";
            return Err(Error::Settings(format!("this map would take too long to draw: {remedy}")));
        }
        // As elsewhere, a spread of 0 stretches each input's range over 0 to π.
        let spread = if settings.encode.spread > 0.0 { settings.encode.spread as f32 } else { FRAC_PI_2 };
        let map = FeatureMap::new(settings, inputs)?;
        Ok(Self {
            map,
            measure: settings.measure.clone(),
            qubits,
            spread,
            has_qubits: reservoir.has_qubits(),
            is_curve,
            cost,
        })
    }

    /// Qubits take (θ, φ) from (x, y) and from (y, x) in turn, each as π/2 + spread × the coordinate.
    fn inputs(&self, places: impl Iterator<Item = [f32; 2]>) -> Vec<f32> {
        let mut inputs = Vec::new();
        for [x, y] in places {
            let place = [x, if self.is_curve { x } else { y }];
            let Some(qubits) = self.qubits else {
                inputs.extend(place);
                continue;
            };
            let angles = place.map(|coordinate| FRAC_PI_2 + self.spread * coordinate);
            inputs.extend((0..qubits).map(|qubit| angles[qubit % 2]));
            inputs.extend((0..qubits).map(|qubit| angles[1 - qubit % 2]));
        }
        inputs
    }

    /// The features of places whose rows are numbered from `first`.
    fn at(&self, places: impl Iterator<Item = [f32; 2]>, first: u64) -> Vec<f32> {
        let inputs = self.inputs(places);
        if self.map.outcomes() > MOST_MULTIPLIED_OUT {
            let keys: Vec<u64> = (first..).take(inputs.len() / (2 * self.qubits.unwrap_or(1))).collect();
            return self.map.features(self.map.respond_by_key(&inputs, &keys, &self.measure));
        }
        let mut features = self.map.observe(&inputs, first);
        self.map.standardise(&mut features);
        features
    }

    /// The features along one row of a map.
    fn along(&self, side: usize, row: usize) -> Vec<f32> {
        let middle = |cell: usize| (2 * cell + 1) as f32 / side as f32 - 1.0;
        self.at((0..side).map(|column| [middle(column), -middle(row)]), MAP_ROWS + (row * side) as u64)
    }
}

fn places(points: &[Point]) -> impl Iterator<Item = [f32; 2]> {
    points.iter().map(|point| [point.x, point.y])
}

/// The index of the largest value.
fn largest(values: impl Iterator<Item = f64>) -> usize {
    values.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
}
