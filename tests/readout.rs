//! Finite differences check plain f64 networks, which check the 8-bit ones.

mod common;

use common::{levels, seeded, uniform};
use proptest::prelude::*;
use quantum_reservoir::Error;
use quantum_reservoir::base::executor::Serial;
use quantum_reservoir::readout::*;
use quantum_reservoir::settings::Settings;
use serde_json::{Value, json};

fn settings(changes: Value) -> ReadoutSettings {
    Settings::default().with(changes.as_object().unwrap()).unwrap().readout.clone()
}

fn widen(values: &[f32]) -> Vec<f64> {
    values.iter().map(|&value| value.into()).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn length(values: &[f64]) -> f64 {
    dot(values, values).sqrt()
}

fn distance(a: &[f64], b: &[f64]) -> f64 {
    length(&a.iter().zip(b).map(|(a, b)| a - b).collect::<Vec<_>>())
}

/// Each layer's weights, then its biases.
fn parameters(readout: &Readout) -> Vec<f64> {
    readout.layers().iter().flat_map(|layer| [layer.weights(), layer.biases()]).flat_map(widen).collect()
}

/// One sample's loss, straight from its definition.
fn loss(
    settings: &ReadoutSettings,
    classes: usize,
    mut parameters: &[f64],
    sample: &[f32],
    label: u8,
) -> f64 {
    let mut values = widen(sample);
    for (inputs, outputs) in settings.layer_sizes(sample.len(), classes) {
        let (weights, biases) =
            (parameters.split_off(..inputs * outputs).unwrap(), parameters.split_off(..outputs).unwrap());
        let activate = |u: f64| match (settings.readout, settings.activation) {
            (ReadoutKind::Onn, _) => u,
            (_, Activation::Sigmoid) => 1.0 / (1.0 + (-u).exp()),
            (_, Activation::Relu) => u.max(0.0),
        };
        values = weights
            .chunks(inputs)
            .zip(biases)
            .map(|(row, bias)| activate(dot(row, &values) + bias))
            .collect();
    }
    let label = usize::from(label);
    match (settings.readout, values.as_slice()) {
        (ReadoutKind::Onn, _) => values.iter().map(|u| u.exp()).sum::<f64>().ln() - values[label],
        (_, [y]) => (y - label as f64 / (classes - 1) as f64).powi(2) / 2.0,
        _ => values.iter().enumerate().map(|(class, y)| (y - f64::from(class == label)).powi(2) / 2.0).sum(),
    }
}

#[test]
fn a_step_follows_the_finite_difference_gradient() {
    let networks = [
        json!({}),
        json!({ "readout": "bp", "hidden": 6, "activation": "sigmoid" }),
        json!({ "readout": "bp", "hidden": 6, "activation": "relu" }),
        json!({ "readout": "bp", "hidden": 6, "activation": "sigmoid", "outputs": "one" }),
        json!({ "readout": "bp", "hidden": 6, "activation": "relu", "outputs": "one" }),
    ];
    let (width, classes, labels) = (7, 3, [0, 2, 1, 1, 0]);
    let samples = uniform(width * labels.len(), -1.0..1.0, 1);
    for settings in networks.map(settings) {
        let layer = |(inputs, outputs)| {
            Layer::new(inputs, &uniform(inputs * outputs, -0.6..1.0, 2), uniform(outputs, 0.0..0.5, 3))
        };
        let layers = settings.layer_sizes(width, classes).into_iter().map(layer).collect();
        let mut readout = Readout::new(&settings, layers, classes);
        let before = parameters(&readout);
        let features = CentredRows::from_values(&samples, width);
        let rows = features.at_hand(&[0, 1, 2, 3, 4]);
        readout.centre_on(features.centre());
        let sums = readout.layers()[0].forward(&rows);
        readout.learn(&rows, sums, &labels.map(f32::from), Optimiser::Descent.step(1.0, 0, 1));
        let step: Vec<f64> =
            before.iter().zip(parameters(&readout)).map(|(before, after)| before - after).collect();

        let nudged = |index: usize, by: f64| {
            let mut parameters = before.clone();
            parameters[index] += by;
            let losses = samples
                .chunks(width)
                .zip(labels)
                .map(|(x, label)| loss(&settings, classes, &parameters, x, label));
            losses.sum::<f64>() / labels.len() as f64
        };
        let gradient: Vec<f64> =
            (0..before.len()).map(|i| (nudged(i, 1e-6) - nudged(i, -1e-6)) / 2e-6).collect();
        // Weights and errors are each rounded to 1 part in 127.
        let error = distance(&step, &gradient) / length(&gradient);
        assert!(error < 2.0 / 127.0, "{error}, {settings:?}\n{step:?}\n{gradient:?}");
    }
}

fn train(changes: Value, samples: &[f32], labels: &[u8]) -> Result<Training, Error> {
    let width = samples.len() / labels.len();
    let rows = CentredRows::from_values(samples, width);
    let targets: Vec<_> = labels.iter().map(|&label| f32::from(label)).collect();
    let examples = Examples { features: &rows, targets: &targets };
    let sizes = Sizes { features: width, classes: 2, train_count: labels.len(), test_count: 0 };
    let mut training = Training::new(&settings(changes), sizes, 0);
    while !training.is_done() {
        training.advance(&Serial, &examples)?;
    }
    Ok(training)
}

const CORNERS: [f32; 8] = [0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0];
const XOR: [u8; 4] = [0, 1, 1, 0];

#[test]
fn the_bp_network_learns_xor_and_the_onn_cannot() {
    let accuracy = |changes| train(changes, &CORNERS, &XOR).unwrap().history().last().unwrap().train;
    for (activation, rate) in [("sigmoid", 5.0), ("relu", 0.3)] {
        for outputs in ["one", "each"] {
            let bp = json!({ "readout": "bp", "hidden": 16, "activation": activation, "outputs": outputs, "rate": rate, "epochs": 3000 });
            assert_eq!(accuracy(bp), 1.0, "{activation}, {outputs}");
        }
    }
    assert!(accuracy(json!({ "epochs": 3000 })) <= 0.75);
}

#[test]
fn adam_starts_with_steps_the_size_of_its_rate() {
    let training =
        train(json!({ "optimiser": "adam", "rate": 0.01, "epochs": 1 }), &CORNERS, &[0, 0, 0, 1]).unwrap();
    let biases = training.latest().unwrap().0.layers()[0].biases();
    assert!(distance(&widen(biases), &[0.01, -0.01]) < 1e-6, "{biases:?}");
}

#[test]
fn dropout_keeps_the_mean_and_adds_its_own_variance() {
    // One step from zero on one sample of ones leaves each weight at half the feature that it saw.
    let training = train(json!({ "dropout": 0.2, "rate": 1, "epochs": 1 }), &[1.0; 4096], &[0]).unwrap();
    let weights = &training.latest().unwrap().0.layers()[0].weights()[..4096];
    assert!(weights.iter().all(|&weight| weight.abs() < 1e-6 || (weight - 0.5 / 0.8).abs() < 1e-3));
    let dropped = weights.iter().filter(|&&weight| weight < 0.1).count() as f64 / 4096.0;
    assert!((dropped - 0.2).abs() < 0.02, "{dropped}");
}

#[test]
fn a_diverging_run_stops_and_says_so() {
    let outcome = train(json!({ "rate": 1000, "epochs": 5 }), &CORNERS.map(|x| x * 1e18), &[0, 0, 1, 1]);
    assert_eq!(outcome.err(), Some(Error::Diverged { epoch: 1 }));
}

#[test]
fn terms_far_below_the_unit_of_a_gradient_count_on_average() {
    let rows = QuantisedRows::from_values(&[1.0, 0.0, 0.0, 1.0], 2);
    let step = rows.row(0).scale.step;
    let mut sum = [0.0; BLOCK];
    let mut total = 0.0;
    for large in uniform(20_000, 1.0..2.0, 0) {
        let sizes = [0.001 * step, large * step];
        gradient::of(levels()[0], &rows.rows(), &sizes, gradient::unit(&sizes), (&[0.0; 2], 0.0), &mut sum);
        total += sum[0] / 20_000.0;
    }
    assert!((total / 0.001 - 1.0).abs() < 0.1, "{total}");
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn rounding_moves_no_entry_by_more_than_a_level_and_keeps_the_mean(width in 1..300_usize, low in -9.0..3.0_f32, seed: u32) {
        let x = uniform(width, low..low + 4.0, seed);
        let level = (x.iter().fold(0.0, |most, &x| x.max(most)) - x.iter().fold(0.0, |least, &x| x.min(least))) / 255.0;
        let rounded = Vec::from_iter(QuantisedRows::from_values(&x, width).row(0).values(&vec![0.0; width]));
        let errors: Vec<_> = x.iter().zip(rounded).map(|(x, rounded)| x - rounded).collect();
        prop_assert!(errors.iter().all(|error| error.abs() <= level));
        prop_assert!((errors.iter().sum::<f32>() / width as f32).abs() <= 1e-3 * level);
    }

    #[test]
    fn kernels_match_plain_sums_at_every_level(width in 2..300_usize, count in 1..300_usize, outputs in 1..13_usize, seed: u32) {
        let rows = QuantisedRows::from_values(&uniform(count * width, -3.0..9.0, seed), width);
        let zeros = vec![0.0; width];
        let x = widen(&Vec::from_iter(rows.rows().into_iter().flat_map(|row| row.values(&zeros))));
        // Weights and factors that lie on the levels, so that nothing is lost to rounding.
        let mut weights: Vec<_> = uniform(outputs * width, -50.0..77.0, seed ^ 1).iter().map(|w| w.round() / 8.0).collect();
        weights.chunks_mut(width).for_each(|weights| weights[..2].copy_from_slice(&[-50.0 / 8.0, 77.0 / 8.0]));
        let sizes: Vec<_> = uniform(count, -126.0..126.0, seed ^ 2).iter().map(|size| size.round() / 4.0).collect();
        let factors: Vec<_> = sizes.iter().zip(rows.rows()).map(|(size, row)| f64::from(size / row.scale.step)).collect();
        for level in levels() {
            let products = Weights::new(level, &weights, width).products(&rows.rows());
            for (x, products) in x.chunks(width).zip(products.chunks(outputs)) {
                for (w, &product) in widen(&weights).chunks(width).zip(products) {
                    prop_assert!((f64::from(product) - dot(x, w)).abs() <= 1e-5 * length(x) * length(w));
                }
            }
            let mut sum = vec![f32::NAN; width.next_multiple_of(BLOCK)];
            gradient::of(level, &rows.rows(), &sizes, 0.25, (&zeros, 0.0), &mut sum);
            let exact: Vec<f64> = (0..width).map(|c| x.chunks(width).zip(&factors).map(|(x, f)| x[c] * f).sum()).collect();
            let size: f64 = x.chunks(width).zip(&factors).map(|(x, f)| length(x) * f.abs()).sum();
            prop_assert!(distance(&widen(&sum[..width]), &exact) <= 1e-5 * size);
        }
    }

    #[test]
    fn a_class_that_is_not_called_close_is_the_exact_one(width in 1..300_usize, classes in 2..13_usize, seed: u32) {
        let layer = Layer::new(width, &uniform(width * classes, -1.0..1.0, seed ^ 1), uniform(classes, -1.0..1.0, seed ^ 2));
        let readout = Readout::new(&settings(json!({})), vec![layer], classes);
        let x = uniform(500 * width, -2.0..2.0, seed);
        let labels = readout.predict_unless_close(&QuantisedRows::from_values(&x, width).rows());
        prop_assert!(labels.iter().flatten().count() > 100);
        prop_assert!(labels.iter().zip(readout.predict_of(&x)).all(|(label, exact)| label.is_none_or(|label| label == exact)));
    }

    #[test]
    fn labels_found_from_a_later_readout_are_the_earlier_ones(width in 1..80_usize, classes in 2..13_usize, drift in 0.0..0.3_f32, seed: u32) {
        let readout = |drift: f32| {
            let moved = |count, salt| -> Vec<f32> {
                let changes = uniform(count, -1.0..1.0, seed ^ salt ^ 4);
                uniform(count, -1.0..1.0, seed ^ salt).iter().zip(changes).map(|(value, change)| value + drift * change).collect()
            };
            Readout::new(&settings(json!({})), vec![Layer::new(width, &moved(width * classes, 1), moved(classes, 2))], classes)
        };
        let (earlier, later) = (readout(0.0), readout(drift));
        let rows = QuantisedRows::from_values(&uniform(500 * width, -2.0..2.0, seed), width);
        let sums = later.layers()[0].forward(&rows.rows());
        prop_assert_eq!(earlier.predict_from(&later, &sums, &rows.rows()), earlier.predict(&rows.rows()));
    }

    #[test]
    fn parallel_vectors_do_not_overflow(width in 1..=65_536_usize, spike: bool) {
        let x: Vec<f32> = (0..width).map(|i| if spike && i > 0 { 0.0 } else { -2.0 }).collect();
        let product = Weights::new(levels()[0], &x, width).products(&QuantisedRows::from_values(&x, width).rows());
        prop_assert!((f64::from(product[0]) / dot(&widen(&x), &widen(&x)) - 1.0).abs() < 3e-3);
    }
}
