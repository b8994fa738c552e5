//! The only part that learns: features to class scores, or to a value.
//!
//! A readout for values has no classes. Targets are numbers throughout: a value, or the index of a class.

mod bp;
mod choose;
mod dot;
mod dropout;
mod examples;
pub mod gradient;
mod layer;
mod logits;
mod margin;
mod metric;
mod onn;
mod optimiser;
pub mod ridge;
mod rows;
mod training;
mod weights;

pub use bp::{Activation, Bp, Outputs};
pub use choose::Choose;
pub use examples::{CentredRows, Examples, FeatureRows, centre_of};
pub use layer::Layer;
pub use logits::logits_from_outputs;
pub use metric::{ClassScore, Metric, Score};
pub use onn::Onn;
pub use optimiser::{Optimiser, Step};
pub use rows::{BLOCK, QuantisedRows, Row, Scale};
pub(crate) use training::nothing_trained;
pub use training::{Sizes, Training};
pub use weights::Weights;

use crate::base::random;
use crate::settings::field::{real, whole};
use margin::Margins;

/// The share of a run over which Adam's rate rises from zero, for the BP network.
const WARM_UP: f64 = 0.1;

choices! {
    /// The networks that a readout can be.
    pub enum ReadoutKind {
        /// The paper's one-layer network: softmax with cross-entropy.
        Onn = "onn",
        /// Two layers trained by back-propagation on the squared error.
        Bp = "bp",
        /// One layer, solved in closed form by ridge regression.
        Ridge = "ridge",
    }
}

settings! {
    /// Which readout, and how it is trained.
    pub struct ReadoutSettings in readout {
        /// What learns: the paper's one layer, the two-layer BP network, or ridge regression in closed form.
        readout: ReadoutKind = ReadoutKind::Onn, ReadoutKind::DOMAIN;
        /// The paper's plain gradient descent, or Adam with a rate that falls to zero.
        optimiser: Optimiser = Optimiser::Descent, Optimiser::DOMAIN;
        /// The learning rate: η for the ONN, μ for the BP network.
        rate: f64 = 0.1, real(0.000_001, 1000.0);
        /// Samples in each mini-batch.
        batch: usize = 100, whole(1, 1_000_000);
        /// Passes over the training samples.
        epochs: usize = 300, whole(1, 100_000);
        /// The share of features dropped from each sample in training.
        dropout: f64 = 0.0, real(0.0, 0.95);
        /// Label smoothing: the share of the ONN's target that is spread over all classes.
        smoothing: f64 = 0.0, real(0.0, 0.9);
        /// Hidden units in the BP network.
        hidden: usize = 128, whole(1, 4096);
        /// The BP network's activation, in both layers.
        activation: Activation = Activation::Sigmoid, Activation::DOMAIN;
        /// The BP network's outputs: one for each class, or one in all.
        outputs: Outputs = Outputs::Each, Outputs::DOMAIN;
        /// The ridge readout's penalty on its squared weights; 0 takes the one of least leave-one-out error.
        penalty: f64 = 0.0, real(0.0, 1e30);
        /// The weight with which the ridge readout also sees the sample itself, beside the reservoir's features.
        direct: f64 = 0.0, real(0.0, 100.0);
        /// What a ridge readout chooses by leave-one-out error on the training samples. Qubits are at most those set.
        choose: Choose = Choose::None, Choose::DOMAIN;
    }
}

impl ReadoutKind {
    /// The settings of the readout that matter to this kind.
    pub fn settings(self) -> Vec<&'static str> {
        let descent = ["optimiser", "rate", "batch", "epochs", "dropout"];
        match self {
            Self::Onn => [&descent[..], &["smoothing"]].concat(),
            Self::Bp => [&descent[..], &["hidden", "activation", "outputs"]].concat(),
            Self::Ridge => vec!["penalty", "direct", "choose"],
        }
    }

    /// Whether the setting called `name` matters to other kinds only.
    pub fn ignores(self, name: &str) -> bool {
        !self.settings().contains(&name) && Self::ALL.iter().any(|kind| kind.settings().contains(&name))
    }
}

impl ReadoutSettings {
    /// The scores that a whole run gives: one for each epoch, or one in closed form.
    pub fn passes(&self) -> usize {
        if self.readout == ReadoutKind::Ridge { 1 } else { self.epochs }
    }

    /// Update number `index`, counted from 0, of `total`.
    fn step(&self, index: u64, total: u64) -> Step {
        // Adam's first steps move every weight by the full rate. Together, a hidden layer's would push an
        // output to where its activation is flat, and that class would never be learnt.
        let warms_up = self.readout == ReadoutKind::Bp && self.optimiser == Optimiser::Adam;
        let share = if warms_up { ((index + 1) as f64 / (WARM_UP * total as f64)).min(1.0) } else { 1.0 };
        self.optimiser.step(share * self.rate, index, total)
    }

    /// Each layer's `(inputs, outputs)`.
    pub fn layer_sizes(&self, features: usize, classes: usize) -> Vec<(usize, usize)> {
        match self.readout {
            ReadoutKind::Onn | ReadoutKind::Ridge => vec![(features, classes.max(1))],
            ReadoutKind::Bp => vec![(features, self.hidden), (self.hidden, self.outputs.count(classes))],
        }
    }
}

/// A readout's weights, and how they are used.
#[derive(Clone)]
pub struct Readout {
    layers: Vec<Layer>,
    network: Network,
    classes: usize,
}

#[derive(Clone, Copy)]
enum Network {
    Onn(Onn),
    Bp(Bp),
    /// y = w · x + b, with the loss ½ (y − value)².
    Linear,
}

impl Readout {
    /// `layers` have the sizes that [`ReadoutSettings::layer_sizes`] gives.
    pub fn new(settings: &ReadoutSettings, layers: Vec<Layer>, classes: usize) -> Self {
        let network = match settings.readout {
            _ if classes == 0 => Network::Linear,
            ReadoutKind::Onn | ReadoutKind::Ridge => {
                Network::Onn(Onn { smoothing: settings.smoothing as f32 })
            }
            ReadoutKind::Bp => Network::Bp(Bp { activation: settings.activation, classes }),
        };
        Self { layers, network, classes }
    }

    /// The readout before training.
    pub fn untrained(settings: &ReadoutSettings, features: usize, classes: usize, seed: u32) -> Self {
        let sizes = settings.layer_sizes(features, classes);
        let layers = match settings.readout {
            ReadoutKind::Onn | ReadoutKind::Ridge => {
                let outputs = sizes[0].1;
                vec![Layer::new(features, &vec![0.0; features * outputs], vec![0.0; outputs])]
            }
            ReadoutKind::Bp => {
                Bp::random_layers(&sizes, settings.activation, &mut random::stream(seed, "weights", 0))
            }
        };
        Self::new(settings, layers, classes)
    }

    /// Its layers, from the features to the outputs.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// From now on, rows in 8 bits are differences from `centre`. Its function does not change.
    pub fn centre_on(&mut self, centre: &[f32]) {
        self.layers[0].centre_on(centre);
    }

    /// How its predictions are judged.
    pub fn metric(&self) -> Metric {
        Metric::of_classes(self.classes)
    }

    /// For rows of `features` that lie one after another, a score for each class. A row's scores are not
    /// negative, and sum to 1.
    pub fn scores_of(&self, features: &[f32]) -> Vec<f32> {
        if let Network::Bp(bp) = self.network {
            return bp.exact_scores(&self.layers, features);
        }
        let mut scores = self.logits_of(features);
        scores.chunks_exact_mut(self.classes.max(1)).for_each(Onn::softmax);
        scores
    }

    /// For each of those rows, the logarithms of its scores but for a constant, however small the scores are.
    pub fn logits_of(&self, features: &[f32]) -> Vec<f32> {
        match self.network {
            Network::Onn(_) | Network::Linear => self.layers[0].forward_exactly(features),
            Network::Bp(_) => {
                self.scores_of(features).iter().map(|score| score.max(f32::MIN_POSITIVE).ln()).collect()
            }
        }
    }

    /// Each of those rows' value, or its best class.
    pub fn predict_of(&self, features: &[f32]) -> Vec<f32> {
        self.decide(self.logits_of(features))
    }

    /// The same in 8 bits, as in training.
    pub fn predict(&self, rows: &[Row]) -> Vec<f32> {
        self.decide(match self.network {
            Network::Onn(_) | Network::Linear => self.layers[0].forward(rows),
            Network::Bp(bp) => bp.scores(&self.layers, rows),
        })
    }

    /// Each row's best class, where it is known that rounding to 8 bits has not changed it.
    pub fn predict_unless_close(&self, rows: &[Row]) -> Vec<Option<f32>> {
        let Network::Onn(_) = self.network else { return vec![None; rows.len()] };
        self.leaders(&Margins::of_rounding(&self.layers[0]), &self.layers[0].forward_by_weights(rows), rows)
    }

    fn leaders(&self, margins: &Margins, sums: &[f32], rows: &[Row]) -> Vec<Option<f32>> {
        rows.iter().zip(sums.chunks_exact(self.classes)).map(|(row, sums)| margins.label(row, sums)).collect()
    }

    fn decide(&self, outputs: Vec<f32>) -> Vec<f32> {
        if self.classes == 0 {
            return outputs;
        }
        outputs.chunks_exact(self.classes).map(|logits| best(logits) as f32).collect()
    }

    /// As [`Self::predict`], but found mostly from `sums`: the first layer's u for these rows in a `later` readout.
    pub fn predict_from(&self, later: &Self, sums: &[f32], rows: &[Row]) -> Vec<f32> {
        let Network::Onn(_) = self.network else { return self.predict(rows) };
        let sure = self.leaders(&Margins::of_drift(&self.layers[0], &later.layers[0]), sums, rows);
        let doubtful: Vec<_> =
            rows.iter().zip(&sure).filter_map(|(&row, sure)| sure.is_none().then_some(row)).collect();
        let mut checked = self.predict(&doubtful).into_iter();
        sure.into_iter().filter_map(|label| label.or_else(|| checked.next())).collect()
    }

    /// One step down the mean gradient of a mini-batch. `sums` is the first layer's u for its rows.
    pub fn learn(&mut self, rows: &[Row], sums: Vec<f32>, targets: &[f32], step: Step) {
        match self.network {
            Network::Onn(onn) => onn.learn(&mut self.layers[0], rows, sums, targets, step),
            Network::Bp(bp) => bp.learn(&mut self.layers, rows, sums, targets, step),
            Network::Linear => {
                let errors: Vec<_> = sums.iter().zip(targets).map(|(sum, value)| sum - value).collect();
                self.layers[0].descend(rows, &errors, step);
            }
        }
    }
}

/// The index of the first largest score.
pub fn best(scores: &[f32]) -> usize {
    (1..scores.len()).fold(0, |best, class| if scores[class] > scores[best] { class } else { best })
}
